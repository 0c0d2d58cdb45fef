//! Cascades and spot lights, against shadows that are traced on the CPU.

use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use greenroom_canvas::Canvas;
use greenroom_media::{Camera, Color, DrawList, Light, Material, Mesh, Rect, ShadowMap};
use greenroom_render::shading::Lighting;

use crate::{
    reference::{encode, shade},
    rig::{SIZE, pixel, place, record, rigs, uv, wall},
};

const SUNWARD: Vec3 = vec3(-0.3, 1.0, -0.1);

fn sun() -> Light {
    Light::sun(-SUNWARD, Color::WHITE, 2.0)
}

fn camera() -> Camera {
    Camera::looking_at(vec3(0.0, 3.0, 0.0), vec3(0.0, 0.0, -9.0))
}

/// The middles and widths of the shadows on a plain. Two lie where cascades meet.
fn patches() -> [(Vec2, f32); 6] {
    [4.0, 7.0, 12.0, 20.0, 32.0, 56.0].map(|away| (vec2(away * 0.1, -away), away * 0.4))
}

/// A floor, and high above the view a square for each patch.
fn plain(canvas: &mut Canvas<'_>, camera: Camera, width: f32) {
    let (plane, material) = (Arc::new(Mesh::plane()), Arc::default());
    canvas.camera(camera);
    canvas.light(sun());
    canvas.mesh(&plane, &material, Affine3A::from_scale(Vec3::splat(width)));
    for (middle, side) in patches() {
        let aloft = Affine3A::from_translation(vec3(middle.x, 0.0, middle.y) + SUNWARD * 40.0);
        canvas.mesh(&plane, &material, aloft * Affine3A::from_scale(Vec3::splat(side)));
    }
}

#[test]
fn cascades_shade_a_plain_from_near_to_far_with_no_seam() {
    let (size, camera) = (UVec2::splat(128), camera());
    for mut rig in rigs() {
        rig.renderer.resize(size).unwrap();
        let picture = rig.picture(|canvas| plain(canvas, camera, 200.0));
        assert_eq!(rig.list.world.shadows.len(), 3);
        let mut shaded = [0; 6];
        rig.check("cascades", &picture, 3, |at| {
            let ray =
                camera.ray(Rect::new(Vec2::ZERO, size.as_vec2()), at.as_vec2() + 0.5).unwrap();
            let Some(point) = ray.meets_plane(Vec3::ZERO, Vec3::Y).filter(|it| it.z > -90.0) else {
                return pixel(&picture, at);
            };
            let depth = -camera.transform.inverse().transform_point3(point).z;
            let outside =
                patches().map(|(at, side)| (point.xz() - at).abs().max_element() - side / 2.0);
            // An edge may be as soft as three texels, which grow with the distance.
            if outside.iter().any(|gap| gap.abs() < depth * 0.012) {
                return pixel(&picture, at);
            }
            let patch = outside.iter().position(|&gap| gap < 0.0);
            patch.inspect(|&index| shaded[index] += 1);
            let reaching = patch.map_or(1.0, |_| ((depth - 51.0) / 9.0).clamp(0.0, 1.0));
            encode(shade(&Material::default(), point, Vec3::Y, -ray.direction, &[sun()]) * reaching)
        });
        assert!(shaded.iter().all(|&count| count > 20), "{shaded:?}");
    }
}

#[test]
fn arranging_gives_cascades_their_own_casters_and_a_small_scene_one_map() {
    let mut list = DrawList::default();
    record(&mut list, SIZE, |canvas| plain(canvas, camera(), 200.0));
    let world = &list.world;
    let widths = |map: &ShadowMap| -> Vec<f32> {
        let instances = world.casters_of(map).iter().flat_map(|batch| world.instances_of(batch));
        instances.map(|it| it.transform.matrix3.x_axis.x).collect()
    };
    let [near, middle, far] = &world.shadows[..] else { panic!("{:?}", world.shadows) };
    let [smallest, .., largest] = patches().map(|(_, side)| side);
    assert!(widths(near).contains(&smallest) && !widths(near).contains(&largest));
    assert!(widths(far).contains(&largest) && !widths(far).contains(&smallest));
    assert!(near.texel < 0.015 && near.texel * 2.0 < middle.texel);

    record(&mut list, SIZE, |canvas| plain(canvas, camera(), 16.0));
    let [only] = &list.world.shadows[..] else { panic!("{:?}", list.world.shadows) };
    assert_eq!((only.cascade, only.side), (None, ShadowMap::ATLAS_SIDE));
}

#[test]
fn arranging_keeps_each_cascade_on_its_grid_as_the_camera_turns() {
    let mut list = DrawList::default();
    let [before, after] = [0.0, 0.6].map(|turn| {
        let moved = Affine3A::from_translation(Vec3::X * turn) * Affine3A::from_rotation_y(turn);
        let camera = Camera { transform: moved * camera().transform, ..camera() };
        record(&mut list, SIZE, |canvas| plain(canvas, camera, 200.0));
        list.world.shadows.clone()
    });
    assert_eq!((before.len(), after.len()), (3, 3));
    for (before, after) in before.iter().zip(&after) {
        let texel = |map: &ShadowMap| {
            map.clip_from_world.project_point3(vec3(1.0, 0.0, -5.0)).xy() * map.side as f32 / 2.0
        };
        let moved = texel(after) - texel(before);
        assert_eq!(before.texel, after.texel);
        assert!(moved.length() > 1.0 && moved.abs_diff_eq(moved.round(), 0.01), "{moved}");
    }
}

#[test]
fn the_four_nearest_spots_cast_shadows_beside_the_sun() {
    // Each is 4 from the wall and off to the right. The first is the farthest from the camera.
    let places = [1.2, 0.0, 0.5, -0.6, -1.1].map(|y| vec3(6.0, y, 4.0));
    let colors = [0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00].map(Color::hex);
    let spots: [_; 5] = std::array::from_fn(|index| {
        Light::spot(places[index], -places[index], 20.0, 0.3, colors[index], 30.0)
    });
    let sun = Light::sun(vec3(-1.5, 0.25, -1.0), Color::WHITE, 1.0);
    // A square of side 0.5, out of view, halfway to the lights.
    let caster = vec3(3.0, 0.0, 2.0);
    let outside = |point: Vec3| (point - caster).abs().max_element() - 0.25;
    let (mesh, material) = (wall(), Arc::new(Material::default()));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.light(sun);
            spots.into_iter().for_each(|spot| canvas.shadowed_light(spot));
            canvas.mesh(&mesh, &material, Affine3A::IDENTITY);
            let small = Affine3A::from_scale(Vec3::splat(0.25));
            canvas.mesh(&mesh, &material, Affine3A::from_translation(caster) * small);
        });
        let mut shaded = [0; 6];
        rig.check("spots", &picture, 3, |at| {
            let point = place(uv(at));
            let mut gaps = places.map(|place| outside(point.midpoint(place))).to_vec();
            gaps.push(outside(point + vec3(1.5, -0.25, 1.0) * 2.0));
            if gaps[1..].iter().any(|gap| gap.abs() < 0.025) {
                return pixel(&picture, at);
            }
            let mut reaching = Vec::new();
            for (index, light) in spots.into_iter().chain([sun]).enumerate() {
                shaded[index] += u32::from(gaps[index] < 0.0);
                reaching.extend((index == 0 || gaps[index] > 0.0).then_some(light));
            }
            encode(shade(&material, point, Vec3::Z, Vec3::Z, &reaching))
        });
        assert!(shaded.iter().all(|&count| count > 20), "{shaded:?}");
    }
}

#[test]
fn arranging_gives_a_spot_of_long_range_the_casters_just_before_it() {
    let mut list = DrawList::default();
    record(&mut list, SIZE, |canvas| {
        canvas.shadowed_light(Light::spot(Vec3::Z, Vec3::NEG_Z, 1e4, 0.5, Color::WHITE, 1.0));
        canvas.mesh(&wall(), &Arc::default(), Affine3A::IDENTITY);
    });
    assert_eq!(list.world.shadows.len(), 1);
}

#[test]
fn arranging_leaves_a_spot_shining_where_its_shadow_finds_no_uniforms() {
    let mut list = DrawList::default();
    record(&mut list, SIZE, |canvas| {
        canvas.shadowed_light(Light::spot(Vec3::Z, Vec3::NEG_Z, 5.0, 0.5, Color::WHITE, 1.0));
        canvas.mesh(&wall(), &Arc::default(), Affine3A::IDENTITY);
    });
    for (room, has_shadows, lamps) in [(13, true, 0), (12, false, 1)] {
        let lighting = Lighting::new(&list.world, true, room);
        assert_eq!(lighting.kind.has_shadows(), has_shadows);
        assert_eq!(lighting.lamps(&list.world).count(), lamps);
    }
}
