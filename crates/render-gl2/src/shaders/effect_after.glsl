void main() {
    greenroom_color = clamp(effect(greenroom_uv), vec4(0.0), vec4(vec3(60000.0), 1.0));
}
