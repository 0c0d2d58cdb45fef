ivec2 place_of(int index) {
    return ivec2(uvec2(uint(index) % uint(ROW), uint(index) / uint(ROW)));
}

int listed(int index) {
    return int(texelFetch(lists, place_of(index), 0).x);
}

vec4 part_of(int index, int part) {
    return texelFetch(punctual_lights, place_of(index * 3 + part), 0);
}

// All the light that a surface in this pixel sends to the eye, but for its own glow.
vec3 received_light(Surface s) {
    vec3 v = toward_eye(s.position);
    vec3 light = ambient_light(s, v) + sun_light(s, v);

    ivec2 cell = ivec2(gl_FragCoord.xy / float(TILE));
    int tile = cell.y * int(origin.w) + cell.x;
    int end = s.lit > 0.0 ? listed(tile + 1) : 0;
    for (int entry = listed(tile); entry < end; entry++) {
        int index = listed(entry);
        light += punctual_light(s, v, part_of(index, 0), part_of(index, 1), part_of(index, 2));
    }
    return light * s.lit;
}
