layout(set = 0, binding = 0) uniform Skybox {
    vec4 scene[7];
};
layout(set = 0, binding = 1) uniform texture2D environment_map;
layout(set = 0, binding = 2) uniform sampler environment_sampler;

vec4 environment_texel(vec2 uv) {
    return textureLod(sampler2D(environment_map, environment_sampler), uv, 0.0);
}
