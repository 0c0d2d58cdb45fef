// Needs the sky, `vec4 scene[5]` and `vec4 fog[2]`.

#ifdef FOG
// The light of the fog in front of a place, and how much of the place it hides.
vec4 fog_before(vec3 position, vec3 v) {
    float away = dot(v, scene[0].xyz * scene[0].w - position);
    float depth = max(away - fog[1].x, 0.0) * fog[1].y;
    float amount = fog[1].z > 0.5 ? 1.0 - exp(-depth) : min(depth, 1.0);
#ifdef SKY_FOG
    // Thin fog that showed the sky's detail would make walls look like glass.
    float sharp = amount * amount * amount * amount;
    vec3 light = sky_radiance(-v, mix(max(fog[1].w, 0.6), fog[1].w, sharp * sharp));
#else
    vec3 light = fog[0].rgb;
#endif
    // Fog that is brighter than white would drown the scene long before it was thick.
    return vec4(light, amount / (amount + (1.0 - amount) * max(peak_of(light), 1.0)));
}
#endif

