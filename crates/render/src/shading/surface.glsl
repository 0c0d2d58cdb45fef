struct Surface {
    vec3 position;
    vec3 normal;
    // The normal before any normal map.
    vec3 facing;
    vec3 color;
    // Light that leaves the surface whatever falls on it, already exposed.
    vec3 emissive;
    float alpha;
    float metallic;
    float roughness;
    float occlusion;
    // 1 if lights matter, 0 if the surface is unlit.
    float lit;
};

// Two of these added together still fit a half float.
const float BRIGHTEST = 30000.0;
// A perfect mirror would reflect a point of light in no pixel at all.
const float SMOOTHEST = 0.06;

float peak_of(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// Like `normalize`, but a zero vector stays zero.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-12));
}
