// After the idea of FXAA: find the edge through a pixel, follow it to its nearer end, and blend
// across it by as much as a straight line from there would cover.

// Alpha counts, so that a dark shape on a transparent ground has an edge.
float tone(vec2 uv) {
    return dot(picture(uv), vec4(0.3, 0.59, 0.11, 0.5));
}

// How many pixels on the edge ends, and how the tone has changed there.
vec2 follow(vec2 from, vec2 along, float level, float tolerance) {
    vec2 end = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        end.x += float(i) + 1.0;
        end.y = tone(from + along * end.x) - level;
        if (abs(end.y) > tolerance) break;
    }
    return end;
}

vec4 effect(vec2 uv) {
    vec2 pixel = 1.0 / resolution;
    float here = tone(uv);
    vec2 before = vec2(tone(uv - vec2(pixel.x, 0.0)), tone(uv - vec2(0.0, pixel.y))) - here;
    vec2 after = vec2(tone(uv + vec2(pixel.x, 0.0)), tone(uv + vec2(0.0, pixel.y))) - here;
    vec2 contrast = max(abs(before), abs(after));
    if (max(contrast.x, contrast.y) < 0.06) return picture(uv);

    // At the corner of a step both axes show contrast; the wider neighbourhood tells them apart.
    float rising = tone(uv + pixel * 0.5) - tone(uv - pixel * 0.5);
    float falling = tone(uv + pixel * vec2(0.5, -0.5)) - tone(uv - pixel * vec2(0.5, -0.5));
    vec2 steepness = contrast + abs(vec2(rising + falling, rising - falling));
    vec2 axis = steepness.x > steepness.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);

    float forwards = abs(dot(after, axis)) > abs(dot(before, axis)) ? 1.0 : -1.0;
    float jump = dot(forwards > 0.0 ? after : before, axis);
    vec2 across = axis * pixel * forwards;
    vec2 along = axis.yx * pixel;

    vec2 one = follow(uv + across * 0.5, along, here + jump * 0.5, abs(jump) * 0.25);
    vec2 other = follow(uv + across * 0.5, -along, here + jump * 0.5, abs(jump) * 0.25);
    vec2 nearer = one.x < other.x ? one : other;

    // Only where the far side's tone comes in at that end does the line cut this pixel.
    float covered = 0.5 - (nearer.x - 0.5) / (one.x + other.x - 1.0);
    return picture(uv + across * (nearer.y * jump > 0.0 ? covered : 0.0));
}
