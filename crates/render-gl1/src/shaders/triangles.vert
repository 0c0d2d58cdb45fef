// From pixels to clip space: a scale, then an offset.
uniform vec4 view[1];
attribute vec2 position;
attribute vec2 uv;
attribute vec4 tint;
varying vec2 v_uv;
varying vec4 v_tint;

void main() {
    v_uv = uv;
    v_tint = tint;
    gl_Position = vec4(position * view[0].xy + view[0].zw, 0.0, 1.0);
}
