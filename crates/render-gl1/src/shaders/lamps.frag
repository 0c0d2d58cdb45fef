#ifdef LIGHTS
uniform vec4 lights[3 * LIGHTS];

vec3 lamp_light(Surface s, vec3 v) {
    vec3 light = vec3(0.0);
    for (int i = 0; i < LIGHTS; i++) {
        if (is_in_range(s, lights[3 * i])) {
            light += punctual_light(s, v, lights[3 * i], lights[3 * i + 1], lights[3 * i + 2]);
        }
    }
    return light;
}
#endif

