#define ATTRIBUTE(slot) layout(location = slot) in
#define VARYING(slot) layout(location = slot) out
layout(set = 0, binding = 0) uniform GreenroomRun {
    vec4 run[3];
    vec4 greenroom_sheet[1];
};
