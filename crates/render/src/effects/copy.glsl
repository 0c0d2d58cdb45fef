vec4 effect(vec2 uv) {
    vec4 color = source(uv);
    return flags[0].x > 0.5 ? vec4(linear_from_srgb(color.rgb), color.a) : color;
}
