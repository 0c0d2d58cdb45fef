layout(location = 0) out vec2 uv;

// One triangle that covers the target.
void main() {
    uv = vec2(float(gl_VertexIndex & 1u), float(gl_VertexIndex >> 1u)) * 2.0;
    gl_Position = vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
