//! Where a particle is at any age, and how it looks there.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};
use greenroom_media::{Color, Emitter, EmitterSettings, EmitterShape, ParticleLook};

use super::{
    Place,
    births::{Dice, Roll},
};
use crate::{Blend, turn::turn};

/// A particle at one moment.
pub(super) struct Particle {
    pub(super) position: Vec3,
    pub(super) size: f32,
    pub(super) angle: f32,
    pub(super) color: Color,
    /// Among the emitter's pictures.
    pub(super) frame: usize,
}

/// An emitter's settings, with what every particle would otherwise work out again.
pub(super) struct Flight<'a> {
    settings: &'a EmitterSettings,
    frames: f32,
    /// In 2D, the angle of the direction.
    heading: f32,
    /// In 3D, from +Y to the direction.
    aim: Quat,
    cos_spread: f32,
}

impl<'a> Flight<'a> {
    pub(super) fn new(emitter: &'a Emitter) -> Self {
        let settings = emitter.settings();
        Self {
            settings,
            frames: emitter.pictures().len() as f32,
            heading: settings.direction.truncate().to_angle(),
            aim: Quat::from_rotation_arc(Vec3::Y, settings.direction.normalize_or(Vec3::Y)),
            cos_spread: settings.spread.cos(),
        }
    }

    /// The particle with these dice, unless it has died. `place` gives where its emitter counts as.
    #[inline]
    pub(super) fn particle(
        &self,
        dice: Dice,
        age: f32,
        place: impl FnOnce() -> Place,
    ) -> Option<Particle> {
        let settings = self.settings;
        let lived = age / dice.between(settings.life, Roll::Life);
        if lived >= 1.0 {
            return None;
        }
        let (coasted, fallen) = travel(age, settings.drag);
        let speed = dice.between(settings.speed, Roll::Speed);
        let mut own = self.start(dice) + self.direction(dice) * (speed * coasted);
        if settings.swirl != 0.0 {
            let axis = if settings.is_3d { Vec3::Y } else { Vec3::Z };
            own = Quat::from_axis_angle(axis, settings.swirl * age) * own;
        }
        if settings.turbulence != 0.0 {
            own += self.wander(dice, age) * settings.turbulence;
        }
        let (Place { position, angle, turn }, fall) = (place(), settings.gravity * fallen);
        let (own, fall) = if settings.is_local { (own + fall, Vec3::ZERO) } else { (own, fall) };

        let turn = if angle == 0.0 { turn } else { Quat::from_rotation_z(angle) };
        let is_turned = turn != Quat::IDENTITY;
        let angle = angle
            + dice.between(settings.rotation, Roll::Rotation)
            + dice.between(settings.spin, Roll::Spin) * age;
        let is_animated = matches!(settings.look, ParticleLook::Frames { is_animated: true, .. });
        Some(Particle {
            position: position + fall + if is_turned { turn * own } else { own },
            size: dice.between(settings.size, Roll::Size) * sample(&settings.scale, lived),
            angle,
            color: sample(&settings.color, lived),
            frame: (self.frames * if is_animated { lived } else { dice.unit(Roll::Frame) })
                as usize,
        })
    }

    #[inline]
    fn start(&self, dice: Dice) -> Vec3 {
        let [x, y, z] = [Roll::X, Roll::Y, Roll::Z].map(|roll| dice.unit(roll));
        let flat = |radius: f32| {
            let at = turn(x * TAU) * radius;
            if self.settings.is_3d { vec3(at.x, 0.0, at.y) } else { at.extend(0.0) }
        };
        match self.settings.shape {
            EmitterShape::Box(size) => (vec3(x, y, z) - 0.5) * size,
            EmitterShape::Ring(radius) => flat(radius),
            EmitterShape::Circle(radius) => flat(radius * y.sqrt()),
            EmitterShape::Sphere(radius) => on_cap(-1.0, x, y) * radius * z.cbrt(),
            _ => Vec3::ZERO,
        }
    }

    #[inline]
    fn direction(&self, dice: Dice) -> Vec3 {
        let heading = dice.unit(Roll::Heading);
        if self.settings.is_3d {
            return self.aim * on_cap(self.cos_spread, heading, dice.unit(Roll::Tilt));
        }
        turn(self.heading + (heading * 2.0 - 1.0) * self.settings.spread).extend(0.0)
    }

    /// Slow waves that start from nothing, and stay within 1 along each axis.
    fn wander(&self, dice: Dice, age: f32) -> Vec3 {
        let phases = vec3(1.0, 17.0, 289.0) * dice.unit(Roll::Phase) * TAU;
        ((phases + vec3(3.1, 4.3, 3.7) * age).map(f32::sin) - phases.map(f32::sin)) / 2.0
    }
}

/// A unit vector within an angle of +Y, evenly spread over two numbers from 0 to 1.
fn on_cap(cos_angle: f32, around: f32, down: f32) -> Vec3 {
    let height = 1.0 - down * (1.0 - cos_angle);
    let level = turn(around * TAU) * (1.0 - height * height).max(0.0).sqrt();
    vec3(level.x, height, level.y)
}

/// How far a unit of starting speed and a unit of acceleration have carried something, against drag.
#[inline]
fn travel(age: f32, drag: f32) -> (f32, f32) {
    let lost = drag * age;
    // Near 0 the exact forms cancel, so their series stand in.
    let (coasted, fallen) = if lost < 0.1 {
        (1.0 - lost / 2.0 + lost * lost / 6.0, 0.5 - lost / 6.0 + lost * lost / 24.0)
    } else {
        let coasted = (1.0 - (-lost).exp()) / lost;
        (coasted, (1.0 - coasted) / lost)
    };
    (coasted * age, fallen * age * age)
}

/// A curve, which has at least one point, at a time from 0 to 1.
#[inline]
fn sample<T: Blend>(curve: &[(f32, T)], time: f32) -> T {
    let next = curve.iter().take_while(|point| point.0 <= time).count();
    match (curve[..next].last(), curve.get(next)) {
        (Some(&(start, from)), Some(&(end, to))) => from.blend(to, (time - start) / (end - start)),
        (last, _) => last.unwrap_or(&curve[0]).1,
    }
}
