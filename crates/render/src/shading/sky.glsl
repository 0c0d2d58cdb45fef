// The light of the sky. Needs the surface, and `scene[1]` and `scene[2]` from `sky_uniforms`. With
// ENVIRONMENT it also needs `vec4 environment_texel(vec2 uv)`, which filters the environment's atlas.

float fifth_power(float x) {
    return x * x * x * x * x;
}

#ifdef ENVIRONMENT

// From the world to the environment.
vec3 sky_turned(vec3 direction) {
    vec2 turn = scene[1].xy;
    return vec3(
        turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z
    );
}

vec3 sky_decoded(vec4 texel) {
    vec3 root = texel.rgb / max(texel.a, 0.003);
    return root * root * scene[1].z;
}

// Where a direction of any length lies in an octahedral map, from 0 to 1.
vec2 sky_place(vec3 direction) {
    vec3 turned = sky_turned(direction);
    vec2 above = turned.xz / max(dot(abs(turned), vec3(1.0)), 1e-4);
    vec2 below = (1.0 - abs(above.yx)) * (step(vec2(0.0), above) * 2.0 - 1.0);
    return (turned.y < 0.0 ? below : above) * 0.5 + 0.5;
}

vec3 sky_level(vec2 place, float level) {
    float side = exp2(9.0 - min(level, 3.0));
    vec2 corner = vec2(1024.0 - 2.0 * side, max(level - 3.0, 0.0) * side);
    return sky_decoded(environment_texel((corner + 0.5 + place * (side - 1.0)) / vec2(1024.0, 512.0)));
}

vec3 sky_diffuse(vec3 normal) {
    return sky_level(sky_place(normal), 7.0);
}

vec3 sky_radiance(vec3 direction, float roughness) {
    // Below the first blurred map, what shows is the lobe's tail, which goes by the fourth power.
    float tail = 64.0 * roughness * roughness;
    float level = tail < 1.0 ? tail * tail : min(1.0 + log2(tail), 7.0);
    float sharper = min(floor(level), 6.0);
    vec2 place = sky_place(direction);
    return mix(sky_level(place, sharper), sky_level(place, sharper + 1.0), level - sharper);
}

// The split sum's scale and bias of the reflectance. These are least-squares fits to its integrals
// for `reflected`, and are within 0.02 of them up to 78 degrees from the normal.
vec2 sky_split_sum(float nv, float roughness) {
    float a = roughness * roughness;
    float x = 1.0 - nv;
    float lost = a * a * (0.265 + 5.28 * nv * a) / (a * a * (3.11 + 5.46 * nv) + nv * (nv - 1.66 * a) + 1e-6);
    float bias = (fifth_power(x) * (nv + 0.477 * a) + 0.223 * a * x * x) / (nv + a * (0.918 + 15.7 * a) + 1e-6);
    return vec2(max(1.0 - lost - bias, 0.0), bias);
}

// Adds the light that leaves after several bounces, as Fdez-Aguera does.
vec3 sky_albedo(vec3 f0, float f90, vec2 split) {
    vec3 average = mix(f0, vec3(f90), 1.0 / 21.0);
    return (f0 * split.x + f90 * split.y) / (1.0 - average * (1.0 - split.x - split.y));
}

#else

vec3 sky_diffuse(vec3 normal) {
    return mix(scene[2].rgb, scene[1].rgb, 0.5 + 0.5 * normal.y);
}

// Some of the sky's light gathers in a pale haze at the horizon, which gives metal its glint.
vec3 sky_radiance(vec3 direction, float roughness) {
    float low = 1.0 - abs(direction.y);
    float haze = low * low * low * low * dot(scene[1].rgb, 5.0 * vec3(0.2126, 0.7152, 0.0722));
    vec3 above = mix(scene[1].rgb, vec3(haze), scene[2].w * (1.0 - roughness));
    return mix(scene[2].rgb, above, clamp(0.5 + 0.5 * direction.y / mix(0.04, 1.0, roughness), 0.0, 1.0));
}

// Schlick's curve, flattened by roughness. It loses no light, so none has to be added again.
vec2 sky_split_sum(float nv, float roughness) {
    float grazing = fifth_power(1.0 - nv) * (1.0 - roughness);
    return vec2(1.0 - grazing, grazing);
}

vec3 sky_albedo(vec3 f0, float f90, vec2 split) {
    return f0 * split.x + f90 * split.y;
}

#endif

// A rough surface reflects from nearer its normal than a mirror does.
vec3 sky_reflection(vec3 normal, vec3 v, float roughness) {
    float a = roughness * roughness;
    return sky_radiance(mix(2.0 * dot(normal, v) * normal - v, normal, a * a), roughness);
}

// How much of the sky's reflection is seen after one bounce.
vec3 sky_reflectance(vec3 f0, float f90, float nv, float roughness) {
    vec2 split = sky_split_sum(min(abs(nv), 1.0), roughness);
    return f0 * split.x + f90 * split.y;
}

// The sky's light from a surface. `f0` and `f90` are its reflectances where it is not metal, and
// `diffuse` is the light that comes from beneath it there.
vec3 sky_light(Surface s, vec3 v, vec3 f0, float f90, vec3 diffuse) {
    vec2 split = sky_split_sum(min(abs(dot(s.normal, v)), 1.0), s.roughness);
    vec3 reflection = sky_reflection(s.normal, v, s.roughness);
    vec3 dielectric = mix(diffuse, reflection, sky_albedo(f0, f90, split));
    return mix(dielectric, reflection * sky_albedo(s.color, 1.0, split), s.metallic);
}
