//! A model that a renderer deforms must look like the same pose deformed on the CPU.

use std::{path::Path, sync::Arc};

use glam::{Affine3A, UVec2, Vec2, Vec3, vec2, vec3};
use greenroom_canvas::Canvas;
use greenroom_media::{Bounds, Camera, Color, Light, LocalPose, Model3d, Projection};
use miette::{Result, ensure};

use crate::{cases::Case, compare::Comparison, painter::Painter};

const SIZE: UVec2 = UVec2::splat(256);

/// How far through an animation it is drawn. A model with many is drawn at the first only.
const MOMENTS: [f32; 3] = [0.37, 0.62, 0.93];
const FEW_ANIMATIONS: usize = 10;

/// A GPU snaps corners to a grid of 1/256 pixel, so the last bit of a sum can move an edge across a
/// pixel's centre. Such a tie must match the reference as it is when moved by this much of a pixel.
const NUDGE: f32 = 1.0 / 128.0;

/// Of the pixels that a model covers, one in so many may be a tie.
const PIXELS_FOR_EACH_TIE: usize = 1000;

/// What the poses of one model came to, on all renderers.
#[derive(Default)]
pub(crate) struct Summary {
    pub(crate) poses: usize,
    pub(crate) worst: u8,
    pub(crate) most_ties: usize,
}

/// Compares each pose of a model on each renderer. A model that nothing moves or deforms has none.
pub(crate) fn check(
    path: &str,
    model: &Arc<Model3d>,
    painters: &mut [Painter],
    out: &Path,
) -> Result<Summary> {
    let (mut summary, mut is_seen) = (Summary::default(), false);
    for (name, pose) in poses(model) {
        let baked = Arc::new(model.baked(&pose));
        summary.poses += 1;
        for painter in painters.iter_mut() {
            let name = format!("{name}.{}", painter.name());
            let comparison = compare(painter, model, &pose, &baked)?;
            let Comparison { wrong, worst, ties, covered, .. } = comparison;
            ensure!(
                matches(&comparison),
                "in the pose {name}, {wrong} pixels are off by up to {worst}, and {ties} of \
                 {covered} are ties (see {})",
                comparison.save(out, &format!("{path}.{name}"))?.display()
            );
            is_seen |= covered > 0;
            (summary.worst, summary.most_ties) =
                (summary.worst.max(worst), summary.most_ties.max(ties));
        }
    }
    ensure!(is_seen || summary.poses == 0 || model.bounds().is_empty(), "no pose covers a pixel");
    Ok(summary)
}

pub(crate) fn matches(comparison: &Comparison) -> bool {
    comparison.wrong == 0 && comparison.ties * PIXELS_FOR_EACH_TIE <= comparison.covered
}

pub(crate) fn compare(
    painter: &mut Painter,
    model: &Arc<Model3d>,
    pose: &LocalPose,
    baked: &Arc<Model3d>,
) -> Result<Comparison> {
    let (model, pose, bounds) = (model.clone(), pose.clone(), baked.bounds());
    let reference = |painter: &mut Painter, nudge| {
        painter.draw(SIZE, |canvas| {
            set_scene(canvas, bounds, nudge);
            canvas.model(baked, Affine3A::IDENTITY);
        })
    };
    let expected = reference(painter, Vec2::ZERO)?.into();
    let mut case = Case::new("pose", SIZE.as_vec2(), expected, move |canvas| {
        set_scene(canvas, bounds, Vec2::ZERO);
        canvas.posed_model(&model, Affine3A::IDENTITY, &pose);
    });
    let comparison = Comparison::new(painter.paint(&case)?, &case)?;
    if comparison.wrong == 0 {
        return Ok(comparison);
    }
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        case.alternatives.push(reference(painter, vec2(x, y) * NUDGE)?);
    }
    Comparison::new(painter.paint(&case)?, &case)
}

/// Each pose to draw, named by the number of its animation and its time.
fn poses(model: &Model3d) -> Vec<(String, LocalPose)> {
    let mut primitives = model.drawn_nodes().flat_map(|(_, node)| node.primitives.iter());
    let is_deformed = primitives.any(|it| it.mesh.is_deformable());
    let mut poses = Vec::from_iter(is_deformed.then(|| ("rest".into(), model.rest_pose().clone())));
    let moments = if model.animations().len() <= FEW_ANIMATIONS { &MOMENTS } else { &MOMENTS[..1] };
    for (number, animation) in model.animations().iter().enumerate() {
        for time in moments.iter().map(|part| part * animation.duration()) {
            let mut pose = model.rest_pose().clone();
            pose.sample(animation, time);
            poses.push((format!("{number}-at-{time:.2}"), pose));
        }
    }
    poses
}

/// `nudge` moves the camera sideways, in pixels.
fn set_scene(canvas: &mut Canvas, bounds: Bounds, nudge: Vec2) {
    let has_size = bounds.radius().is_normal();
    let (center, radius) =
        if has_size { (bounds.center(), bounds.radius()) } else { (Vec3::ZERO, 1.0) };
    let mut camera = Camera::looking_at(center + vec3(1.2, 0.9, 2.4) * radius, center);
    let fov_y = 0.73;
    camera.projection = Projection::Perspective { fov_y, near: radius, far: radius * 5.0 };
    let pixel = camera.position().distance(center) * 2.0 * (fov_y / 2.0).tan() / SIZE.y as f32;
    camera.transform *= Affine3A::from_translation(nudge.extend(0.0) * pixel);
    canvas.camera(camera);
    canvas.light(Light::sun(vec3(0.3, -0.6, -0.8), Color::WHITE, 2.4));
    canvas.anti_alias(false);
    // A shadow map is fitted to the meshes' boxes, which are tighter around the baked ones.
    canvas.shadow_distance(0.0);
}
