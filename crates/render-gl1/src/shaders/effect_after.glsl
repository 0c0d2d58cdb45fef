void main() {
    resolution = greenroom_pass[0].xy;
    vec4 color = effect(greenroom_uv);
    color = clamp(color, vec4(0.0), vec4(vec3(60000.0), 1.0));
#ifdef PACKED
    if (greenroom_pass[0].w > 0.5) color = pack_light(color);
#endif
    gl_FragColor = color;
}
