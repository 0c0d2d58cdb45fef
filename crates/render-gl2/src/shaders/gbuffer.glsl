// A pixel's shape is four 16-bit numbers: the normal in the first two, then the normal before any
// normal map as two bytes, then roughness and metalness as two bytes. All zeros is not lit.

vec2 signs(vec2 v) {
    return step(vec2(0.0), v) * 2.0 - 1.0;
}

// A direction as a place on an unfolded octahedron, from 0 to 1.
vec2 flatten(vec3 direction) {
    vec3 p = direction / max(dot(abs(direction), vec3(1.0)), 1e-6);
    return (p.z >= 0.0 ? p.xy : (1.0 - abs(p.yx)) * signs(p.xy)) * 0.5 + 0.5;
}

vec3 unflatten(vec2 place) {
    vec2 p = place * 2.0 - 1.0;
    float z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3(p + signs(p) * min(z, 0.0), z));
}

uint pack_bytes(vec2 pair) {
    uvec2 bytes = uvec2(pair * 255.0 + 0.5);
    return bytes.x * 256u + bytes.y;
}

vec2 unpack_bytes(uint both) {
    return vec2(float(both >> 8u), float(both & 255u)) / 255.0;
}
