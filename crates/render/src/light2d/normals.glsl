// Laid out as the sprites' own image is, with green for up.
uniform sampler2D normals : clamp;
// Where that image's right and its down point on the target. Zeros make a sprite flat.
instance uniform vec4 axes;

// Slopes are stored about 128, which a byte holds exactly.
vec4 effect(vec2 uv) {
    vec2 stored = texture(normals, sheet_uv(uv)).rg - 128.0 / 255.0;
    return vec4(axes.xy * stored.x - axes.zw * stored.y + 128.0 / 255.0, 1.0, 1.0) * source(uv).a;
}
