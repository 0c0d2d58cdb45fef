#define texture texture2D
uniform vec4 greenroom_values[8];
uniform sampler2D greenroom_texture0;
uniform sampler2D greenroom_texture1;
uniform sampler2D greenroom_texture2;
uniform sampler2D greenroom_texture3;
