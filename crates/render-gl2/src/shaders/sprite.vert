layout(set = 0, binding = 0) uniform Run {
    vec4 run[3];
};
layout(location = 0) in vec2 origin;
// Across, then down.
layout(location = 1) in vec4 sides;
layout(location = 2) in uvec4 source;
layout(location = 3) in vec4 tint;
layout(location = 0) out vec2 v_uv;
layout(location = 1) flat out vec4 v_limits;
layout(location = 2) flat out vec4 v_tint;

void main() {
    vec2 corner = vec2(float(gl_VertexIndex & 1u), float(gl_VertexIndex >> 1u));
    vec2 texel = vec2(run[0].w, run[1].w);
    vec2 start = vec2(source.xy);
    vec2 size = vec2(source.zw);
    v_uv = (start + size * corner) * texel;
    v_limits = vec4((start + 0.5) * texel, (start + size - 0.5) * texel);
    v_tint = tint * run[2] * min(size.x * size.y, 1.0);
    vec3 at = vec3(origin + sides.xy * corner.x + sides.zw * corner.y, 1.0);
    gl_Position = vec4(dot(run[0].xyz, at), dot(run[1].xyz, at), 0.0, 1.0);
}
