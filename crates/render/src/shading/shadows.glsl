// Needs the lighting, and `float shadow_test(vec3 at)`, which says how much light reaches a place in
// the atlas. SUN_MAP needs `vec4 sun_map[]`, and SPOTS `vec4 spots[]`.

#ifdef SHADOWS
// How far to lift a point clear of its own surface, in texels: as far as the filter reaches on this slope.
vec3 lift_of(Surface s, vec3 l) {
    return s.facing * length(cross(s.facing, l)) * 2.0 + l;
}
#endif

#ifdef SUN_MAP
// A cascade is an offset and a scale from the first map, and the width of its texels.
float cascade_test(vec3 position, vec3 lift, vec4 cascade) {
    vec4 lifted = vec4(position + lift * cascade.w, 1.0);
    vec2 at = vec2(dot(sun_map[0], lifted), dot(sun_map[1], lifted)) * cascade.z + cascade.xy;
    return shadow_test(clamp(vec3(at, dot(sun_map[2], lifted)), 0.0, 1.0));
}

float sun_shadow(Surface s, vec3 l) {
    float depth = dot(sun_map[3], vec4(s.position, 1.0));
    vec3 lift = lift_of(s, l);
    vec4 cascade = vec4(0.0, 0.0, 1.0, scene[3].w);
    float end = 1.0;
    float beyond = 1.0;
#ifdef CASCADE_ENDS
    vec2 ends = CASCADE_ENDS;
    end = depth < ends.x ? ends.x : (depth < ends.y ? ends.y : 1.0);
    cascade = depth < ends.x ? cascade : (depth < ends.y ? sun_map[4] : sun_map[5]);
#endif
    float fade = clamp((depth / end - 1.0) / SHADOW_FADE + 1.0, 0.0, 1.0);
#ifdef CASCADE_ENDS
    if (fade > 0.0 && depth < ends.y) {
        beyond = cascade_test(s.position, lift, depth < ends.x ? sun_map[4] : sun_map[5]);
    }
#endif
    return mix(cascade_test(s.position, lift, cascade), beyond, fade);
}
#endif

#ifdef SPOTS
// `square` is the middle and half the width of the map in the atlas, and a texel one unit away.
float spot_shadow(Surface s, vec3 from, vec4 x, vec4 y, vec4 z, vec4 w, vec4 square) {
    float texel = square.w * dot(w, vec4(s.position, 1.0));
    vec4 lifted = vec4(s.position + lift_of(s, unit(from - s.position)) * texel, 1.0);
    vec3 at = vec3(dot(x, lifted), dot(y, lifted), dot(z, lifted)) / max(dot(w, lifted), 1e-6);
    // The rim of a very wide cone is past its map, where another light's may be.
    float outside = step(0.99, max(abs(at.x), abs(at.y)));
    return max(shadow_test(vec3(at.xy * square.z + square.xy, clamp(at.z * 0.5 + 0.5, 0.0, 0.9998))), outside);
}

vec3 shadowed_spots(Surface s, vec3 v) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SPOTS; i++) {
        vec4 place = spots[8 * i];
        if (is_in_range(s, place)) {
            vec3 light = punctual_light(s, v, place, spots[8 * i + 1], spots[8 * i + 2]);
            if (peak_of(light) > 0.0) {
                sum += light * spot_shadow(
                    s, place.xyz, spots[8 * i + 3], spots[8 * i + 4], spots[8 * i + 5],
                    spots[8 * i + 6], spots[8 * i + 7]
                );
            }
        }
    }
    return sum;
}
#endif

