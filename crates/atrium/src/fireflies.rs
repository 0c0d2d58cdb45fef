use std::{
    f32::consts::{FRAC_PI_2, TAU},
    sync::Arc,
};

use greenroom::{
    Random,
    math::Mat3A,
    media::{AlphaMode, Texture},
    prelude::*,
};

use crate::scenery::REFLECTION;

const HALO: Handle<Image> = Handle::new("textures/firefly.png");
const HALO_SIZE: f32 = 0.17;

const COUNT: usize = 256;
const COLORS: [u32; 7] = [0xFFA028, 0xFFC040, 0x28F0C8, 0xFF8020, 0xFFB030, 0xFFD060, 0xFF5068];

/// A swarm that circles the pool. Each firefly is a light, and a halo that shows where it is.
pub(crate) struct Fireflies {
    swarm: Vec<Firefly>,
    square: Arc<Mesh>,
    glow: Arc<Material>,
}

/// A flight, which gives a place for any time. Nothing about it changes, so it is not state.
struct Firefly {
    color: Color,
    orbit: Vec2,
    height: f32,
    speed: f32,
    phase: f32,
}

impl Default for Fireflies {
    fn default() -> Self {
        let mut random = Random::new(7);
        let swarm = (0..COUNT).map(|index| Firefly::new(index, &mut random)).collect();
        Self { swarm, square: Arc::new(Mesh::plane()), glow: Arc::default() }
    }
}

impl Utility for Fireflies {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(HALO);
        Ok(())
    }

    fn init(&mut self, ctx: &Context) -> Result {
        let halo = Texture::new(ctx.asset(HALO)?.clone());
        let mut glow = Material::new(Color::BLACK).with_texture(halo).with_glow(Color::WHITE, 5.0);
        glow.alpha_mode = AlphaMode::Blend;
        self.glow = Arc::new(glow);
        Ok(())
    }
}

impl Fireflies {
    pub(crate) fn draw(&self, canvas: &mut Canvas, camera: Camera, seconds: f32) {
        // A plane faces up. Stood on its edge and turned as the camera is, it faces the player.
        let facing = camera.transform.matrix3 * Mat3A::from_rotation_x(FRAC_PI_2) * HALO_SIZE;
        for firefly in &self.swarm {
            let position = firefly.position(seconds);
            canvas.light(Light::point(position, 0.75, firefly.color, 0.2));
            for position in [position, REFLECTION.transform_point3(position)] {
                let place = Affine3A { matrix3: facing, translation: position.into() };
                canvas.tinted_mesh(&self.square, &self.glow, place, firefly.color);
            }
        }
    }
}

impl Firefly {
    fn new(index: usize, random: &mut Random) -> Self {
        let out = random.unit();
        Self {
            color: Color::hex(COLORS[index % COLORS.len()]),
            orbit: vec2(1.6, 2.0).lerp(vec2(6.6, 8.4), out),
            height: 0.4 + 3.2 * random.unit().powi(3),
            speed: random.between(0.04, 0.12) * (1.5 - out),
            phase: random.between(0.0, TAU),
        }
    }

    fn position(&self, seconds: f32) -> Vec3 {
        let round = Vec2::from_angle(self.phase + self.speed * seconds) * self.orbit;
        let flutter = (vec3(0.7, 1.1, 0.9) * (seconds + 50.0 * self.phase)).map(f32::sin);
        vec3(round.x, self.height, round.y - 1.0) + flutter * 0.18
    }
}
