#define VARYING(slot) varying
uniform vec4 scene[5];
uniform vec4 material[3];
#ifdef LAYERED
uniform vec4 layers[LAYERED];
#endif
#ifdef LAYER_MAPS
uniform vec4 map_rows[LAYER_MAPS];
#endif

#define DATA(map, uv) texture2D(map, uv)
#ifdef SRGB_TEXTURES
#define COLOR(map, uv) texture2D(map, uv)
#else
#define COLOR(map, uv) decoded(texture2D(map, uv))
vec4 decoded(vec4 color) {
    return vec4(linear_from_srgb(color.rgb), color.a);
}
#endif

