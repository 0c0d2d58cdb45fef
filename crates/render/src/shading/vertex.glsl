// Needs ATTRIBUTE(location), the varyings and `vec4 uv_rows[10]`.

ATTRIBUTE(0) vec3 position;
ATTRIBUTE(1) vec3 normal;
ATTRIBUTE(2) vec4 tangent;
ATTRIBUTE(3) vec4 uv_sets;
ATTRIBUTE(4) vec4 color;

// The parts of a vertex that skins and morph targets change.
struct Corner {
    vec3 at;
    vec3 outward;
    vec3 along;
};

// An affine transform.
struct Rows {
    vec4 x;
    vec4 y;
    vec4 z;
};

Rows weighted(Rows joint, float weight) {
    return Rows(joint.x * weight, joint.y * weight, joint.z * weight);
}

Rows plus(Rows sum, Rows joint, float weight) {
    return Rows(sum.x + joint.x * weight, sum.y + joint.y * weight, sum.z + joint.z * weight);
}

vec3 moved(Rows rows, vec3 point) {
    vec4 local = vec4(point, 1.0);
    return vec3(dot(rows.x, local), dot(rows.y, local), dot(rows.z, local));
}

vec3 turned(Rows rows, vec3 way) {
    return vec3(dot(rows.x.xyz, way), dot(rows.y.xyz, way), dot(rows.z.xyz, way));
}

Corner skinned(Corner corner, Rows skin) {
    return Corner(moved(skin, corner.at), turned(skin, corner.outward), turned(skin, corner.along));
}

vec2 map_uv(vec4 u, vec4 v) {
    vec3 uv = vec3(mix(uv_sets.xy, uv_sets.zw, u.w), 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

// Sets the varyings from the rows of an instance's transform, and returns the world position.
vec4 place(Corner corner, vec4 x, vec4 y, vec4 z, vec4 tint) {
    vec3 world = moved(Rows(x, y, z), corner.at);

    // Cofactors keep a normal square to its surface under any scale, even a flat one.
    vec3 cx = cross(y.xyz, z.xyz);
    vec3 cy = cross(z.xyz, x.xyz);
    vec3 cz = cross(x.xyz, y.xyz);
    float hand = dot(x.xyz, cx) < 0.0 ? -1.0 : 1.0;
    vec3 outward = vec3(dot(cx, corner.outward), dot(cy, corner.outward), dot(cz, corner.outward)) * hand;

    v_position = world;
    v_normal = outward / max(length(outward), 1e-18);
    v_color = color * tint;
#ifdef GLOWS
    v_tint = tint.rgb;
#endif
#ifdef BASE_MAP
    v_base_uv = map_uv(uv_rows[0], uv_rows[1]);
#endif
#ifdef FINISH_MAP
    v_finish_uv = map_uv(uv_rows[2], uv_rows[3]);
#endif
#ifdef NORMAL_MAP
    v_normal_uv = map_uv(uv_rows[4], uv_rows[5]);
#endif
#if defined(NORMAL_MAP) || defined(TANGENTS)
    vec3 along = turned(Rows(x, y, z), corner.along);
    v_tangent = vec4(along / max(length(along), 1e-18), tangent.w * hand);
#endif
#ifdef OCCLUSION_MAP
    v_occlusion_uv = map_uv(uv_rows[6], uv_rows[7]);
#endif
#ifdef EMISSIVE_MAP
    v_emissive_uv = map_uv(uv_rows[8], uv_rows[9]);
#endif
#ifdef LAYER_MAPS
    v_uv_sets = uv_sets;
#endif
#ifdef VOLUME
    v_scale = (length(x.xyz) + length(y.xyz) + length(z.xyz)) / 3.0;
#endif
#ifdef SHADED
    v_uv = uv_sets.xy;
#endif
    return vec4(world, 1.0);
}
