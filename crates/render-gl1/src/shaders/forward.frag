void main() {
    vec4 color = forward_color();
#if defined(PACKED) && defined(MULTIPLY)
    // Packed light goes by about the square root, and white must change nothing.
    color.rgb = sqrt(color.rgb * color.a);
#elif defined(PACKED)
    color = pack_light(color);
#endif
    gl_FragColor = color;
}
