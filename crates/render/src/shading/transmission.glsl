// Needs the lighting, the layers, `vec4 backdrop[5]`, and `vec4 backdrop_texel(vec2 uv, float level)`,
// which reads the mipmaps of the scene so far.

#ifdef TRANSMISSION
// What is behind a place, over the background. Each level of blur halves the detail.
vec4 seen_behind(vec3 position, float level) {
    vec4 at = vec4(position, 1.0);
    vec2 uv = vec2(dot(backdrop[0], at), dot(backdrop[1], at)) / max(dot(backdrop[2], at), 1e-6);
    // Four samples hide the square texels of a small mipmap.
    vec2 reach = backdrop[4].xy * (exp2(level) - 1.0) * 0.5;
    vec2 across = vec2(reach.x, -reach.y);
    vec4 seen = backdrop_texel(uv + reach, level) + backdrop_texel(uv - reach, level)
        + backdrop_texel(uv + across, level) + backdrop_texel(uv - across, level);
    return seen / 4.0 + backdrop[3] * (1.0 - seen.a / 4.0);
}

// The light that comes through a surface, and how much of a transparent background would.
vec4 transmitted_light(Surface s, vec3 v) {
    float nv = min(abs(dot(s.normal, v)), 1.0);
    float entering = 1.0 - peak_of(sky_reflectance(layer.f0, layer.f90, nv, s.roughness));
    vec3 through = s.color * (entering * layer.transmission * (1.0 - s.metallic) * s.lit);
    vec3 exit = s.position;
#ifdef VOLUME
    exit += refract(-v, s.normal, layers[3].x) * layer.thickness;
    through *= exp(-layers[2].rgb * layer.thickness);
#endif
#ifdef COAT
    through *= 1.0 - coat_share(v);
#endif
    float blur = (s.roughness - SMOOTHEST) / (1.0 - SMOOTHEST) * layers[3].y;
    vec4 seen = seen_behind(exit, blur * backdrop[4].z);
    return vec4(through * seen.rgb, dot(through, vec3(1.0 / 3.0)) * (1.0 - seen.a));
}
#endif

