layout(set = 0, binding = 0) uniform GreenroomPass {
    vec2 resolution;
    vec4 flags[8];
};
layout(set = 0, binding = 1) uniform texture2D greenroom_source;
layout(set = 0, binding = 2) uniform texture2D greenroom_picture;
layout(set = 0, binding = 3) uniform sampler greenroom_sampler;
layout(location = 0) in vec2 greenroom_uv;
layout(location = 0) out vec4 greenroom_color;

vec4 source(vec2 uv) {
    return textureLod(sampler2D(greenroom_source, greenroom_sampler), uv, 0.0);
}

vec4 picture(vec2 uv) {
    return textureLod(sampler2D(greenroom_picture, greenroom_sampler), uv, 0.0);
}
