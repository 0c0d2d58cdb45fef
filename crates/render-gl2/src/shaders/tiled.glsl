#ifdef LIGHTS
ivec2 place_of(int index) {
    return ivec2(uvec2(uint(index) % uint(ROW), uint(index) / uint(ROW)));
}

int listed(int index) {
    return int(texelFetch(lists, place_of(index), 0).x);
}

vec4 part_of(int index, int part) {
    return texelFetch(punctual_lights, place_of(index * 3 + part), 0);
}

vec3 lamp_light(Surface s, vec3 v) {
    vec3 light = vec3(0.0);
    ivec2 cell = ivec2(gl_FragCoord.xy / float(TILE));
    int tile = cell.y * int(origin.w) + cell.x;
    int end = s.lit > 0.0 ? listed(tile + 1) : 0;
    for (int entry = listed(tile); entry < end; entry++) {
        int index = listed(entry);
        // A tile's lights lie at every depth, so many do not reach this pixel.
        vec4 place = part_of(index, 0);
        if (is_in_range(s, place)) {
            vec4 radiance = part_of(index, 1);
            vec4 cone = vec4(0.0, 0.0, 0.0, 1.0);
            if (radiance.w > 0.0) cone = part_of(index, 2);
            light += punctual_light(s, v, place, radiance, cone);
        }
    }
    return light;
}
#endif

