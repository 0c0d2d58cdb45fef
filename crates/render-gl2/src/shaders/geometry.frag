layout(location = 0) out vec4 glow;
layout(location = 1) out vec4 colors;
layout(location = 2) out uvec4 shape;

void main() {
    Surface s = read_surface();
    glow = vec4(s.emissive, 1.0);
    // The root spends the bytes on dark colours, where the eye needs them.
    colors = vec4(sqrt(s.color), s.occlusion);
    uvec2 normal = uvec2(flatten(s.normal) * 65535.0 + 0.5);
    uint finish = pack_bytes(vec2(s.roughness, s.metallic));
    shape = uvec4(normal, pack_bytes(flatten(s.facing)), finish) * uint(s.lit);
}
