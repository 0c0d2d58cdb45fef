VARYING(0) vec2 greenroom_uv;
VARYING(1) vec4 greenroom_source;
VARYING(2) vec4 greenroom_tint;
VARYING(3) vec4 greenroom_instance0;
VARYING(4) vec4 greenroom_instance1;
