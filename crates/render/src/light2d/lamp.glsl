// The sprite's corner and size, measured from the lamp in units of its range. It shows the normals.
instance uniform vec4 area;
// A line that gives the cone's strength from a direction, and then the lamp's height.
instance uniform vec4 beam;

vec4 effect(vec2 uv) {
    vec2 away = area.xy + area.zw * uv;
    float falloff = max(1.0 - dot(away, away), 0.0);
    float cone = clamp(dot(beam.xy, away) / max(length(away), 1e-4) + beam.z, 0.0, 1.0);

    // A flat surface takes all of the light, so that a sprite with no normal map fits in.
    vec2 slope = (texture(greenroom_image, sheet_uv(uv)).rg * 255.0 - 128.0) / 127.0;
    vec3 normal = vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
    vec3 toward = normalize(vec3(-away, beam.w));
    float facing = max(1.0 + dot(normal, toward) - toward.z, 0.0);
    return tint * (falloff * falloff * cone * facing);
}
