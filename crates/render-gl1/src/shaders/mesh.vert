void main() {
    mat4 to_clip = mat4(clip_from_world[0], clip_from_world[1], clip_from_world[2], clip_from_world[3]);
    gl_Position = to_clip * place(instance[0], instance[1], instance[2], instance[3]);
    gl_PointSize = 1.0;
}
