layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 tint;
layout(location = 0) out vec2 v_uv;
layout(location = 1) out vec4 v_tint;

void main() {
    v_uv = uv;
    v_tint = tint;
    gl_Position = vec4(position, 0.0, 1.0);
}
