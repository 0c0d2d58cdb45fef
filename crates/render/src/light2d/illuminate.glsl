uniform vec3 ambient;

vec4 effect(vec2 uv) {
    return vec4(source(uv).rgb + ambient * 0.5, 1.0);
}
