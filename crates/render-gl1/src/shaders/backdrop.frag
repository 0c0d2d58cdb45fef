uniform sampler2D scene_map;
varying vec2 greenroom_uv;

void main() {
    gl_FragColor = texture2D(scene_map, vec2(greenroom_uv.x, 1.0 - greenroom_uv.y));
}
