// Needs the surface and `vec4 scene[9]`. With SHADOWS it also needs `float shadow_test(vec3 at)`,
// which says how much of the sun reaches a place in the shadow map.

const float PI = 3.14159265;

vec3 toward_eye(vec3 position) {
    return unit(scene[0].xyz - position * scene[0].w);
}

float fifth_power(float x) {
    return x * x * x * x * x;
}

// The light sent towards `v` for each unit that comes from `l`: glTF's metallic-roughness model.
vec3 reflected(Surface s, vec3 v, vec3 l) {
    vec3 h = unit(v + l);
    float nl = max(dot(s.normal, l), 0.0);
    float nv = max(abs(dot(s.normal, v)), 1e-4);
    float nh = clamp(dot(s.normal, h), 0.0, 1.0);
    float a2 = s.roughness * s.roughness * s.roughness * s.roughness;

    float spread = nh * nh * (a2 - 1.0) + 1.0;
    float masking = nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2);
    float specular = a2 / (2.0 * PI * spread * spread * masking);

    float grazing = fifth_power(1.0 - clamp(dot(v, h), 0.0, 1.0));
    vec3 dielectric = mix(s.color / PI, vec3(specular), mix(0.04, 1.0, grazing));
    vec3 metal = mix(s.color, vec3(1.0), grazing) * specular;
    return mix(dielectric, metal, s.metallic) * nl;
}

// The sky and the ground, seen along a direction of this height and blurred over `blur`.
vec3 surroundings(float height, float blur) {
    return mix(scene[2].rgb, scene[1].rgb, clamp(0.5 + 0.5 * height / blur, 0.0, 1.0));
}

vec3 ambient_light(Surface s, vec3 v) {
    float nv = dot(s.normal, v);
    float grazing = fifth_power(1.0 - min(abs(nv), 1.0)) * (1.0 - s.roughness);
    vec3 mirrored = 2.0 * nv * s.normal - v;
    float height = mix(mirrored.y, s.normal.y, s.roughness * s.roughness);
    vec3 reflection = surroundings(height, mix(0.1, 1.0, s.roughness));

    vec3 diffuse = s.color * surroundings(s.normal.y, 1.0);
    vec3 dielectric = mix(diffuse, reflection, mix(0.04, 1.0, grazing));
    vec3 metal = mix(s.color, vec3(1.0), grazing) * reflection;
    return mix(dielectric, metal, s.metallic) * s.occlusion;
}

vec3 sun_light(Surface s, vec3 v) {
    vec3 l = scene[3].xyz;
    vec3 light = scene[4].rgb * reflected(s, v, l);
#ifdef SHADOWS
    // Lift the point clear of its own surface, by as much as the filter reaches on this slope.
    float slope = length(cross(s.facing, l));
    vec4 lifted = vec4(s.position + (s.facing * slope * 2.0 + l) * scene[3].w, 1.0);
    vec3 at = vec3(dot(scene[5], lifted), dot(scene[6], lifted), dot(scene[7], lifted));
    float fade = clamp(dot(scene[8], lifted), 0.0, 1.0);
    light *= mix(shadow_test(clamp(at, 0.0, 1.0)), 1.0, fade);
#endif
    return light;
}

// One `PackedLight`.
vec3 punctual_light(Surface s, vec3 v, vec4 place, vec4 radiance, vec4 cone) {
    bool distant = place.w < 0.0;
    vec3 toward = distant ? place.xyz : place.xyz - s.position;
    float squared = max(dot(toward, toward), 1e-4);
    vec3 l = toward * inversesqrt(squared);

    float reach = squared * max(place.w, 0.0);
    float falloff = max(1.0 - reach * reach, 0.0) / squared;
    float beam = clamp(dot(cone.xyz, l) + cone.w, 0.0, 1.0);
    return radiance.rgb * (falloff * beam * beam) * reflected(s, v, l);
}
