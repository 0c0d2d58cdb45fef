// Needs the colour functions, the surface, the varyings, `vec4 scene[9]`, `vec4 material[3]`, the
// maps, and two ways to sample them: DATA(map, uv), and COLOR(map, uv) in linear light. With SHADED
// it also needs a game's shader.

// A render target holds premultiplied sRGB.
vec4 from_target(vec4 texel) {
    return vec4(linear_from_srgb(min(texel.rgb / max(texel.a, 1e-4), vec3(1.0))), texel.a);
}

vec4 base_color() {
    vec4 color = material[0] * v_color;
#ifdef BASE_TARGET
    color *= from_target(DATA(base_map, v_base_uv));
#elif defined(BASE_MAP)
    color *= COLOR(base_map, v_base_uv);
#endif
    return clamp(color, 0.0, 1.0);
}

Surface read_surface() {
    vec4 base = base_color();
    vec4 finish = material[2];
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 facing = unit(v_normal);
    vec3 normal = facing;
    float occlusion = 1.0;
    vec3 emissive = vec3(0.0);

#ifdef FINISH_MAP
    finish.xy *= DATA(finish_map, v_finish_uv).bg;
#endif
#ifdef NORMAL_MAP
    vec3 bend = DATA(normal_map, v_normal_uv).rgb * 2.0 - 1.0;
    vec3 tangent = unit(v_tangent.xyz - facing * dot(facing, v_tangent.xyz));
    vec3 bitangent = cross(facing, tangent) * v_tangent.w;
    normal = unit((tangent * bend.x + bitangent * bend.y) * finish.z + facing * bend.z);
#endif
#ifdef OCCLUSION_MAP
    occlusion = mix(1.0, DATA(occlusion_map, v_occlusion_uv).r, finish.w);
#endif
#ifdef GLOWS
    emissive = material[1].rgb * v_tint;
#endif
#ifdef EMISSIVE_TARGET
    emissive *= linear_from_srgb(DATA(emissive_map, v_emissive_uv).rgb);
#elif defined(EMISSIVE_MAP)
    emissive *= COLOR(emissive_map, v_emissive_uv).rgb;
#endif

    // Points and lines may come without normals.
    Surface s = Surface(
        v_position, normal * side, facing * side, base.rgb, emissive,
        base.a, finish.x, finish.y, occlusion, step(0.5, dot(facing, facing))
    );
#ifdef UNLIT
    s.lit = 0.0;
    s.emissive = vec3(0.0);
#endif
#ifdef SHADED
    greenroom_parameters();
    greenroom_surface(s, v_uv);
    s.normal = unit(s.normal);
    s.color = clamp(s.color, vec3(0.0), vec3(1.0));
    s.emissive = max(s.emissive, vec3(0.0));
    s.alpha = clamp(s.alpha, 0.0, 1.0);
#ifdef UNLIT
    s.lit = 0.0;
#else
    s.lit = step(0.5, s.lit);
#endif
#endif

#ifdef MASK
    if (s.alpha < material[1].w) discard;
#endif
#ifndef BLEND
    s.alpha = 1.0;
#endif
    s.emissive = min(s.emissive * scene[1].w + s.color * (1.0 - s.lit), vec3(BRIGHTEST));
    s.metallic = clamp(s.metallic, 0.0, 1.0);
    // A perfect mirror would reflect a point of light in no pixel at all.
    s.roughness = clamp(s.roughness, 0.06, 1.0);
    return s;
}

// What a blended surface writes.
vec4 premultiplied(vec3 light, float alpha) {
    vec4 color = vec4(min(light, vec3(BRIGHTEST)), 1.0) * alpha;
#ifdef ADD
    // A glow hides only as much of the background as it is bright.
    color.a = min(max(color.r, max(color.g, color.b)), 1.0);
#endif
    return color;
}
