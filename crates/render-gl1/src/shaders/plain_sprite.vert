uniform vec4 run[2];
// The position, then the place in the image.
attribute vec4 corner;
varying vec2 v_uv;

void main() {
    v_uv = corner.zw;
    vec3 at = vec3(corner.xy, 1.0);
    gl_Position = vec4(dot(run[0].xyz, at), dot(run[1].xyz, at), 0.0, 1.0);
}
