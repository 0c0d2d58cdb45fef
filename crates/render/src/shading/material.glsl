// Needs the surface, the varyings, `vec4 scene[9]`, `vec4 material[3]`, the maps, and two ways to
// sample them: DATA(map, uv), and COLOR(map, uv) in linear light.

vec4 base_color() {
    vec4 color = material[0] * v_color;
#ifdef BASE_MAP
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
    emissive = material[1].rgb * v_tint * scene[1].w;
#endif
#ifdef EMISSIVE_MAP
    emissive *= COLOR(emissive_map, v_emissive_uv).rgb;
#endif

#ifdef UNLIT
    float lit = 0.0;
    emissive = base.rgb;
#else
    // Points and lines may come without normals.
    float lit = step(0.5, dot(facing, facing));
    emissive += base.rgb * (1.0 - lit);
#endif

#ifdef MASK
    if (base.a < material[1].w) discard;
#endif
#ifndef BLEND
    base.a = 1.0;
#endif

    // A perfect mirror would reflect a point of light in no pixel at all.
    float roughness = clamp(finish.y, 0.06, 1.0);
    return Surface(
        v_position, normal * side, facing * side, base.rgb, min(emissive, vec3(BRIGHTEST)),
        base.a, clamp(finish.x, 0.0, 1.0), roughness, occlusion, lit
    );
}
