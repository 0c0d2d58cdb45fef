#define ATTRIBUTE(slot) attribute
#define VARYING(slot) varying
uniform vec4 clip_from_world[4];
uniform vec4 uv_rows[10];
