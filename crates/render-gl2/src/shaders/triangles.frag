layout(set = 1, binding = 0) uniform texture2D image;
layout(set = 1, binding = 1) uniform sampler image_sampler;
layout(location = 0) in vec2 v_uv;
layout(location = 1) in vec4 v_tint;
layout(location = 0) out vec4 color;

void main() {
    color = textureLod(sampler2D(image, image_sampler), v_uv, 0.0) * v_tint;
}
