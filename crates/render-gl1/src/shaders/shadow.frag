// ES 2.0 has no depth textures, so depth is written as three digits in base 255.
void main() {
#if defined(SHADED)
    // It may discard.
    read_surface();
#elif defined(MASK)
    if (base_color().a < material[1].w) discard;
#endif
    float depth = clamp(dot(scene[7], vec4(v_position, 1.0)), 0.0, 0.9999);
    vec3 digits = fract(depth * vec3(1.0, 255.0, 65025.0));
    gl_FragColor = vec4(digits - vec3(digits.yz / 255.0, 0.0), 1.0);
}
