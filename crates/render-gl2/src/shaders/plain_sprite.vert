layout(set = 0, binding = 0) uniform Run {
    vec4 run[3];
};
layout(location = 0) in vec2 origin;
// Across, then down.
layout(location = 1) in vec4 sides;
layout(location = 0) out vec2 v_uv;

void main() {
    v_uv = vec2(float(gl_VertexIndex & 1u), float(gl_VertexIndex >> 1u));
    vec3 at = vec3(origin + sides.xy * v_uv.x + sides.zw * v_uv.y, 1.0);
    gl_Position = vec4(dot(run[0].xyz, at), dot(run[1].xyz, at), 0.0, 1.0);
}
