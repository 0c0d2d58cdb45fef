#if LAMPS > 0
uniform vec4 lamps[3 * LAMPS];
#endif

void main() {
    Surface s = read_surface();
    vec3 light = s.emissive;
#ifndef UNLIT
    vec3 v = toward_eye(s.position);
    vec3 received = ambient_light(s, v) + sun_light(s, v);
#if LAMPS > 0
    for (int i = 0; i < LAMPS; i++) {
        received += lamp_light(s, v, lamps[3 * i], lamps[3 * i + 1], lamps[3 * i + 2]);
    }
#endif
    light += received * s.lit;
#endif

    vec4 color = vec4(min(light, BRIGHTEST), 1.0) * s.alpha;
#ifdef PACKED
    color = pack_light(color);
#endif
    gl_FragColor = color;
}
