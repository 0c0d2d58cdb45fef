ATTRIBUTE(5) vec4 instance_x;
ATTRIBUTE(6) vec4 instance_y;
ATTRIBUTE(7) vec4 instance_z;
ATTRIBUTE(8) vec4 instance_tint;

void main() {
    gl_Position = clip_from_world * place(instance_x, instance_y, instance_z, instance_tint);
}
