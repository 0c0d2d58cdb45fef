vec4 greenroom_shade() {
    resolution = floor(greenroom_source.zw + 0.5);
    tint = greenroom_tint;
    greenroom_parameters();
    return clamp(greenroom_effect(greenroom_uv), vec4(0.0), vec4(1.0));
}
