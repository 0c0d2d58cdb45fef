void main() {
#if defined(SHADED)
    // It may discard.
    read_surface();
#elif defined(MASK)
    if (base_color().a < material[1].w) discard;
#endif
}
