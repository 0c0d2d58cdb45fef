// Needs VARYING(location). All of these fit the eight vectors that ES 2.0 promises.

#ifdef LAYER_MAPS
// Both sets of coordinates go over as they are, in the place of each map's own.
VARYING(11) vec4 v_uv_sets;
#define UV_VARYING(slot)
#else
#define UV_VARYING(slot) VARYING(slot)
#endif

VARYING(0) vec3 v_position;
VARYING(1) vec3 v_normal;
VARYING(2) vec4 v_color;
#ifdef GLOWS
VARYING(3) vec3 v_tint;
#endif
#ifdef BASE_MAP
UV_VARYING(4) vec2 v_base_uv;
#endif
#ifdef FINISH_MAP
UV_VARYING(5) vec2 v_finish_uv;
#endif
#ifdef NORMAL_MAP
UV_VARYING(6) vec2 v_normal_uv;
#endif
#ifdef TANGENTS
VARYING(7) vec4 v_tangent;
#endif
#ifdef OCCLUSION_MAP
UV_VARYING(8) vec2 v_occlusion_uv;
#endif
#ifdef EMISSIVE_MAP
UV_VARYING(9) vec2 v_emissive_uv;
#endif
#ifdef SHADED
VARYING(10) vec2 v_uv;
#endif
#ifdef VOLUME
VARYING(12) float v_scale;
#endif
