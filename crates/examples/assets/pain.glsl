uniform float amount;

vec4 effect(vec2 uv) {
    vec4 color = source(uv);
    float edge = smoothstep(0.2, 0.7, distance(uv, vec2(0.5)));
    return mix(color, vec4(0.8, 0.0, 0.0, 1.0), edge * amount);
}
