layout(location = 0) out vec2 v_place;

// One triangle that covers the target, on the far plane.
void main() {
    v_place = vec2(float(gl_VertexIndex & 1u), float(gl_VertexIndex >> 1u)) * 4.0 - 1.0;
    gl_Position = vec4(v_place, 1.0, 1.0);
}
