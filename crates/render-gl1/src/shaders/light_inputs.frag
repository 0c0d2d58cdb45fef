#ifdef SUN_MAP
uniform vec4 sun_map[SUN_MAP];
#endif
#ifdef SPOTS
uniform vec4 spots[8 * SPOTS];
#endif
#ifdef FOG
uniform vec4 fog[2];
#endif

#ifdef ENVIRONMENT
vec4 environment_texel(vec2 uv) {
    return texture2D(environment_map, uv);
}
#endif

#ifdef TRANSMISSION
uniform vec4 backdrop[5];

// One of the copies in a `Backdrop`. Half a texel keeps `floor` clear of rounding.
vec4 backdrop_level(vec2 uv, float level) {
    vec2 whole = floor(1.0 / backdrop[4].xy + 0.5);
    vec2 share = (whole + 0.5) * exp2(-level);
    vec2 size = max(floor(share), 1.0);
    vec2 corner = vec2(whole.x - floor(share.x * 2.0), whole.y) * min(level, 1.0);
    vec2 atlas = vec2(whole.x, floor(whole.y * 1.5 + 0.75));
    vec4 texel = texture2D(backdrop_map, (corner + clamp(uv * size, vec2(0.5), size - 0.5)) / atlas);
#ifdef PACKED
    texel = unpack_light(texel);
#endif
    return texel;
}

vec4 backdrop_texel(vec2 uv, float level) {
    float sharper = floor(level);
    float softer = min(sharper + 1.0, floor(backdrop[4].z));
    return mix(backdrop_level(uv, sharper), backdrop_level(uv, softer), level - sharper);
}
#endif

#ifdef SHADOWS
float light_reaches(vec2 texel, float depth) {
    vec3 digits = texture2D(shadow_map, texel / SHADOWS).rgb;
    return step(depth, dot(digits, vec3(1.0, 1.0 / 255.0, 1.0 / 65025.0)));
}

vec3 row_reached(vec2 texel, float depth) {
    vec2 next = vec2(1.0, 0.0);
    return vec3(light_reaches(texel - next, depth), light_reaches(texel, depth), light_reaches(texel + next, depth));
}

// A box two texels wide, which is what four filtered comparisons give on newer hardware.
float shadow_test(vec3 at) {
    vec2 texel = floor(at.xy * SHADOWS) + 0.5;
    vec2 within = fract(at.xy * SHADOWS);
    vec2 next = vec2(0.0, 1.0);
    vec3 columns = row_reached(texel - next, at.z) * (1.0 - within.y)
        + row_reached(texel, at.z)
        + row_reached(texel + next, at.z) * within.y;
    return dot(columns, vec3(1.0 - within.x, 1.0, within.x)) / 4.0;
}
#endif

