#define VARYING(slot) varying
uniform vec4 scene[9];
uniform vec4 material[3];
uniform sampler2D base_map;
uniform sampler2D finish_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
uniform sampler2D shadow_map;

#define DATA(map, uv) texture2D(map, uv)
#ifdef SRGB_TEXTURES
#define COLOR(map, uv) texture2D(map, uv)
#else
#define COLOR(map, uv) decoded(texture2D(map, uv))
vec4 decoded(vec4 color) {
    return vec4(linear_from_srgb(color.rgb), color.a);
}
#endif

#ifdef SHADOWS
float sun_reaches(vec2 texel, float depth) {
    vec3 digits = texture2D(shadow_map, texel / SHADOWS).rgb;
    return step(depth, dot(digits, vec3(1.0, 1.0 / 255.0, 1.0 / 65025.0)));
}

vec3 row_reached(vec2 texel, float depth) {
    vec2 next = vec2(1.0, 0.0);
    return vec3(sun_reaches(texel - next, depth), sun_reaches(texel, depth), sun_reaches(texel + next, depth));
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
