layout(set = 2, binding = 2) uniform texture2D punctual_lights;
layout(set = 2, binding = 3) uniform utexture2D lists;

#ifdef SHADOWS
layout(set = 2, binding = 0) uniform texture2D shadow_map;
layout(set = 2, binding = 1) uniform samplerShadow comparing;

float sun_reaches(vec3 at, float x, float y) {
    vec2 uv = vec2(at.x, 1.0 - at.y) + vec2(x, y) / SHADOWS;
    return texture(sampler2DShadow(shadow_map, comparing), vec3(uv, at.z));
}

// Four filtered comparisons make a box two texels wide.
float shadow_test(vec3 at) {
    float above = sun_reaches(at, -0.5, -0.5) + sun_reaches(at, 0.5, -0.5);
    float below = sun_reaches(at, -0.5, 0.5) + sun_reaches(at, 0.5, 0.5);
    return (above + below) / 4.0;
}
#endif
