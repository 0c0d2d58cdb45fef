// Khronos PBR Neutral.
vec3 neutral(vec3 light) {
    float darkest = min(light.r, min(light.g, light.b));
    vec3 color = light - (darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04);
    float peak = max(max(color.r, color.g), max(color.b, 0.76));
    float squeezed = 1.0 - 0.24 * 0.24 / (peak - 0.52);
    return mix(vec3(squeezed), color * squeezed / peak, 1.0 / (0.15 * (peak - squeezed) + 1.0));
}

// Narkowicz's fit of the ACES curve.
vec3 filmic(vec3 light) {
    vec3 x = light * 0.6;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

vec4 effect(vec2 uv) {
    vec4 scene = picture(uv);
    if (scene.a <= 0.0) return vec4(0.0);
    vec3 light = max(scene.rgb / max(scene.a, 1e-4), vec3(0.0));

    // In the order of `ToneMap`'s variants.
    float curve = flags[0].x;
    if (curve < 0.5) light = neutral(light);
    else if (curve < 1.5) light = filmic(light);
    else if (curve < 2.5) light = light / (1.0 + light);

    return vec4(srgb_from_linear(clamp(light, 0.0, 1.0)), 1.0) * clamp(scene.a, 0.0, 1.0);
}
