uniform sampler2D image;
varying vec2 v_uv;
varying vec4 v_tint;

void main() {
    gl_FragColor = texture2D(image, v_uv) * v_tint;
}
