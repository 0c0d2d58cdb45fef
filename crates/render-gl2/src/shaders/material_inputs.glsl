layout(set = 1, binding = 0) uniform Material {
    vec4 material[3];
    vec4 uv_rows[10];
};
layout(set = 1, binding = 1) uniform texture2D base_texture;
layout(set = 1, binding = 2) uniform sampler base_sampler;
layout(set = 1, binding = 3) uniform texture2D finish_texture;
layout(set = 1, binding = 4) uniform sampler finish_sampler;
layout(set = 1, binding = 5) uniform texture2D normal_texture;
layout(set = 1, binding = 6) uniform sampler normal_sampler;
layout(set = 1, binding = 7) uniform texture2D occlusion_texture;
layout(set = 1, binding = 8) uniform sampler occlusion_sampler;
layout(set = 1, binding = 9) uniform texture2D emissive_texture;
layout(set = 1, binding = 10) uniform sampler emissive_sampler;

#define base_map sampler2D(base_texture, base_sampler)
#define finish_map sampler2D(finish_texture, finish_sampler)
#define normal_map sampler2D(normal_texture, normal_sampler)
#define occlusion_map sampler2D(occlusion_texture, occlusion_sampler)
#define emissive_map sampler2D(emissive_texture, emissive_sampler)
#define DATA(map, uv) texture(map, uv)
#define COLOR(map, uv) texture(map, uv)
#define ATTRIBUTE(slot) layout(location = slot) in
