uniform vec4 scene[7];
uniform sampler2D environment_map;
varying vec2 v_place;

vec4 environment_texel(vec2 uv) {
    return texture2D(environment_map, uv);
}
