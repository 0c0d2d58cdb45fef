// Without half floats the scene is kept in bytes, where linear light would band and end at white.
// This curve spends them where the eye looks, and reaches 64. It applies under the alpha, so that
// the hardware can still blend.

vec4 pack_light(vec4 color) {
    vec3 light = max(color.rgb, 0.0) / max(color.a, 1e-4);
    return vec4(min(sqrt(light / (1.0 + light) * (65.0 / 64.0)), 1.0), 1.0) * color.a;
}

vec4 unpack_light(vec4 stored) {
    vec3 root = min(stored.rgb / max(stored.a, 1e-4), 1.0);
    return vec4(root * root / (65.0 / 64.0 - root * root), 1.0) * stored.a;
}
