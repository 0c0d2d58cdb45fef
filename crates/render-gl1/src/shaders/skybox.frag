void main() {
#ifdef PACKED
    gl_FragColor = pack_light(skybox(v_place));
#else
    gl_FragColor = skybox(v_place);
#endif
}
