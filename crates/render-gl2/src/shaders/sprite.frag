layout(set = 1, binding = 0) uniform texture2D image;
layout(set = 1, binding = 1) uniform sampler image_sampler;
layout(location = 0) in vec2 v_uv;
// The centres of the source's outermost texels. Past them, a neighbour would bleed in.
layout(location = 1) flat in vec4 v_limits;
layout(location = 2) flat in vec4 v_tint;
layout(location = 0) out vec4 color;

void main() {
    vec2 uv = min(max(v_uv, v_limits.xy), v_limits.zw);
    color = textureLod(sampler2D(image, image_sampler), uv, 0.0) * v_tint;
}
