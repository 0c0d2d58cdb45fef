// Blurs the last pass along one direction, at an eighth of the size.
// Flags: the step between samples, in this pass's pixels, across and down.
#pragma aside 8

vec4 effect(vec2 uv) {
    vec2 stride = vec2(flags[0].x, flags[1].x) / resolution;
    vec4 sum = vec4(0.0);
    for (int i = -8; i <= 8; i++) {
        // A narrow bell on a wide one: a bright core with a long, faint skirt.
        float squared = float(i * i);
        sum += source(uv + stride * float(i)) * (exp(-squared / 4.0) + 0.35 * exp(-squared / 20.0));
    }
    return sum / sum.a;
}
