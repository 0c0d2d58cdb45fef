//! What shaders, targets and particles record, and what they refuse.

use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};
use greenroom_canvas::{Canvas, Handle, Lamp, Particles, RenderTarget, Sprite, Stroke};
use greenroom_media::{BlendMode, Color, DrawList, Emitter, EmitterSettings, Rect, Shader};

use crate::{VIEW, drawn, image, record, sprites};

fn flash() -> Arc<Shader> {
    let text = "uniform float amount; vec4 effect(vec2 uv) { return vec4(amount); }";
    greenroom_render::shaders::parse("flash.glsl", text).unwrap().shader.into()
}

fn emitter(change: impl FnOnce(&mut EmitterSettings)) -> Arc<Emitter> {
    let mut settings = EmitterSettings::default();
    change(&mut settings);
    Emitter::new(settings).unwrap().into()
}

#[test]
fn a_bad_call_is_named_and_the_rest_of_the_frame_is_drawn() {
    const SIGN: RenderTarget = RenderTarget::new("sign", 8, 8);
    type Case = (&'static str, fn(&mut Canvas));
    let cases: [Case; 11] = [
        ("`flash.glsl` has no parameter `amout`", |it| {
            it.set_shader(&flash()).set("amout", 1.0);
        }),
        ("`amount` of `flash.glsl` is given the wrong type", |it| {
            it.effect(&flash()).set("amount", Vec2::ONE);
        }),
        ("`amount` of `flash.glsl`", |it| _ = it.effect(&flash()).set("amount", f32::NAN)),
        ("has no texture `noise`", |it| _ = it.effect(&flash()).texture("noise", &image([1, 1]))),
        ("`sign` is drawn into twice", |it| (0..2).for_each(|_| it.draw_into(SIGN, |_| {}))),
        ("`vast`", |it| it.draw_into(RenderTarget::new("vast", u32::MAX, u32::MAX), |_| {})),
        ("no room for the render target `a group`", |it| {
            (0..2000).for_each(|_| it.group(|it| it.background(Color::WHITE)));
        }),
        ("a line's point", |it| it.polyline(&[Vec2::NAN], Stroke::new(Color::WHITE, 1.0))),
        ("a lamp's numbers", |it| {
            it.lit(Color::BLACK, |_, lights| {
                lights.lamp(Lamp::point(Vec2::NAN, 1.0, Color::WHITE))
            });
        }),
        ("the place or time of", |it| it.emitter(&emitter(|_| {}), Vec2::NAN, 1.0)),
        ("may repeat", |it| {
            let area = Rect::new(Vec2::ZERO, it.size());
            it.tiled(&image([1, 1]), area, Sprite::at(Vec2::ZERO).scale(0.01));
        }),
    ];
    let (mut list, last) = (DrawList::default(), image([3, 3]));
    for (said, draw) in cases {
        let outcome = record(&mut list, |canvas| {
            draw(canvas);
            canvas.sprite(&last, Vec2::ZERO);
        });
        let error = outcome.expect_err(said).to_string();
        assert!(error.contains(said), "{error}");
        assert!(Arc::ptr_eq(&list.runs.last().unwrap().image, &last), "{said}");
    }
}

#[test]
fn a_missing_shader_does_not_leave_the_last_one_in_force() {
    let mut list = DrawList::default();
    let outcome = record(&mut list, |canvas| {
        canvas.set_shader(&flash());
        canvas.set_shader(Handle::<Shader>::new("gone.glsl"));
        canvas.sprite(&image([1, 1]), Vec2::ZERO);
    });
    assert!(outcome.is_err() && list.runs[0].shading.is_none());
}

#[test]
fn a_group_takes_only_the_room_that_it_needs() {
    for (mode, size) in [(BlendMode::Add, UVec2::splat(64)), (BlendMode::Replace, VIEW)] {
        let list = drawn(|canvas| {
            canvas.set_blend(mode);
            canvas.group(|canvas| canvas.sprite(&image([9, 9]), vec2(200.0, 90.0)));
        });
        assert_eq!(list.passes[0].target.size(), size);
        assert_eq!(
            sprites(&list)[0].origin + sprites(&list.passes[0].list)[0].origin,
            vec2(200.0, 90.0)
        );
    }
}

#[test]
fn every_play_has_the_same_number_of_particles_whenever_it_begins() {
    let puff = emitter(|it| (it.rate, it.duration) = (25.0, 0.1));
    let mut particles = Particles::default();
    for wait in 0..7 {
        particles.clear();
        (0..wait).for_each(|_| particles.advance(&puff, 0.013));
        particles.play(Vec2::ZERO);
        particles.advance(&puff, 0.2);
        assert_eq!(drawn(|canvas| canvas.particles(&puff, &particles, 1.0)).sprites.len(), 3);
    }
}

#[test]
fn only_local_particles_follow_an_emitter_that_has_stopped() {
    for (is_local, moved) in [(true, 50.0), (false, 0.0)] {
        let jet = emitter(|it| (it.rate, it.duration, it.is_local) = (10.0, 0.1, is_local));
        let mut particles = Particles::default();
        particles.play(Vec2::ZERO);
        particles.emit(Vec2::ZERO);
        particles.advance(&jet, 0.05);
        let before = drawn(|canvas| canvas.particles(&jet, &particles, 1.0)).sprites;
        particles.follow(vec2(50.0, 0.0));
        particles.advance(&jet, 0.01);
        let after = drawn(|canvas| canvas.particles(&jet, &particles, 1.0)).sprites;
        let shifts = before.iter().zip(after).map(|(old, new)| new.origin.x - old.origin.x);
        assert_eq!(Vec::from_iter(shifts), [moved; 2]);
    }
}
