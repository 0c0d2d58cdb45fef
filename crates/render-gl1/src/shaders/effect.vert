attribute vec2 corner;
varying vec2 greenroom_uv;

void main() {
    greenroom_uv = vec2(0.5, -0.5) * corner + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
