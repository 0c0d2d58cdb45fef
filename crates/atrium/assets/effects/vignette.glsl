// Darkens the picture towards its corners.
// Flags: how dark the corners get, from 0 to 1; how far out it starts, where 1 is a corner.

vec4 effect(vec2 uv) {
    float outward = length(uv - 0.5) / length(vec2(0.5));
    float shade = flags[0].x * smoothstep(flags[1].x, 1.0, outward);
    vec4 color = source(uv);
    return vec4(color.rgb * (1.0 - shade), color.a);
}
