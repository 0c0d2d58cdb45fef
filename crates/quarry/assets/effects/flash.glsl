// From 0 to 1, for each sprite.
instance uniform float amount;

vec4 effect(vec2 uv) {
    vec4 color = source(uv);
    return vec4(mix(color.rgb, vec3(color.a), amount), color.a);
}
