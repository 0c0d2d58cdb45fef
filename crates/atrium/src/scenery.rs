use std::sync::Arc;

use greenroom::{
    canvas::Pose,
    math::Vec3A,
    media::{Texture, ToneMap, Wrap},
    prelude::*,
};

const COURTYARD: Handle<Model3d> = Handle::new("courtyard.glb");
const ARMILLARY: Handle<Model3d> = Handle::new("armillary.glb");
const PAVING: Handle<Image> = Handle::new("textures/paving.png");
const PAVING_NORMAL: Handle<Image> = Handle::new("textures/paving_normal.png");
const WATER: Handle<Image> = Handle::new("textures/water.png");
const SKY: Handle<Image> = Handle::new("textures/sky.png");

/// The side of a floor tile, in metres. gl1 gives each mesh only the lights that matter most to
/// it, so the floor is many small meshes.
const TILE: f32 = 1.5;
/// The pool's south-east corner.
const POOL: Vec2 = vec2(3.0, 6.0);

/// The pool's reflection is the world drawn again, upside down, and seen through the water.
pub(crate) const REFLECTION: Affine3A =
    Affine3A::from_cols(Vec3A::X, Vec3A::NEG_Y, Vec3A::Z, Vec3A::ZERO);

/// The place and its light. Renderers know a mesh or a material by its `Arc`, so each is made once.
pub(crate) struct Scenery {
    square: Arc<Mesh>,
    ball: Arc<Mesh>,
    glass: Arc<Material>,
    // These wait for their textures.
    paving: Arc<Material>,
    water: Arc<Material>,
    sky: Arc<Material>,
}

impl Default for Scenery {
    fn default() -> Self {
        let glass = Material::new(Color::hex(0x90E4FF).with_alpha(0.35)).with_finish(0.8, 0.2);
        Self {
            square: Arc::new(Mesh::plane()),
            ball: Arc::new(Mesh::sphere()),
            glass: Arc::new(glass),
            paving: Arc::default(),
            water: Arc::default(),
            sky: Arc::default(),
        }
    }
}

impl Utility for Scenery {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(COURTYARD);
        setup.load(ARMILLARY);
        for image in [PAVING, PAVING_NORMAL, WATER, SKY] {
            setup.load(image);
        }
        Ok(())
    }

    fn init(&mut self, ctx: &Context) -> Result {
        let texture = |image| ctx.asset(image).cloned().map(Texture::new);

        let mut paving = Material::default().with_texture(texture(PAVING)?).with_finish(0.0, 0.4);
        paving.normal_texture = Some(texture(PAVING_NORMAL)?);
        self.paving = Arc::new(paving);

        // The water only tints the reflection, which is lit already.
        let mut water = Material::new(Color::WHITE.with_alpha(0.4)).with_texture(texture(WATER)?);
        water.unlit = true;
        self.water = Arc::new(water);

        // The picture ends at the horizon. Mirrored below that, it is the sea and the pool's sky.
        let mut picture = texture(SKY)?;
        picture.transform = Affine2::from_scale(vec2(1.0, 2.0));
        picture.sampler.wrap[1] = Wrap::Mirror;
        let mut sky = Material::default().with_texture(picture);
        (sky.unlit, sky.double_sided) = (true, true);
        self.sky = Arc::new(sky);
        Ok(())
    }
}

impl Scenery {
    pub(crate) fn draw(&self, canvas: &mut Canvas, seconds: f32) {
        canvas.light(Light::sun(vec3(0.9, -0.42, -0.3), Color::hex(0xFFBC80), 7.0));
        canvas.ambient(Ambient::new(Color::hex(0x7894D0), Color::hex(0x806050), 0.5));
        canvas.tone_map(ToneMap::Neutral, 1.0);
        canvas.shadow_distance(36.0);

        self.draw_ground(canvas);
        for world in [Affine3A::IDENTITY, REFLECTION] {
            self.draw_buildings(canvas, world, seconds);
        }
        canvas.mesh(&self.ball, &self.sky, place(Vec3::ZERO, 240.0));
    }

    fn draw_ground(&self, canvas: &mut Canvas) {
        for (column, row) in (-5..7).flat_map(|column| (-9..9).map(move |row| (column, row))) {
            let middle = (ivec2(column, row).as_vec2() + 0.5) * TILE;
            let is_pool = middle.abs().cmplt(POOL).all();
            let material = if is_pool { &self.water } else { &self.paving };
            canvas.mesh(&self.square, material, place(vec3(middle.x, 0.0, middle.y), TILE));
        }
    }

    fn draw_buildings(&self, canvas: &mut Canvas, world: Affine3A, seconds: f32) {
        let centrepiece = world * place(Vec3::Z, 1.0);
        canvas.model(COURTYARD, world);
        canvas.posed_model(ARMILLARY, centrepiece, Pose::looping("turn", seconds));
        canvas.mesh(&self.ball, &self.glass, centrepiece * place(Vec3::Y * 2.2, 0.8));
        for corner in [POOL, -POOL, POOL * vec2(1.0, -1.0), POOL * vec2(-1.0, 1.0)] {
            canvas.mesh(
                &self.ball,
                &self.glass,
                world * place(vec3(corner.x, 0.65, corner.y), 0.5),
            );
        }
    }
}

fn place(position: Vec3, size: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(size), Quat::IDENTITY, position)
}
