void main() {
#ifdef MASK
    if (base_color().a < material[1].w) discard;
#endif
}
