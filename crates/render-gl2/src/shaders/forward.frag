layout(location = 0) out vec4 color;

void main() {
    Surface s = read_surface();
    color = vec4(min(s.emissive + received_light(s), vec3(BRIGHTEST)), 1.0) * s.alpha;
}
