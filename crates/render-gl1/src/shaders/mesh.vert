#ifdef INSTANCED
attribute vec4 instance_x;
attribute vec4 instance_y;
attribute vec4 instance_z;
attribute vec4 instance_tint;
#else
uniform vec4 instance[4];
#endif

#if INFLUENCES > 0
uniform vec4 palette[3 * PALETTE];
// Each number is a joint's place in the palette, plus half of its weight.
attribute vec4 influences;
#if INFLUENCES > 4
attribute vec4 more_influences;
#endif

Rows joint(float influence) {
    int row = 3 * int(influence);
    return Rows(palette[row], palette[row + 1], palette[row + 2]);
}

Rows blended_joints() {
#if INFLUENCES == 1
    return joint(influences.x);
#else
    vec4 weights = fract(influences) * 2.0;
    Rows sum = plus(weighted(joint(influences.x), weights.x), joint(influences.y), weights.y);
#if INFLUENCES > 2
    sum = plus(plus(sum, joint(influences.z), weights.z), joint(influences.w), weights.w);
#endif
#if INFLUENCES > 4
    weights = fract(more_influences) * 2.0;
    sum = plus(plus(sum, joint(more_influences.x), weights.x), joint(more_influences.y), weights.y);
    sum = plus(plus(sum, joint(more_influences.z), weights.z), joint(more_influences.w), weights.w);
#endif
    return sum;
#endif
}
#endif

void main() {
    Corner corner = Corner(position, normal, tangent.xyz);
#if INFLUENCES > 0
    corner = skinned(corner, blended_joints());
#endif
#ifdef INSTANCED
    vec4 world = place(corner, instance_x, instance_y, instance_z, instance_tint);
#else
    vec4 world = place(corner, instance[0], instance[1], instance[2], instance[3]);
#endif
    mat4 to_clip = mat4(clip_from_world[0], clip_from_world[1], clip_from_world[2], clip_from_world[3]);
    gl_Position = to_clip * world;
    gl_PointSize = 1.0;
}
