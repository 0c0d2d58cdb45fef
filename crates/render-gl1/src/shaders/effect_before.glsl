uniform sampler2D greenroom_source;
uniform sampler2D greenroom_picture;
// The target's size, then whether the inputs and whether the target hold packed light.
uniform vec4 greenroom_pass[1];
uniform vec4 flags[8];
varying vec2 greenroom_uv;
vec2 resolution;

vec4 greenroom_read(sampler2D from, vec2 uv) {
    vec4 color = texture2D(from, vec2(uv.x, 1.0 - uv.y));
#ifdef PACKED
    if (greenroom_pass[0].z > 0.5) color = unpack_light(color);
#endif
    return color;
}

vec4 source(vec2 uv) {
    return greenroom_read(greenroom_source, uv);
}

vec4 picture(vec2 uv) {
    return greenroom_read(greenroom_picture, uv);
}
