layout(location = 0) in vec2 v_place;
layout(location = 0) out vec4 out_light;

void main() {
    out_light = skybox(v_place);
}
