layout(location = 0) out vec4 color;

void main() {
    color = forward_color();
}
