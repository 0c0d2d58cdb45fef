//! A glTF model, framed and lit, which the mouse orbits.

use std::f32::consts::FRAC_PI_2;

use greenroom::{canvas::Pose, media::Projection, prelude::*};
use miette::miette;
use serde::{Deserialize, Serialize};

use super::BACKGROUND;

const FIELD_OF_VIEW: f32 = 35_f32.to_radians();
const RADIANS_A_PIXEL: f32 = 0.008;

#[derive(Clone, clap::Args)]
pub(super) struct Options {
    /// Look through the model's own camera of this number, from 0
    #[arg(long, value_name = "N")]
    camera: Option<usize>,

    /// Play the model's animation of this name
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,

    /// Leave a model's edges jagged
    #[arg(long)]
    no_anti_aliasing: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Orbit {
    model: Handle<Model3d>,
    yaw: f32,
    pitch: f32,
    /// The camera's distance, as a multiple of that at which the model just fits.
    zoom: f32,
    camera: Option<usize>,
    animation: Option<usize>,
    seconds: f32,
    is_smooth: bool,
}

impl Orbit {
    pub(super) fn new(model: Handle<Model3d>, found: &Model3d, options: Options) -> Result<Self> {
        let cameras = found.cameras().len();
        if let Some(camera) = options.camera.filter(|&camera| camera >= cameras) {
            bail!(
                code = "greenroom::cli::camera",
                help = format!("it has {cameras}, counted from 0"),
                "the model has no camera {camera}"
            );
        }
        let names: Vec<_> = found.animations().iter().map(|animation| animation.name()).collect();
        let index_of = |name: String| {
            names.iter().position(|&other| other == name).ok_or_else(|| {
                miette!(
                    code = "greenroom::cli::animation",
                    help = format!("it has: [{}]", names.join(", ")),
                    "the model has no animation `{name}`"
                )
            })
        };
        Ok(Self {
            model,
            yaw: 0.5,
            pitch: 0.35,
            zoom: 1.0,
            camera: options.camera,
            animation: options.animation.map(index_of).transpose()?,
            seconds: 0.0,
            is_smooth: !options.no_anti_aliasing,
        })
    }

    /// Looks at the middle of the model, from where the sphere around it fits the frame.
    fn orbiting_camera(&self, model: &Model3d, aspect: f32) -> Camera {
        let bounds = model.bounds();
        let (center, radius) = if bounds.radius().is_normal() {
            (bounds.center(), bounds.radius())
        } else {
            (Vec3::ZERO, 1.0)
        };
        let narrowest = ((FIELD_OF_VIEW / 2.0).tan() * aspect.min(1.0)).atan();
        let distance = self.zoom * radius / narrowest.sin();
        let turn = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch);
        Camera {
            transform: Affine3A::from_rotation_translation(
                turn,
                center + turn * Vec3::Z * distance,
            ),
            // An animation may carry the model well outside its bounds at rest.
            projection: Projection::Perspective {
                fov_y: FIELD_OF_VIEW,
                near: distance / 10.0,
                far: distance + radius * 4.0,
            },
        }
    }
}

impl Scene for Orbit {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(self.model);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (input, model) = (ctx.input(), ctx.asset(self.model)?);
        let drag =
            if input.held("click") { input.pointer_motion() * RADIANS_A_PIXEL } else { Vec2::ZERO };
        let turn = drag - input.direction() * 2.0 * ctx.dt();
        self.yaw -= turn.x;
        self.pitch = (self.pitch + turn.y).clamp(-FRAC_PI_2, FRAC_PI_2);
        self.zoom = (self.zoom * 0.9_f32.powf(input.wheel())).clamp(0.02, 20.0);

        let next = |current: Option<usize>, count| {
            Some(current.map_or(0, |index| index + 1)).filter(|&index| index < count)
        };
        if input.pressed("camera") {
            self.camera = next(self.camera, model.cameras().len());
        }
        if input.pressed("animation") {
            (self.animation, self.seconds) = (next(self.animation, model.animations().len()), 0.0);
        }
        self.seconds += ctx.dt();
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let model = ctx.asset(self.model)?;
        let own_camera = self.camera.and_then(|index| model.cameras().get(index).copied());
        let camera = own_camera
            .unwrap_or_else(|| self.orbiting_camera(model, canvas.size().x / canvas.size().y));
        let (Projection::Perspective { far, .. } | Projection::Orthographic { far, .. }) =
            camera.projection;
        canvas.background(BACKGROUND);
        canvas.camera(camera);
        canvas.shadow_distance(far);
        canvas.anti_alias(self.is_smooth);

        if model.lights().is_empty() {
            // Over the viewer's left shoulder, so that the side in view is always lit.
            let direction = camera.transform.transform_vector3(vec3(0.5, -0.6, -0.8));
            canvas.light(Light::sun(direction, Color::WHITE, 2.4));
            canvas.ambient(Ambient { sky: Vec3::splat(0.55), ground: Vec3::splat(0.2) });
        }
        match self.animation.and_then(|index| model.animations().get(index)) {
            Some(animation) => canvas.posed_model(
                model,
                Affine3A::IDENTITY,
                Pose::looping(animation.name(), self.seconds),
            ),
            None => canvas.model(model, Affine3A::IDENTITY),
        }
        Ok(())
    }
}
