layout(set = 1, binding = 0) uniform Material {
    vec4 material[3];
    vec4 uv_rows[10];
    vec4 layers[4];
    vec4 map_rows[24];
};

#define DATA(map, uv) texture(map, uv)
#define COLOR(map, uv) texture(map, uv)
#define ATTRIBUTE(slot) layout(location = slot) in
