//! Particles that leave nothing to chance, against their motion worked out in small steps.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use greenroom_canvas::Particles;
use greenroom_media::{
    BlendMode, Camera, Color, Emitter, EmitterSettings, Filter, ParticleLook, Projection, Rect,
};

use crate::{
    blending::blended,
    reference::{BLUE, GREEN, RED},
    rig::{image, rigs, unlit, wall},
};

fn run(
    settings: EmitterSettings,
    mut tick: impl FnMut(&mut Particles, f32),
) -> (Arc<Emitter>, Particles) {
    let (emitter, mut particles) = (Emitter::new(settings).unwrap(), Particles::default());
    for index in 1..=64 {
        tick(&mut particles, index as f32 / 64.0);
        particles.advance(&emitter, 1.0 / 64.0);
    }
    (emitter.into(), particles)
}

#[test]
fn a_stream_from_a_moving_emitter_flies_falls_slows_grows_and_fades() {
    for is_local in [false, true] {
        let mut settings = EmitterSettings::default();
        (settings.rate, settings.life, settings.size) = (8.0, [0.8; 2], [4.0; 2]);
        (settings.direction, settings.spread, settings.speed) =
            (vec3(0.0, -1.0, 0.0), 0.0, [90.0; 2]);
        (settings.gravity, settings.drag) = (vec3(-9.0, 70.0, 0.0), 1.5);
        settings.scale = vec![(0.0, 1.0), (1.0, 3.0)];
        settings.color = vec![(0.0, RED), (1.0, GREEN)];
        (settings.blend, settings.is_local) = (BlendMode::Add, is_local);
        let place = |time: f32| vec2(10.3 + 44.0 * time, 56.2);
        let (emitter, particles) = run(settings, |particles, time| particles.emit(place(time)));

        // It is drawn half a tick back.
        let now = 1.0 - 0.5 / 64.0;
        let expected = Vec::from_iter((2..8).map(|number| {
            let (born, age) = (number as f32 / 8.0, now - number as f32 / 8.0);
            let (mut at, mut velocity) =
                (place(if is_local { now } else { born }), vec2(0.0, -90.0));
            for _ in 0..4000 {
                velocity += (vec2(-9.0, 70.0) - 1.5 * velocity) * age / 4000.0;
                at += velocity * age / 4000.0;
            }
            let (lived, side) = (age / 0.8, Vec2::splat(4.0 + 8.0 * age / 0.8));
            (Rect::new(at - side / 2.0, side), Color::rgb(1.0 - lived, lived, 0.0))
        }));
        for mut rig in rigs() {
            let picture = rig.picture(|canvas| {
                canvas.background(BLUE);
                canvas.particles(&emitter, &particles, 0.5);
            });
            rig.check(&format!("a stream, local: {is_local}"), &picture, 2, |at| {
                let over = expected.iter().filter(|(area, _)| area.contains(at.as_vec2() + 0.5));
                over.fold(BLUE, |below, &(_, color)| blended(BlendMode::Add, color, below))
            });
        }
    }
}

#[test]
fn a_billboard_faces_the_camera_upright_and_is_hidden_by_what_is_nearer() {
    let mut settings = EmitterSettings::default();
    settings.look =
        ParticleLook::Image(image([2, 2], |at| if at.max_element() == 0 { RED } else { GREEN }));
    (settings.is_3d, settings.filter, settings.bursts) =
        (true, Some(Filter::Nearest), vec![(0.0, 1)]);
    (settings.life, settings.gravity) = ([2.0; 2], vec3(0.0, 0.5, 0.0));
    let (emitter, particles) = run(settings, |particles, time| {
        if time < 0.02 {
            particles.play(Vec3::ZERO);
        }
    });
    let projection = Projection::Orthographic { height: 2.0, near: 0.1, far: 20.0 };
    let camera = Camera { projection, ..Camera::looking_at(Vec3::X * 10.0, Vec3::ZERO) };
    let nearer = camera.transform * Affine3A::from_translation(vec3(1.25, 0.0, -5.0));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.particles(&emitter, &particles, 1.0);
            canvas.mesh(&wall(), &unlit(BLUE).into(), nearer);
            canvas.camera(camera);
        });
        rig.check("a billboard", &picture, 1, |at| match (at.x, at.y) {
            (40.., _) => BLUE,
            (16..32, 8..24) => RED,
            (16..48, 8..40) => GREEN,
            _ => Color::TRANSPARENT,
        });
    }
}
