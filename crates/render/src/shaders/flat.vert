ATTRIBUTE(0) vec4 place;
ATTRIBUTE(1) vec4 source;
ATTRIBUTE(2) vec4 tint;
ATTRIBUTE(3) vec4 instance0;
ATTRIBUTE(4) vec4 instance1;

void main() {
    greenroom_uv = place.zw;
    greenroom_source = source;
    greenroom_tint = tint * run[2];
    greenroom_instance0 = instance0;
    greenroom_instance1 = instance1;
    vec3 at = vec3(place.xy, 1.0);
    gl_Position = vec4(dot(run[0].xyz, at), dot(run[1].xyz, at), 0.0, 1.0);
}
