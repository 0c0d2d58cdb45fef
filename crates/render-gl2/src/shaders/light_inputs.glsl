layout(set = 2, binding = 0) uniform Lighting {
    vec4 sun_map[6];
    vec4 fog[2];
    vec4 backdrop[5];
    vec4 spots[32];
};
layout(set = 2, binding = 3) uniform texture2D punctual_lights;
layout(set = 2, binding = 4) uniform utexture2D lists;
layout(set = 2, binding = 5) uniform texture2D environment_map;
layout(set = 2, binding = 6) uniform texture2D backdrop_map;
layout(set = 2, binding = 7) uniform sampler filtering;

#ifdef ENVIRONMENT
vec4 environment_texel(vec2 uv) {
    return textureLod(sampler2D(environment_map, filtering), uv, 0.0);
}
#endif

#ifdef TRANSMISSION
vec4 backdrop_texel(vec2 uv, float level) {
    return textureLod(sampler2D(backdrop_map, filtering), uv, level);
}
#endif

#ifdef SHADOWS
layout(set = 2, binding = 1) uniform texture2D shadow_map;
layout(set = 2, binding = 2) uniform samplerShadow comparing;

float light_reaches(vec3 at, float x, float y) {
    vec2 uv = vec2(at.x, 1.0 - at.y) + vec2(x, y) / SHADOWS;
    return textureLod(sampler2DShadow(shadow_map, comparing), vec3(uv, at.z), 0.0);
}

// Four filtered comparisons make a box two texels wide.
float shadow_test(vec3 at) {
    float above = light_reaches(at, -0.5, -0.5) + light_reaches(at, 0.5, -0.5);
    float below = light_reaches(at, -0.5, 0.5) + light_reaches(at, 0.5, 0.5);
    return (above + below) / 4.0;
}
#endif

