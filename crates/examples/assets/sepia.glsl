// Flags: the colour that white becomes; how strong the effect is, from 0 to 1.

vec4 effect(vec2 uv) {
    vec4 color = source(uv);
    float grey = dot(color.rgb, vec3(0.3, 0.59, 0.11));
    // The left half stays as it was, for comparison.
    float strength = flags[1].x * step(0.5, uv.x);
    return vec4(mix(color.rgb, grey * flags[0].rgb, strength), color.a);
}
