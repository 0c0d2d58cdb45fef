// Needs the material and all of the lighting.

// What a surface that is lit as it is drawn writes, premultiplied.
vec4 forward_color() {
    Surface s = read_surface();
    vec3 v = toward_eye(s.position);
    // With how much of a transparent background shows through.
    vec4 light = vec4(s.emissive, 0.0);
#ifdef COAT
    light *= 1.0 - coat_share(v) * s.lit;
#endif
#ifndef UNLIT
    light.rgb += received_light(s, v) * s.lit;
#endif
#ifdef TRANSMISSION
    light += transmitted_light(s, v);
#endif

#ifdef FOG
    vec4 haze = fog_before(s.position, v);
#if defined(ADD) || defined(MULTIPLY)
    // What is behind has its fog already.
    s.alpha *= 1.0 - haze.a;
#else
    light = mix(light, vec4(haze.rgb, 0.0), haze.a);
#endif
#endif

    vec4 color = vec4(min(light.rgb, vec3(BRIGHTEST)), 1.0) * s.alpha;
#ifdef ADD
    // A glow hides only as much of the background as it is bright.
    color.a = min(peak_of(color.rgb), 1.0);
#elif defined(TRANSMISSION)
    color.a *= clamp(peak_of(light.rgb), 1.0 - light.a, 1.0);
#endif
    return color;
}

