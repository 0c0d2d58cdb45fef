use std::{collections::BTreeMap, f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Affine3A, Quat, Vec3, Vec4, vec3};
use greenroom_canvas::{AssetData, Canvas, CanvasCache, DrawError, Handle, ModelInstance, Pose};
use greenroom_media::{
    Animation, Bounds, Channel, Color, DrawList, Influences, Interpolation, Joint, Keyframes,
    Light, LightKind, LocalPose, Material, Mesh, Model3d, MorphTarget, Motion, Name, Node,
    Placement, Primitive, Skin,
};
use miette::Diagnostic;

use crate::VIEW;

const ROBOT: Handle<Model3d> = Handle::new("robot.glb");
const CLIP: Handle<Model3d> = Handle::new("clip.glb");
const BIRD: Handle<Model3d> = Handle::new("bird.glb");
const HERE: Affine3A = Affine3A::IDENTITY;

fn node(name: &str, children: Vec<Node>) -> Node {
    let mut node = Node::default();
    (node.name, node.children) = (name.into(), children);
    node
}

/// Lifts a node by two units in two seconds.
fn rise(node: usize) -> Vec<Animation> {
    let keys =
        Keyframes::new(Interpolation::Linear, vec![0.0, 2.0], vec![Vec3::ZERO, Vec3::Y * 2.0]);
    vec![Animation::new("rise", vec![Channel { node, motion: Motion::Translation(keys.unwrap()) }])]
}

/// `root`, on its side, holds `rig:hips`, which holds a rigid, lit `lamp` that lies at X = 1 in the
/// model. The cubes `body` and `coat` are skinned to the hips, and `swell` moves the coat along Z.
fn robot() -> Model3d {
    let part = |name, mesh: Mesh| {
        let mut part = node(name, Vec::new());
        part.primitives = [Primitive { mesh: mesh.into(), material: Arc::default() }].into();
        part
    };
    let count = Mesh::cube().vertices().len();
    let bound = Mesh::cube().with_influences(vec![Influences::new([(0, 1.0)]); count]).unwrap();
    let swell = MorphTarget { positions: vec![Vec3::Z; count], ..MorphTarget::default() };
    let mut coat = part("coat", bound.clone().with_morph_targets(vec![swell]).unwrap());
    let (mut body, mut lamp) = (part("body", bound), part("lamp", Mesh::cube()));
    let skin = Arc::new(Skin { joints: vec![Joint { node: 1, inverse_bind: HERE }] });
    (body.skin, coat.skin) = (Some(skin.clone()), Some(skin));
    coat.morph_names = ["swell".to_owned()].into();
    lamp.placement = Placement::Parts(Vec3::ONE, Quat::IDENTITY, Vec3::X);
    lamp.light = Some(Light::point(Vec3::ZERO, 5.0, Color::WHITE, 1.0));
    let mut root = node("root", vec![node("rig:hips", vec![lamp])]);
    root.placement = Placement::Parts(Vec3::ONE, Quat::from_rotation_x(FRAC_PI_2), Vec3::ZERO);
    Model3d::new(vec![root, body, coat], rise(0))
}

fn assets() -> BTreeMap<Name, AssetData> {
    let clip = |joint| Model3d::new(vec![node(joint, Vec::new())], rise(0));
    let models = [(ROBOT, robot()), (CLIP, clip("other:hips")), (BIRD, clip("wing"))];
    models.into_iter().map(|(handle, model)| (handle.name(), AssetData::new(model))).collect()
}

fn record(draw: impl FnOnce(&mut Canvas)) -> (DrawList, Result<(), DrawError>) {
    let (mut list, assets) = (DrawList::default(), assets());
    let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.0);
    canvas.camera(greenroom_media::Camera::looking_at(Vec3::Z * 30.0, Vec3::ZERO));
    draw(&mut canvas);
    let result = canvas.finish();
    (list, result)
}

fn changed(
    pose: Pose,
    change: impl FnOnce(&mut ModelInstance),
) -> (DrawList, Result<(), DrawError>) {
    record(|canvas| {
        let mut robot = canvas.model_instance(ROBOT, HERE, pose);
        change(&mut robot);
        canvas.draw_instance(&robot);
    })
}

/// The middle, tint and material of the lamp, the body and the coat, where they are drawn.
fn parts(list: &DrawList) -> [Option<(Vec3, Vec4, Arc<Material>)>; 3] {
    let (world, mut parts) = (&list.world, [None, None, None]);
    for batch in &world.batches {
        let (index, mesh) = (batch.instances.start, &batch.mesh);
        let ((joints, weights), instance) =
            (world.deformation_of(index), world.instances[index as usize]);
        let middle =
            mesh.deformed(joints, weights).bounds().transformed(instance.transform).center();
        parts[mesh.joint_count() + mesh.morph_targets().len()] =
            Some(((middle * 1e3).round() / 1e3, instance.tint, batch.material.clone()));
    }
    parts
}

fn places(list: &DrawList) -> [Option<Vec3>; 3] {
    parts(list).map(|part| Some(part?.0))
}

#[test]
fn skins_rigid_meshes_and_lights_follow_an_animation() {
    for (pose, y) in [(Pose::looping("rise", 2.5), 0.5), (Pose::once("rise", 2.5), 2.0)] {
        let at = Affine3A::from_translation(Vec3::X);
        let (list, result) = record(|canvas| canvas.posed_model(ROBOT, at, pose));
        result.unwrap();
        assert_eq!(places(&list), [2.0, 1.0, 1.0].map(|x| Some(vec3(x, y, 0.0))));
        let position = vec3(2.0, y, 0.0);
        assert_eq!(list.world.lights[0].kind, LightKind::Point { position, range: 5.0 });
        assert_eq!(list.world.joints.len(), 1, "two meshes share one skin");
    }
}

#[test]
fn a_clip_of_another_file_moves_the_joint_of_the_same_name() {
    let (list, result) = changed(Pose::once("rise", 1.0).from_file(CLIP), |_| {});
    result.unwrap();
    assert_eq!(places(&list)[1], Some(Vec3::Z));
}

#[test]
fn parts_are_changed_for_one_instance_only() {
    let (gold, half) = (Arc::new(Material::new(Color::hex(0xFFD700))), Color::rgb(0.5, 0.5, 0.5));
    let (list, result) = changed(Pose::REST, |robot| {
        robot.hide("hips").hide("body").show("body").tint(half).tint_part("coat", half);
        robot.material("coat", &gold).morph("swell", 2.0);
    });
    result.unwrap();
    let [None, Some(body), Some(coat)] = parts(&list) else { panic!("{:?}", places(&list)) };
    assert!(list.world.lights.is_empty());
    assert_eq!((body.1, coat.1), (half.to_linear(), half.to_linear() * half.to_linear()));
    assert!(Arc::ptr_eq(&coat.2, &gold) && !Arc::ptr_eq(&body.2, &gold));
    assert_eq!(coat.0, Vec3::Y * -2.0);

    let next = parts(&changed(Pose::REST, |_| {}).0).map(|part| part.map(|it| (it.0, it.1)));
    assert_eq!(next, [Vec3::X, Vec3::ZERO, Vec3::ZERO].map(|at| Some((at, Vec4::ONE))));
}

#[test]
fn a_joint_turns_in_the_models_axes_and_is_found_where_it_is_drawn() {
    let (assets, at) = (assets(), Affine3A::from_scale(Vec3::splat(2.0)));
    let mut robot = ModelInstance::new(&assets, ROBOT, at, Pose::once("rise", 1.0));
    robot.turn("hips", Quat::from_rotation_y(FRAC_PI_2)).check().unwrap();
    let expected = vec3(0.0, 2.0, -2.0);
    assert!(robot.joint("lamp").unwrap().translation.abs_diff_eq(expected.into(), 1e-5));
    assert_eq!(places(&record(|canvas| canvas.draw_instance(&robot)).0)[0], Some(expected));
}

#[test]
fn joints_that_mirror_a_skin_turn_its_winding_round() {
    let mut pose = robot().rest_pose().clone();
    (pose.transforms_mut()[0].scale.y, pose.transforms_mut()[0].translation) = (-1.0, Vec3::X);
    let (list, _) = record(|canvas| canvas.posed_model(ROBOT, HERE, &pose));
    assert!(list.world.batches.iter().all(|batch| batch.mirrored));
    assert_eq!(places(&list), [2.0, 1.0, 1.0].map(|x| Some(Vec3::X * x)));
}

#[test]
fn a_node_with_copies_is_drawn_at_each_and_not_at_itself() {
    let mut lamp = robot().node(2).unwrap().clone();
    lamp.copies = Some([2.0, 4.0].map(|y| Affine3A::from_translation(Vec3::Y * y)).into());
    let model = Arc::new(Model3d::new(vec![lamp], Vec::new()));
    let (list, _) = record(|canvas| canvas.model(&model, HERE));
    let drawn =
        Bounds::around(list.world.instances.iter().map(|it| it.transform.translation.into()));
    assert_eq!(drawn, Bounds { min: vec3(1.0, 2.0, 0.0), max: vec3(1.0, 4.0, 0.0) });
    assert_eq!(model.bounds().center(), drawn.center());
}

#[test]
fn what_a_model_lacks_is_reported_and_the_model_is_drawn_without_it() {
    let check = |(list, result): (DrawList, Result<(), DrawError>), says: &str| {
        let error = result.unwrap_err();
        let text =
            format!("{}; {}", greenroom_abstractions::describe(&error), error.help().unwrap());
        assert!(text.contains(says), "{text}");
        assert_eq!(places(&list), [Vec3::X, Vec3::ZERO, Vec3::ZERO].map(Some));
    };
    let rise = Pose::once("rise", 1.0);
    check(changed(Pose::once("fall", 1.0), |_| {}), "no animation `fall`; it has `rise`");
    check(changed(rise.from_file(BIRD), |_| {}), "the model lacks `wing`");
    check(changed(rise.from_file(Handle::new("gone.glb")), |_| {}), "`gone.glb`");
    check(changed(Pose::REST, |it| _ = it.hide("Cot")), "no node `Cot`; it has `coat`");
    check(changed(Pose::REST, |it| _ = it.turn("hip", Quat::IDENTITY)), "it has `rig:hips`");
    check(changed(Pose::REST, |it| _ = it.turn("hips", Quat::NAN)), "not a number");
    check(changed(Pose::REST, |it| _ = it.morph("0", 1.0)), "no morph target `0`; it has `swell`");
    check(record(|canvas| canvas.posed_model(ROBOT, HERE, LocalPose::default())), "0 nodes");
}

#[test]
fn a_crowd_allocates_nothing_once_it_is_warm() {
    let (mut list, assets, cache) = (DrawList::default(), assets(), CanvasCache::default());
    let gold = Arc::default();
    let mut frame = || {
        let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.0).with_cache(&cache);
        for time in (0..20_u8).map(f32::from) {
            let pose = Pose::looping("rise", time / 7.0);
            let mut robot = canvas.model_instance(ROBOT, HERE, pose.from_file(CLIP));
            robot.material("coat", &gold).turn("hips", Quat::IDENTITY).morph("swell", time);
            canvas.posed_model(ROBOT, robot.joint("lamp").unwrap(), pose);
            canvas.draw_instance(&robot);
        }
        canvas.finish().unwrap();
    };
    (0..3).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}
