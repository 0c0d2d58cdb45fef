#define SHADING 2
#define VARYING(slot) layout(location = slot) in
layout(set = 0, binding = 0) uniform GreenroomRun {
    vec4 greenroom_run[3];
    vec4 greenroom_sheet[1];
};
layout(set = 1, binding = 0) uniform texture2D greenroom_sheet_image;
layout(set = 1, binding = 1) uniform sampler greenroom_sheet_sampler;
#define greenroom_image sampler2D(greenroom_sheet_image, greenroom_sheet_sampler)
#define greenroom_filled vec2(1.0)
layout(location = 0) out vec4 greenroom_color;
