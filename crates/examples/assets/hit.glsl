// Each sprite has its own of these, from 0 to 1.
instance uniform float flash;
instance uniform float burnt;
uniform vec3 ember = vec3(1.0, 0.5, 0.1);
uniform sampler2D noise : nearest = "noise.png";

vec4 effect(vec2 uv) {
    vec4 color = source(uv);
    float left = texture(noise, uv * resolution / 64.0).r - burnt;
    vec3 charred = burnt > 0.0 && left < 0.1 ? ember * color.a : color.rgb;
    return vec4(mix(charred, vec3(color.a), flash), color.a) * step(0.0, left);
}
