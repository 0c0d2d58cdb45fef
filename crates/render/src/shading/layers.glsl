// What glTF's material extensions add to a surface. Needs the maps and `vec4 layers[]`.

#ifdef LAYERED
struct Layers {
    // What a non-metal reflects head on, and at a grazing angle.
    vec3 f0;
    float f90;
    vec3 coat_normal;
    float coat;
    float coat_roughness;
    float transmission;
    // In the world's units.
    float thickness;
};

Layers layer;

void read_layers(vec3 facing, float side) {
    vec4 specular = layers[0];
    vec4 coat = layers[1];
    vec3 coat_normal = facing;
    float thickness = 0.0;
#ifdef SPECULAR_COLOR_MAP
    specular.rgb *= COLOR(specular_color_map, LAYER_UV(SPECULAR_COLOR_MAP)).rgb;
#endif
#ifdef SPECULAR_MAP
    specular.a *= DATA(specular_map, LAYER_UV(SPECULAR_MAP)).a;
#endif
#ifdef COAT_MAP
    coat.x *= DATA(coat_map, LAYER_UV(COAT_MAP)).r;
#endif
#ifdef COAT_ROUGHNESS_MAP
    coat.y *= DATA(coat_roughness_map, LAYER_UV(COAT_ROUGHNESS_MAP)).g;
#endif
#ifdef COAT_NORMAL_MAP
    coat_normal = bent(facing, DATA(coat_normal_map, LAYER_UV(COAT_NORMAL_MAP)), coat.z);
#endif
#ifdef TRANSMISSION_MAP
    coat.w *= DATA(transmission_map, LAYER_UV(TRANSMISSION_MAP)).r;
#endif
#ifdef VOLUME
    thickness = layers[2].w * v_scale;
#endif
#ifdef THICKNESS_MAP
    thickness *= DATA(thickness_map, LAYER_UV(THICKNESS_MAP)).g;
#endif
    layer = Layers(
        min(specular.rgb, vec3(1.0)) * specular.a, specular.a,
        coat_normal * side, coat.x, max(coat.y, SMOOTHEST), coat.w, thickness
    );
}
#endif

