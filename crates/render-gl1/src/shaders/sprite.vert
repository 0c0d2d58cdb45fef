uniform vec4 run[3];
attribute vec2 position;
attribute vec4 source;
attribute vec4 tint;
attribute vec4 corner;
varying vec2 v_uv;
varying vec4 v_limits;
varying vec4 v_tint;

void main() {
    vec2 texel = vec2(run[0].w, run[1].w);
    v_uv = (source.xy + source.zw * corner.xy) * texel;
    v_limits = vec4(source.xy + 0.5, source.xy + source.zw - 0.5) * texel.xyxy;
    v_tint = tint * run[2] * min(source.z * source.w, 1.0);
    vec3 at = vec3(position, 1.0);
    gl_Position = vec4(dot(run[0].xyz, at), dot(run[1].xyz, at), 0.0, 1.0);
}
