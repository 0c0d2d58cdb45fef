#define texture texture2D
uniform vec4 greenroom_values[8];
uniform sampler2D greenroom_texture0;
uniform sampler2D greenroom_texture1;
uniform sampler2D greenroom_texture2;
uniform sampler2D greenroom_texture3;
// What turns a row, as the device counts it, into one that counts from the top.
uniform vec4 greenroom_rows[1];
#define greenroom_frag_coord vec4(gl_FragCoord.x, dot(greenroom_rows[0].xy, vec2(gl_FragCoord.y, 1.0)), gl_FragCoord.zw)
