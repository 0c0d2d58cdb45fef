ATTRIBUTE(5) vec4 instance_x;
ATTRIBUTE(6) vec4 instance_y;
ATTRIBUTE(7) vec4 instance_z;
ATTRIBUTE(8) vec4 instance_tint;

#if INFLUENCES > 0 || DELTAS > 0
// The slot of the first joint, the slots of the weights, and the number of the first weight.
ATTRIBUTE(9) uvec4 pose;

// Slots of three texels. Each is a joint's rows, or else a morph weight and its number.
layout(set = 0, binding = 1) uniform texture2D poses;

ivec2 place_of_slot(uint slot) {
    return ivec2(uvec2(slot % uint(SLOTS) * 3u, slot / uint(SLOTS)));
}
#endif

#if INFLUENCES > 0
ATTRIBUTE(10) uvec4 joints;
ATTRIBUTE(11) vec4 weights;
#if INFLUENCES > 4
ATTRIBUTE(12) uvec4 more_joints;
ATTRIBUTE(13) vec4 more_weights;
#endif

Rows joint(uint index) {
    ivec2 at = place_of_slot(pose.x + index);
    return Rows(
        texelFetch(poses, at, 0),
        texelFetch(poses, at + ivec2(1, 0), 0),
        texelFetch(poses, at + ivec2(2, 0), 0)
    );
}

Rows blended_joints() {
    Rows sum = weighted(joint(joints.x), weights.x);
#if INFLUENCES > 1
    sum = plus(sum, joint(joints.y), weights.y);
#endif
#if INFLUENCES > 2
    sum = plus(plus(sum, joint(joints.z), weights.z), joint(joints.w), weights.w);
#endif
#if INFLUENCES > 4
    sum = plus(plus(sum, joint(more_joints.x), more_weights.x), joint(more_joints.y), more_weights.y);
    sum = plus(plus(sum, joint(more_joints.z), more_weights.z), joint(more_joints.w), more_weights.w);
#endif
    return sum;
}
#endif

#if DELTAS > 0
// Where this vertex's deltas start. They go target by target.
ATTRIBUTE(14) uint first_delta;
layout(set = 0, binding = 2) uniform texture2D deltas;

vec3 delta(uint index) {
    return texelFetch(deltas, ivec2(uvec2(index % uint(ROW), index / uint(ROW))), 0).xyz;
}

Corner morphed(Corner rest) {
    Corner corner = rest;
    for (uint slot = pose.y; slot < pose.z; slot++) {
        vec2 weight = texelFetch(poses, place_of_slot(slot), 0).xy;
        uint index = first_delta + (uint(weight.y) - pose.w) * uint(DELTAS);
        corner.at += delta(index) * weight.x;
#if DELTAS > 1
        corner.outward += delta(index + 1u) * weight.x;
#endif
#if DELTAS > 2
        corner.along += delta(index + 2u) * weight.x;
#endif
    }
    return corner;
}
#endif

void main() {
    Corner corner = Corner(position, normal, tangent.xyz);
#if DELTAS > 0
    corner = morphed(corner);
#endif
#if INFLUENCES > 0
    corner = skinned(corner, blended_joints());
#endif
    gl_Position = clip_from_world * place(corner, instance_x, instance_y, instance_z, instance_tint);
}
