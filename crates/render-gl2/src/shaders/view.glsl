layout(set = 0, binding = 0) uniform View {
    mat4 clip_from_world;
    mat4 offset_from_clip;
    vec4 origin;
    vec4 scene[5];
};
