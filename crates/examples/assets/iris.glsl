// A transition: the old scene is hidden at 1.
uniform float progress;

vec4 effect(vec2 uv) {
    float reach = length((uv - 0.5) * resolution) / length(resolution * 0.5);
    return reach < 1.0 - progress ? source(uv) : vec4(0.0, 0.0, 0.0, 1.0);
}
