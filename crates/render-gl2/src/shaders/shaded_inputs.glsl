// Needs SHADING, the number of this group.
layout(set = SHADING, binding = 0) uniform GreenroomValues {
    vec4 greenroom_values[8];
};
layout(set = SHADING, binding = 1) uniform texture2D greenroom_image0;
layout(set = SHADING, binding = 2) uniform sampler greenroom_sampler0;
layout(set = SHADING, binding = 3) uniform texture2D greenroom_image1;
layout(set = SHADING, binding = 4) uniform sampler greenroom_sampler1;
layout(set = SHADING, binding = 5) uniform texture2D greenroom_image2;
layout(set = SHADING, binding = 6) uniform sampler greenroom_sampler2;
layout(set = SHADING, binding = 7) uniform texture2D greenroom_image3;
layout(set = SHADING, binding = 8) uniform sampler greenroom_sampler3;

#define greenroom_texture0 sampler2D(greenroom_image0, greenroom_sampler0)
#define greenroom_texture1 sampler2D(greenroom_image1, greenroom_sampler1)
#define greenroom_texture2 sampler2D(greenroom_image2, greenroom_sampler2)
#define greenroom_texture3 sampler2D(greenroom_image3, greenroom_sampler3)
#define greenroom_frag_coord gl_FragCoord
