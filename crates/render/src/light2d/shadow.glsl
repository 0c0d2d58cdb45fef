// Places are measured from the lamp, in units of its range. The lamp is a line that faces the pixel.
instance uniform vec4 edge;
instance uniform float radius;

// The share of the lamp between its middle and the ray through one end of the edge. In `end` and
// `other`, x runs across the way to the lamp and y along it.
float share(vec2 end, vec2 other, float far) {
    float depth = clamp(end.y, far * 1e-4, far);
    float across = depth == end.y ? end.x : mix(end.x, other.x, (depth - end.y) / (other.y - end.y));
    float place = clamp(across / depth * far / radius, -1.0, 1.0);
    return place * (3.0 - place * place) / 4.0;
}

vec4 effect(vec2 pixel) {
    float far = max(length(pixel), 1e-4);
    vec2 along = -pixel / far;
    vec2 across = vec2(-along.y, along.x);
    vec2 a = vec2(dot(edge.xy - pixel, across), dot(edge.xy - pixel, along));
    vec2 b = vec2(dot(edge.zw - pixel, across), dot(edge.zw - pixel, along));
    if (max(a.y, b.y) <= far * 1e-4 || min(a.y, b.y) >= far) return vec4(0.0);
    return vec4(abs(share(a, b, far) - share(b, a, far)));
}
