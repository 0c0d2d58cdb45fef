//! A game's own shaders: on sprites, on the screen and on meshes.

use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use greenroom_canvas::{Canvas, RenderTarget, Sprite};
use greenroom_media::{Color, Light, Material, Rect, Shader};

use crate::{
    reference::{BLUE, GREEN, RED, encode, over, shade},
    rig::{SIZE, draw_wall, ground, image, pixel, place, plain_world, rigs, unlit, uv, wall},
};

const FLASH: &str = "
    uniform vec3 color = vec3(1.0);
    instance uniform float amount;
    vec4 effect(vec2 uv) {
        vec4 own = source(uv);
        return vec4(mix(own.rgb, color * own.a, amount), own.a);
    }";

fn shader(text: &str) -> Arc<Shader> {
    greenroom_render::shaders::parse("test.glsl", text).unwrap().shader.into()
}

#[test]
fn each_sprite_has_its_own_values_in_one_draw_call_also_when_sorted() {
    let (flash, ground) = (shader(FLASH), ground());
    let row = |canvas: &mut Canvas, y: u32| {
        canvas.scoped(|canvas| {
            canvas.set_shader(&flash).set("amount", y as f32 / 63.0).set("color", GREEN);
            let sprite = Sprite::at(vec2(0.0, y as f32)).source([0, y], [64, 1]);
            canvas.sprite(&ground, sprite.tint(Color::WHITE.with_alpha(0.8)));
        });
    };
    for mut rig in rigs() {
        for is_sorted in [false, true] {
            let picture = rig.picture(|canvas| {
                canvas.background(BLUE);
                let rows = (0..64).map(|it| it * 37 % 64);
                match is_sorted {
                    true => {
                        canvas.sorted(|layers| rows.for_each(|y| row(layers.at(0, y as f32), y)))
                    }
                    false => rows.for_each(|y| row(canvas, y)),
                }
            });
            rig.check(&format!("flash, sorted: {is_sorted}"), &picture, 2, |at| {
                let flashed = over(GREEN.with_alpha(at.y as f32 / 63.0), pixel(&ground, at));
                over(flashed.with_alpha(0.8), BLUE)
            });
            assert_eq!(rig.renderer.stats().draw_calls, 1);
        }
    }
}

#[test]
fn a_shader_has_its_defaults_its_textures_and_its_sprites_own_frame() {
    const NOISE: RenderTarget = RenderTarget::new("noise", 64, 64);
    let mixer = shader(
        "#define PI 3.0
        uniform float a = 0.25; uniform vec2 b = vec2(0.5, -0.5); uniform float time;
        uniform sampler2D palette : nearest, repeat;
        uniform sampler2D drawn;
        uniform sampler2D unset;
        vec4 effect(vec2 uv) {
            float red = texture(palette, uv * 2.0).r * texture2D(unset, uv).r;
            float green = texture(drawn, vec2(0.5, uv.y)).g;
            // Past its frame, a sprite's edge goes on.
            float blue = source(uv + vec2(5.0, 0.0)).r * (a + b.x - b.y + time) * resolution.y / 20.0;
            return vec4(red, green, blue, PI / 3.0);
        }",
    );
    let (ground, palette) =
        (ground(), image([2, 2], |at| Color::rgb((at.x + 2 * at.y) as f32 / 3.0, 0.0, 0.0)));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.draw_into(NOISE, |canvas| canvas.sprite(&ground, Vec2::ZERO));
            let drawn = canvas.target(NOISE);
            canvas.set_shader(&mixer).texture("palette", &palette).texture("drawn", &drawn);
            canvas.sprite(
                &ground,
                Sprite::at(Vec2::ZERO).source([8, 8], [24, 10]).size(SIZE.as_vec2()),
            );
        });
        rig.check("textures", &picture, 1, |at| {
            let blue = pixel(&ground, [31, 0]).r * 1.25 * 0.5;
            Color::rgb(pixel(&palette, at / 16 % 2).r, uv(at).y, blue)
        });
    }
}

#[test]
fn an_effect_changes_what_is_drawn_so_far_within_the_clip() {
    const INNER: RenderTarget = RenderTarget::new("inner", 64, 64);
    let swap = shader("vec4 effect(vec2 uv) { return source(vec2(uv.x, 1.0 - uv.y)).grba; }");
    let (ground, pane) = (ground(), Rect::new(vec2(4.0, 10.0), vec2(30.0, 20.0)));
    let flash = shader(FLASH);
    let draw = |canvas: &mut Canvas| {
        canvas.sprite(&ground, Vec2::ZERO);
        canvas.clipped(pane, |canvas| _ = canvas.effect(&swap));
        canvas.effect(&flash).set("amount", 0.5).set("color", BLUE);
        canvas.effect(&flash).set("amount", 0.5).set("color", BLUE);
        canvas.rect(Rect::new(Vec2::ZERO, vec2(64.0, 2.0)), RED);
    };
    for mut rig in rigs() {
        for is_in_a_target in [false, true] {
            let picture = rig.picture(|canvas| {
                if !is_in_a_target {
                    return draw(canvas);
                }
                canvas.draw_into(INNER, draw);
                canvas.sprite(&canvas.target(INNER), Vec2::ZERO);
            });
            rig.check(&format!("effects, in a target: {is_in_a_target}"), &picture, 2, |at| {
                let own = if pane.contains(at.as_vec2()) {
                    let Color { r, g, b, .. } = pixel(&ground, uvec2(at.x, 39 - at.y));
                    Color::rgb(g, r, b)
                } else {
                    pixel(&ground, at)
                };
                if at.y < 2 { RED } else { over(BLUE.with_alpha(0.75), own) }
            });
        }
    }
}

#[test]
fn an_edit_that_does_not_compile_names_its_line_and_the_last_good_one_stays() {
    let ground = ground();
    // The edit also moves the parameters, which the old program must still find.
    let moved =
        FLASH.replace("uniform vec3", "instance uniform vec2 a; uniform vec2 b; uniform vec3");
    let broken = shader(&moved.replace("own.a);", "owm.a);").replace('\n', "\r\n"));
    let mended = shader(&moved.replace("color *", "color.bgr *"));
    for mut rig in rigs() {
        for (shader, flash, is_refused) in [
            (&broken, Color::TRANSPARENT, true),
            (&shader(FLASH), RED, false),
            (&broken, RED, true),
            (&broken, RED, true),
            (&mended, BLUE, false),
        ] {
            rig.record(|canvas| {
                canvas.set_shader(shader).set("amount", 1.0).set("color", RED);
                canvas.sprite(&ground, Vec2::ZERO);
            });
            let (picture, error) =
                if is_refused { rig.capture_refused() } else { (rig.capture(), String::new()) };
            assert!(
                !is_refused || error.starts_with("test.glsl:6: ") && error.contains("owm"),
                "{error}"
            );
            rig.check(&format!("edited to {flash:?}"), &picture, 1, |at| {
                over(flash, pixel(&ground, at))
            });
        }
    }
}

#[test]
fn a_surface_shader_changes_a_material_before_it_is_lit() {
    // Its names are also those of things in the renderers' own shaders.
    let dissolve = shader(
        "const float PI = 0.5;
        uniform vec3 color; instance uniform float glow; uniform sampler2D shape : nearest;
        struct Pair { vec3 color; float unit; };
        float unit(float x) { return x * PI; }
        void surface(inout Surface s, vec2 uv) {
            if (texture(shape, uv).r > 0.5) discard;
            Pair pair = Pair(color, unit(glow));
            s.color = pair.color;
            s.emissive += vec3(pair.unit * uv.y, 0.0, 0.0);
        }",
    );
    let holes = image([2, 2], |at| if at == UVec2::X { RED } else { BLUE });
    let (paint, sun) =
        (Color::rgb(0.3, 0.6, 0.5), Light::sun(vec3(0.3, 0.2, -1.0), Color::WHITE, 2.0));
    for mut rig in rigs() {
        for (case, material) in
            [Material::default(), unlit(RED), Material::default().with_blend(Default::default())]
                .into_iter()
                .enumerate()
        {
            let is_unlit = material.unlit;
            let picture = rig.picture(|canvas| {
                canvas.light(sun);
                canvas.shadow_distance(0.0);
                canvas.scoped(|canvas| {
                    canvas
                        .set_shader(&dissolve)
                        .set("color", paint)
                        .set("glow", 0.4)
                        .texture("shape", &holes);
                    canvas.mesh(&wall(), &material.into(), Affine3A::from_translation(Vec3::Z));
                });
                draw_wall(canvas, unlit(GREEN));
            });
            rig.check(&format!("surface {case}"), &picture, 3, |at| {
                let light = match is_unlit {
                    true => paint.to_linear().truncate(),
                    false => shade(&Material::new(paint), place(uv(at)), Vec3::Z, Vec3::Z, &[sun]),
                };
                if at / 32 == UVec2::X { GREEN } else { encode(light + Vec3::X * 0.2 * uv(at).y) }
            });
        }
    }
}

#[test]
fn a_fragments_place_counts_from_the_top_in_a_frame_and_in_a_target() {
    const INNER: RenderTarget = RenderTarget::new("inner", 64, 64);
    let flat = shader(
        "uniform vec2 resolution;
        vec4 effect(vec2 uv) { return vec4(gl_FragCoord.xy / resolution, 0.0, 1.0); }",
    );
    let deep = shader(
        "void surface(inout Surface s, vec2 uv) { s.lit = 1.0; if (gl_FragCoord.y > 9.0) discard; }",
    );
    let draw = |canvas: &mut Canvas| {
        canvas.set_shader(&deep);
        draw_wall(canvas, unlit(BLUE));
        canvas.set_shader(&flat);
        canvas.sprite(&ground(), vec2(0.0, 20.0));
    };
    for mut rig in rigs() {
        for is_in_a_target in [false, true] {
            let picture = rig.picture(|canvas| {
                if !is_in_a_target {
                    return draw(canvas);
                }
                canvas.draw_into(INNER, |canvas| {
                    plain_world(canvas);
                    draw(canvas);
                });
                canvas.sprite(&canvas.target(INNER), Vec2::ZERO);
            });
            rig.check(
                &format!("places, in a target: {is_in_a_target}"),
                &picture,
                1,
                |at| match at.y {
                    ..9 => BLUE,
                    9..20 => Color::TRANSPARENT,
                    _ => Color::rgb(uv(at).x, uv(at).y, 0.0),
                },
            );
        }
    }
}

#[test]
fn what_a_surface_shader_discards_casts_no_shadow() {
    let half = shader("void surface(inout Surface s, vec2 uv) { if (uv.y < 0.5) discard; }");
    let sun = Light::sun(vec3(-1.0, 0.0, -1.0), Color::WHITE, 3.0);
    let lit = encode(shade(&Material::default(), Vec3::ZERO, Vec3::Z, Vec3::Z, &[sun]));
    let aloft =
        Affine3A::from_translation(vec3(4.0, 0.0, 4.0)) * Affine3A::from_scale(Vec3::splat(0.5));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.light(sun);
            draw_wall(canvas, Material::default());
            canvas.set_shader(&half);
            canvas.mesh(&wall(), &Arc::default(), aloft);
        });
        let under = |at: UVec2| (16..48).contains(&at.x) && (32..48).contains(&at.y);
        rig.check("half a shadow", &picture, 2, |at| if under(at) { Color::BLACK } else { lit });
    }
}
