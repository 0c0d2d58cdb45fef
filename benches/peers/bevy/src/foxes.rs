//! Each fox is a tree of entities with a player of its own, as Bevy's glTF loader makes them.

use bevy::{
    animation::{AnimatedBy, AnimationTargetId, animated_field},
    asset::RenderAssetUsages,
    mesh::{
        Indices, PrimitiveTopology, VertexAttributeValues,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use scenes::foxes;

use crate::{Frame, world};

#[derive(Component)]
struct Fox(u32);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, herd).add_systems(Update, seek);
}

fn herd(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut binds: ResMut<Assets<SkinnedMeshInverseBindposes>>,
    mut clips: ResMut<Assets<AnimationClip>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    mut commands: Commands,
) {
    let body = (Mesh3d(meshes.add(mesh())), MeshMaterial3d(materials.add(world::material())));
    let bind = |index| Mat4::from_translation(-Vec3::from(foxes::joint(index).place));
    let inverse_bindposes = binds.add((0..foxes::JOINTS).map(bind).collect::<Vec<_>>());
    let (graph, run) = AnimationGraph::from_clip(clips.add(clip()));
    let graph = AnimationGraphHandle(graphs.add(graph));

    for index in 0..foxes::COUNT {
        let mut player = AnimationPlayer::default();
        // The frame's number sets the time, so that every engine's last picture is the same.
        player.play(run).pause();
        let place = Transform::from_translation(foxes::place(index).into());
        let fox = commands.spawn((Fox(index), player, graph.clone(), place, Visibility::Visible));
        let (fox, mut joints) = (fox.id(), Vec::new());
        for index in 0..foxes::JOINTS {
            let foxes::Joint { parent, offset, .. } = foxes::joint(index);
            let parent = ChildOf(parent.map_or(fox, |parent| joints[parent]));
            let offset = Transform::from_translation(offset.into());
            joints.push(commands.spawn((parent, offset, target(index), AnimatedBy(fox))).id());
        }
        let skin = SkinnedMesh { inverse_bindposes: inverse_bindposes.clone(), joints };
        commands.spawn((ChildOf(fox), body.clone(), skin));
    }
}

fn seek(frame: Res<Frame>, mut players: Query<(&Fox, &mut AnimationPlayer)>) {
    for (fox, mut player) in &mut players {
        for (_, playing) in player.playing_animations_mut() {
            playing.set_seek_time(foxes::time(fox.0, frame.0));
        }
    }
}

fn target(joint: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([joint.to_string()])
}

fn clip() -> AnimationClip {
    let mut clip = AnimationClip::default();
    for joint in 0..foxes::JOINTS {
        let keys = foxes::keys(joint).map(|(time, angle)| (time, Quat::from_rotation_z(angle)));
        let curve = AnimatableKeyframeCurve::new(keys).expect("the keys are valid");
        let curve = AnimatableCurve::new(animated_field!(Transform::rotation), curve);
        clip.add_curve_to_target(target(joint), curve);
    }
    clip
}

fn mesh() -> Mesh {
    let vertices = foxes::vertices();
    let (positions, normals): (Vec<_>, Vec<_>) =
        vertices.iter().map(|it| (it.position, it.normal)).unzip();
    let (joints, weights): (Vec<_>, Vec<_>) =
        vertices.iter().map(|it| (it.joints, it.weights)).unzip();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(joints),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights)
        .with_inserted_indices(Indices::U32(foxes::indices()))
}
