layout(set = 1, binding = 0) uniform texture2D colors;
layout(set = 1, binding = 1) uniform utexture2D shapes;
layout(set = 1, binding = 2) uniform texture2D depths;
layout(set = 1, binding = 3) uniform sampler exact;
layout(location = 0) in vec2 uv;
// It goes over what surfaces give off, and its alpha is how much of that the fog hides.
layout(location = 0) out vec4 light;

void main() {
    uvec4 shape = texelFetch(shapes, ivec2(gl_FragCoord.xy), 0);
#ifndef FOG
    if (shape.w == 0u) discard;
#endif
    float depth = textureLod(sampler2D(depths, exact), uv, 0.0).x;
#ifdef FOG
    if (shape.w == 0u && depth == 1.0) discard;
#endif

    vec4 color = textureLod(sampler2D(colors, exact), uv, 0.0);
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
    vec3 v = toward_eye(s.position);
    vec3 received = min(received_light(s, v), vec3(BRIGHTEST));
#ifdef FOG
    vec4 haze = fog_before(s.position, v);
    light = vec4(mix(shape.w == 0u ? vec3(0.0) : received, haze.rgb, haze.a), haze.a);
#else
    light = vec4(received, 0.0);
#endif
}
