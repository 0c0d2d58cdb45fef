layout(location = 0) out vec4 color;

void main() {
    Surface s = read_surface();
    color = premultiplied(s.emissive + received_light(s), s.alpha);
}
