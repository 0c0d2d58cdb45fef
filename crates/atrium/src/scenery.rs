use greenroom::{canvas::Pose, prelude::*};

use crate::courtyard::Courtyard;

pub(crate) const COURTYARD: Handle<Model3d> = Handle::new("courtyard.glb");
const ARMILLARY: Handle<Model3d> = Handle::new("armillary.glb");
const SKY: Handle<Environment> = Handle::new("sky.hdr");
const FOUNTAIN: Handle<Sound> = Handle::new("sounds/fountain.wav");

/// From where the sun is in `SKY`.
const SUNLIGHT: Vec3 = vec3(0.9, -0.34, -0.25);
const POOL: Vec3 = vec3(0.0, 0.6, 0.75);
const TERRACE: Vec3 = vec3(0.0, 1.44, -8.6);
/// A lamp in the eastern gallery, where the sun hardly comes.
const LAMP: Vec3 = vec3(9.6, 3.9, 6.5);

pub(crate) fn load(setup: &mut Setup<Courtyard>) {
    setup.load(COURTYARD);
    setup.load(ARMILLARY);
    setup.load(SKY);
    setup.load(FOUNTAIN);
}

pub(crate) fn start_sounds(ctx: &mut Context) -> Result {
    ctx.loop_sound("fountain", Cue::of(FOUNTAIN).at_3d(POOL).range(3.0, 18.0).volume(0.5))
}

pub(crate) fn draw(ctx: &Context, canvas: &mut Canvas, seconds: f32) -> Result {
    canvas.sky(Sky::new(ctx.asset(SKY)?).with_intensity(0.85).with_skybox(0.0));
    canvas.fog(Fog::linear(Color::hex(0xF4C098), 22.0, 170.0));
    canvas.light(Light::sun(SUNLIGHT, Color::hex(0xFFC890), 6.5));
    canvas.shadow_distance(36.0);
    let beam = vec3(-0.3, -1.0, -0.8);
    canvas.shadowed_light(Light::spot(LAMP, beam, 10.0, 0.7, Color::hex(0xFFD8A0), 45.0));

    canvas.model(COURTYARD, Affine3A::IDENTITY);
    let rings = Pose::looping("turn", seconds);
    canvas.posed_model(ARMILLARY, Affine3A::from_translation(TERRACE), rings);
    Ok(())
}
