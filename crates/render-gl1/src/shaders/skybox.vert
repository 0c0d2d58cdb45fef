attribute vec2 corner;
uniform vec4 flip;
varying vec2 v_place;

void main() {
    v_place = corner * flip.xy;
    gl_Position = vec4(corner, 1.0, 1.0);
}
