uniform vec4 depth_rows[2];

// ES 2.0 has no depth textures, so depth is written as three digits in base 255.
void main() {
#if defined(SHADED)
    // It may discard.
    read_surface();
#elif defined(MASK)
    if (base_color().a < material[1].w) discard;
#endif
    vec4 at = vec4(v_position, 1.0);
    float depth = clamp(dot(depth_rows[0], at) / dot(depth_rows[1], at) * 0.5 + 0.5, 0.0, 0.9999);
    vec3 digits = fract(depth * vec3(1.0, 255.0, 65025.0));
    gl_FragColor = vec4(digits - vec3(digits.yz / 255.0, 0.0), 1.0);
}
