// Needs the sky, with `scene` from `Skybox::uniforms`. With PANORAMA, `environment_texel` filters the
// environment's panorama instead of its atlas.

// The light at a place on the screen, from -1 to 1 with y up.
vec4 skybox(vec2 place) {
    vec3 direction = normalize(scene[0].xyz + scene[3].xyz * place.x + scene[4].xyz * place.y);
    float blur = scene[0].w;
#if defined(PANORAMA)
    vec3 turned = sky_turned(direction);
    vec2 angles = vec2(atan(turned.z, turned.x + 1e-9), atan(-turned.y, length(turned.xz)));
    vec3 light = sky_decoded(environment_texel(angles * vec2(0.15915494, 0.31830989) + 0.5));
#elif defined(ENVIRONMENT)
    vec3 light = sky_radiance(direction, blur);
#else
    // The sun is a spot with a halo, which the ground hides. Blur spreads it.
    vec3 apart = direction - scene[5].xyz;
    float spot = 1.0 / (1.0 + dot(apart, apart) / mix(4e-4, 1.0, blur * blur));
    float shown = clamp(0.5 + direction.y / mix(0.04, 2.0, blur), 0.0, 1.0);
    float sun = (2.0 * spot * spot + 0.5 * spot) * shown / (1.0 + 100.0 * blur * blur);
    vec3 light = sky_radiance(direction, blur) + scene[6].rgb * sun;
#endif
    return vec4(min(light, vec3(BRIGHTEST)), 1.0);
}
