uniform vec4 run[3];
attribute vec2 position;
attribute vec2 uv;
attribute vec4 tint;
varying vec2 v_uv;
varying vec4 v_tint;

void main() {
    v_uv = uv;
    v_tint = tint * run[2];
    vec3 at = vec3(position, 1.0);
    gl_Position = vec4(dot(run[0].xyz, at), dot(run[1].xyz, at), 0.0, 1.0);
}
