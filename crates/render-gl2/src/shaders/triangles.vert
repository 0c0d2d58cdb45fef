layout(set = 0, binding = 0) uniform Run {
    vec4 run[3];
};
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 tint;
layout(location = 0) out vec2 v_uv;
layout(location = 1) out vec4 v_tint;

void main() {
    v_uv = uv;
    v_tint = tint * run[2];
    vec3 at = vec3(position, 1.0);
    gl_Position = vec4(dot(run[0].xyz, at), dot(run[1].xyz, at), 0.0, 1.0);
}
