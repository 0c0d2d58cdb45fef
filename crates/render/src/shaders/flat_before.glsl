vec2 resolution;
vec4 tint;

// `greenroom_sheet` has a texel's size, where the top row is, and how far samples keep from the edges.
vec2 sheet_uv(vec2 uv) {
    vec4 sheet = greenroom_sheet[0];
    vec2 within = min(max(uv * greenroom_source.zw, vec2(sheet.w)), greenroom_source.zw - sheet.w);
    return (greenroom_source.xy + within) * sheet.xy + vec2(0.0, sheet.z);
}

vec4 source(vec2 uv) {
    return texture(greenroom_image, sheet_uv(uv) * greenroom_filled) * tint;
}
