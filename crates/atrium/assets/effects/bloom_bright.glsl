// Keeps the light above a threshold, at a quarter of the size.
// Flags: the threshold, where 1 is white.
#pragma aside 4

vec3 excess(vec2 uv) {
    vec3 light = picture(uv).rgb;
    float peak = max(light.r, max(light.g, light.b));
    // Without a ceiling, one glinting pixel would flicker as a large blob.
    return light * clamp(peak - flags[0].x, 0.0, 16.0) / max(peak, 0.0001);
}

vec4 effect(vec2 uv) {
    // Each sample blends four pixels, so these cover all sixteen.
    vec2 a = 0.25 / resolution;
    vec2 b = vec2(a.x, -a.y);
    return vec4((excess(uv - a) + excess(uv + a) + excess(uv - b) + excess(uv + b)) / 4.0, 1.0);
}
