// Needs the varyings. With LAYER_MAPS there are too few of those for each map to have its own, so
// this also needs `vec4 map_rows[]`. A map's macro is its place among the maps.

#ifdef LAYER_MAPS
vec2 placed_uv(vec4 u, vec4 v) {
    vec3 uv = vec3(mix(v_uv_sets.xy, v_uv_sets.zw, u.w), 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

#define LAYER_UV(slot) placed_uv(map_rows[2 * slot], map_rows[2 * slot + 1])
#define UV(slot, own) LAYER_UV(slot)
#else
#define UV(slot, own) own
#endif

#ifdef TANGENTS
// The normal that a normal map's texel stands for.
vec3 bent(vec3 facing, vec4 texel, float scale) {
    vec3 bend = texel.rgb * 2.0 - 1.0;
    vec3 tangent = unit(v_tangent.xyz - facing * dot(facing, v_tangent.xyz));
    vec3 bitangent = cross(facing, tangent) * v_tangent.w;
    return unit((tangent * bend.x + bitangent * bend.y) * scale + facing * bend.z);
}
#endif

