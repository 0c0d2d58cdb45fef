#if LIGHTS > 0
uniform vec4 lights[3 * LIGHTS];
#endif

void main() {
    Surface s = read_surface();
    vec3 light = s.emissive;
#ifndef UNLIT
    vec3 v = toward_eye(s.position);
    vec3 received = ambient_light(s, v) + sun_light(s, v);
#if LIGHTS > 0
    for (int i = 0; i < LIGHTS; i++) {
        received += punctual_light(s, v, lights[3 * i], lights[3 * i + 1], lights[3 * i + 2]);
    }
#endif
    light += received * s.lit;
#endif

    vec4 color = premultiplied(light, s.alpha);
#if defined(PACKED) && defined(MULTIPLY)
    // Packed light goes by about the square root, and white must change nothing.
    color.rgb = sqrt(color.rgb * color.a);
#elif defined(PACKED)
    color = pack_light(color);
#endif
    gl_FragColor = color;
}
