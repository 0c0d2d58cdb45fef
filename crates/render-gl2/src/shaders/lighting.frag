layout(set = 1, binding = 0) uniform texture2D colors;
layout(set = 1, binding = 1) uniform utexture2D shapes;
layout(set = 1, binding = 2) uniform texture2D depths;
layout(set = 1, binding = 3) uniform sampler exact;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 light;

void main() {
    uvec4 shape = texelFetch(shapes, ivec2(gl_FragCoord.xy), 0);
    if (shape.w == 0u) discard;

    vec4 color = textureLod(sampler2D(colors, exact), uv, 0.0);
    float depth = textureLod(sampler2D(depths, exact), uv, 0.0).x;
    vec4 offset = offset_from_clip * vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), depth, 1.0);
    vec2 finish = unpack_bytes(shape.w);

    Surface s;
    s.position = origin.xyz + offset.xyz / offset.w;
    s.normal = unflatten(vec2(shape.xy) / 65535.0);
    s.facing = unflatten(unpack_bytes(shape.z));
    s.color = color.rgb * color.rgb;
    s.occlusion = color.a;
    s.roughness = finish.x;
    s.metallic = finish.y;
    s.lit = 1.0;
    light = vec4(min(received_light(s), vec3(BRIGHTEST)), 0.0);
}
