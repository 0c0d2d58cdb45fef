uniform sampler2D image;
varying vec2 v_uv;
// The centres of the source's outermost texels. Past them, a neighbour would bleed in.
varying vec4 v_limits;
varying vec4 v_tint;

void main() {
    gl_FragColor = texture2D(image, min(max(v_uv, v_limits.xy), v_limits.zw)) * v_tint;
}
