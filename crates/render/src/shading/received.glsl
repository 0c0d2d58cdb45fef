// Needs the lighting and the shadows. With LIGHTS it also needs `vec3 lamp_light(Surface s, vec3 v)`,
// which sums the lights that cast no shadow.

// All the light that a surface reflects to the eye.
vec3 received_light(Surface s, vec3 v) {
    vec3 light = vec3(0.0);
#ifdef SUN
    light = scene[4].rgb * reflected(s, v, scene[3].xyz);
#endif
#ifdef SUN_MAP
    if (peak_of(light) > 0.0) light *= sun_shadow(s, scene[3].xyz);
#endif
#ifdef AMBIENT
    light += ambient_light(s, v);
#endif
#ifdef SPOTS
    light += shadowed_spots(s, v);
#endif
#ifdef LIGHTS
    light += lamp_light(s, v);
#endif
    return light;
}

