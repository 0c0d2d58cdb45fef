// Adds the blurred light to the scene.
// Flags: how much of it.

vec4 effect(vec2 uv) {
    vec4 scene = picture(uv);
    vec3 glow = source(uv).rgb * flags[0].x;

    // The background is laid in after the tone map, so over it the glow needs an alpha of its own.
    // Faint light looks brighter than it is, which the root makes up for.
    float peak = clamp(max(glow.r, max(glow.g, glow.b)), 0.0, 1.0);
    float cover = max(sqrt(peak) - 0.02, 0.0) / 0.98;
    vec4 halo = vec4(glow / max(peak, 0.0001), 1.0) * cover;
    return scene + mix(halo, vec4(glow, 0.0), scene.a);
}
