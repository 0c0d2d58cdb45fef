// How a surface reflects. Needs the surface, the sky, `vec4 scene[5]`, and with LAYERED the layers.

const float PI = 3.14159265;

vec3 toward_eye(vec3 position) {
    return unit(scene[0].xyz - position * scene[0].w);
}

// The GGX lobe, with Smith's masking and without Fresnel's term.
float highlight(vec3 n, float roughness, vec3 v, vec3 h, float nl) {
    float nv = max(abs(dot(n, v)), 1e-4);
    float nh = clamp(dot(n, h), 0.0, 1.0);
    float a2 = roughness * roughness * roughness * roughness;
    float spread = nh * nh * (a2 - 1.0) + 1.0;
    float masking = nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2);
    return a2 / (2.0 * PI * spread * spread * masking);
}

#ifdef COAT
// The share of the light towards `v` that comes off the clearcoat, and not from under it.
float coat_share(vec3 v) {
    return layer.coat * mix(0.04, 1.0, fifth_power(1.0 - min(abs(dot(layer.coat_normal, v)), 1.0)));
}
#endif

// The light sent towards `v` for each unit that comes from `l`: glTF's metallic-roughness model.
vec3 reflected(Surface s, vec3 v, vec3 l) {
    vec3 h = unit(v + l);
    float nl = max(dot(s.normal, l), 0.0);
    float specular = highlight(s.normal, s.roughness, v, h, nl);
    float grazing = fifth_power(1.0 - clamp(dot(v, h), 0.0, 1.0));
#ifdef LAYERED
    vec3 fresnel = mix(layer.f0, vec3(layer.f90), grazing);
    float diffused = (1.0 - peak_of(fresnel)) * (1.0 - layer.transmission);
    vec3 dielectric = s.color * (diffused / PI) + fresnel * specular;
#else
    vec3 dielectric = mix(s.color / PI, vec3(specular), mix(0.04, 1.0, grazing));
#endif
    vec3 metal = mix(s.color, vec3(1.0), grazing) * specular;
    vec3 light = mix(dielectric, metal, s.metallic) * nl;
#ifdef COAT
    float cl = max(dot(layer.coat_normal, l), 0.0);
    float coat = highlight(layer.coat_normal, layer.coat_roughness, v, h, cl) * cl;
    light = mix(light, vec3(coat), coat_share(v));
#endif
    return light;
}

#ifdef AMBIENT
vec3 ambient_light(Surface s, vec3 v) {
    vec3 diffuse = s.color * sky_diffuse(s.normal);
#ifdef LAYERED
    vec3 light = sky_light(s, v, layer.f0, layer.f90, diffuse * (1.0 - layer.transmission));
#else
    vec3 light = sky_light(s, v, vec3(0.04), 1.0, diffuse);
#endif
#ifdef COAT
    float cv = dot(layer.coat_normal, v);
    vec3 share = layer.coat * sky_reflectance(vec3(0.04), 1.0, cv, layer.coat_roughness);
    light = mix(light, sky_reflection(layer.coat_normal, v, layer.coat_roughness), share);
#endif
    return light * s.occlusion;
}
#endif

// Whether a surface is within the range of a `PackedLight`.
bool is_in_range(Surface s, vec4 place) {
    vec3 toward = place.xyz - s.position;
    return dot(toward, toward) * place.w < 1.0;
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

