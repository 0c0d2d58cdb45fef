// Needs the colour functions, the surface, the varyings, `vec4 scene[5]`, `vec4 material[3]`, the
// maps, and two ways to sample them: DATA(map, uv), and COLOR(map, uv) in linear light. With SHADED
// it also needs a game's shader.

// A render target holds premultiplied sRGB.
vec4 from_target(vec4 texel) {
    return vec4(linear_from_srgb(min(texel.rgb / max(texel.a, 1e-4), vec3(1.0))), texel.a);
}

vec4 base_color() {
    vec4 color = material[0] * v_color;
#ifdef BASE_TARGET
    color *= from_target(DATA(base_map, UV(BASE_MAP, v_base_uv)));
#elif defined(BASE_MAP)
    color *= COLOR(base_map, UV(BASE_MAP, v_base_uv));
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
    finish.xy *= DATA(finish_map, UV(FINISH_MAP, v_finish_uv)).bg;
#endif
#ifdef GLOSSY
#ifdef SPECULAR_COLOR_MAP
    finish.y *= DATA(specular_color_map, LAYER_UV(SPECULAR_COLOR_MAP)).a;
#endif
    finish.y = 1.0 - finish.y;
#endif
#ifdef NORMAL_MAP
    normal = bent(facing, DATA(normal_map, UV(NORMAL_MAP, v_normal_uv)), finish.z);
#endif
#ifdef OCCLUSION_MAP
    occlusion = mix(1.0, DATA(occlusion_map, UV(OCCLUSION_MAP, v_occlusion_uv)).r, finish.w);
#endif
#ifdef GLOWS
    emissive = material[1].rgb * v_tint;
#endif
#ifdef EMISSIVE_TARGET
    emissive *= linear_from_srgb(DATA(emissive_map, UV(EMISSIVE_MAP, v_emissive_uv)).rgb);
#elif defined(EMISSIVE_MAP)
    emissive *= COLOR(emissive_map, UV(EMISSIVE_MAP, v_emissive_uv)).rgb;
#endif
#ifdef LAYERED
    read_layers(facing, side);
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
    s.roughness = clamp(s.roughness, SMOOTHEST, 1.0);
    return s;
}
