// Needs VARYING(location). All of these fit the eight vectors that ES 2.0 promises.

VARYING(0) vec3 v_position;
VARYING(1) vec3 v_normal;
VARYING(2) vec4 v_color;
#ifdef GLOWS
VARYING(3) vec3 v_tint;
#endif
#ifdef BASE_MAP
VARYING(4) vec2 v_base_uv;
#endif
#ifdef FINISH_MAP
VARYING(5) vec2 v_finish_uv;
#endif
#ifdef NORMAL_MAP
VARYING(6) vec2 v_normal_uv;
VARYING(7) vec4 v_tangent;
#endif
#ifdef OCCLUSION_MAP
VARYING(8) vec2 v_occlusion_uv;
#endif
#ifdef EMISSIVE_MAP
VARYING(9) vec2 v_emissive_uv;
#endif
#ifdef SHADED
VARYING(10) vec2 v_uv;
#endif
