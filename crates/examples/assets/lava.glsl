// How much of the surface has melted, from 0 to 1.
uniform float molten;
uniform vec3 glow;
uniform sampler2D noise = "noise.png";

void surface(inout Surface s, vec2 uv) {
    float heat = smoothstep(0.0, 0.2, molten - texture(noise, uv * vec2(2.0, 1.0)).r);
    s.color *= 1.0 - heat;
    s.emissive += glow * heat;
}
