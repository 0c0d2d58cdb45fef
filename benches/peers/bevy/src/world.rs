use std::f32::consts::PI;

use bevy::{
    camera::Exposure,
    core_pipeline::prepass::{DeferredPrepass, DepthPrepass},
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    pbr::DefaultOpaqueRendererMethod,
    prelude::*,
    render::view::NoIndirectDrawing,
};
use scenes::{Scene, world};

use crate::{Frame, PLAIN, Run};

#[derive(Component)]
struct Lamp(u32);

pub fn plugin(app: &mut App) {
    app.insert_resource(GlobalAmbientLight::NONE)
        .add_systems(Startup, (camera, surfaces, lights))
        .add_systems(Update, circle);
}

fn camera(
    run: Res<Run>,
    mut method: ResMut<DefaultOpaqueRendererMethod>,
    mut clusters: ResMut<GlobalClusterSettings>,
    mut commands: Commands,
) {
    let (fov, near, far) = (world::FIELD_OF_VIEW, world::NEAR, world::FAR);
    let mut camera = commands.spawn((
        Camera3d::default(),
        PLAIN,
        Projection::from(PerspectiveProjection { fov, near, far, ..default() }),
        Transform::from_translation(world::eye(run.task.scene).into())
            .looking_at(Vec3::ZERO, Vec3::Y),
    ));
    if run.task.setting.starts_with("deferred") {
        method.set_to_deferred();
        camera.insert((DepthPrepass, DeferredPrepass));
    }
    if run.task.setting.ends_with("-direct") {
        camera.insert(NoIndirectDrawing);
    }
    // With one slice of depth, clustering on the GPU loses the lamps.
    clusters.gpu_clustering = None;
    let dimensions = if run.task.scene == Scene::Lights { uvec3(160, 90, 1) } else { UVec3::ONE };
    camera.insert(ClusterConfig::XYZ { dimensions, z_config: default(), dynamic_resizing: false });
}

pub fn material() -> StandardMaterial {
    StandardMaterial {
        base_color: Color::srgb_from_array(world::COLOR),
        perceptual_roughness: world::ROUGHNESS,
        ..default()
    }
}

fn surfaces(
    run: Res<Run>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    let material = MeshMaterial3d(materials.add(material()));
    let cube = Mesh3d(meshes.add(Cuboid::from_length(1.0)));
    for place in world::cubes(run.task.scene) {
        commands.spawn((cube.clone(), material.clone(), Transform::from_translation(place.into())));
    }
    if run.task.scene == Scene::Lights {
        let floor = Plane3d::new(Vec3::Y, Vec2::splat(world::FLOOR_SIDE / 2.0));
        commands.spawn((Mesh3d(meshes.add(floor)), material));
    }
}

/// Bevy's lights cast no shadows unless they are told to.
fn lights(run: Res<Run>, mut commands: Commands) {
    let unexposed = Exposure::default().exposure().recip();
    if run.task.scene != Scene::Lights {
        let sun = DirectionalLight { illuminance: world::SUN_INTENSITY * unexposed, ..default() };
        commands.spawn((
            sun,
            Transform::default().looking_to(Vec3::from(world::SUN_DIRECTION), Vec3::Y),
        ));
        return;
    }
    for index in 0..world::LAMPS {
        let light = PointLight {
            color: Color::srgb_from_array(world::lamp_color(index)),
            intensity: world::LAMP_INTENSITY * 4.0 * PI * unexposed,
            range: world::LAMP_RANGE,
            ..default()
        };
        commands.spawn((light, Lamp(index)));
    }
}

fn circle(frame: Res<Frame>, mut lamps: Query<(&Lamp, &mut Transform)>) {
    for (lamp, mut transform) in &mut lamps {
        transform.translation = world::lamp(lamp.0, frame.0).into();
    }
}
