use std::sync::Arc;

use glam::{Vec2, vec2};
use greenroom_canvas::Sprite;
use greenroom_media::{Color, FlatVertex, Image, MeshError, Rect, Triangles};

use crate::{
    reference::{BLUE, RED, over},
    rig::{SIZE, image, pixel, rigs, uv},
};

const QUAD: [u16; 6] = [0, 1, 2, 1, 2, 3];

/// The corners of the whole target, each with the tint for its place from (0, 0) to (1, 1).
fn corners(tint: impl Fn(Vec2) -> Color) -> Vec<FlatVertex> {
    let corner = |uv| {
        let (position, tint) = (uv * SIZE.as_vec2(), tint(uv).premultiplied().to_bytes());
        FlatVertex { position, uv, tint }
    };
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(corner).into()
}

#[test]
fn triangles_of_either_winding_are_textured_shaded_and_clipped_over_the_sprites() {
    let sheet = image(SIZE.into(), |at| Color::rgb(uv(at).x, uv(at).y, 1.0));
    let (ground, white) = (Arc::new(Image::solid(BLUE)), Arc::new(Image::solid(Color::WHITE)));
    let fade = |uv: Vec2| RED.with_alpha(uv.x);
    let clips = [Rect::new(vec2(3.0, 7.0), vec2(40.0, 21.0)), Rect::new(Vec2::Y * 20.0, Vec2::MAX)];
    let mesh = |image: &Arc<Image>, vertices, clip| {
        let mut mesh = Triangles::new(image.clone(), vertices, QUAD.into()).unwrap();
        mesh.clip = Some(clip);
        mesh
    };
    for mut rig in rigs() {
        rig.record(|canvas| canvas.sprite(&ground, Sprite::at(Vec2::ZERO).size(SIZE.as_vec2())));
        rig.list.triangles = vec![
            mesh(&sheet, corners(|_| Color::WHITE), clips[0]),
            mesh(&white, corners(|_| Color::BLACK), Rect::EMPTY),
            Triangles::new(white.clone(), vec![], vec![]).unwrap(),
            mesh(&white, corners(fade), clips[1]),
        ];
        let picture = rig.capture();
        rig.check("triangles", &picture, 2, |at| {
            let below = if clips[0].contains(at.as_vec2()) { pixel(&sheet, at) } else { BLUE };
            if clips[1].contains(at.as_vec2()) { over(fade(uv(at)), below) } else { below }
        });
    }
}

#[test]
fn an_index_that_a_device_could_not_follow_is_refused() {
    let mesh = |indices| Triangles::new(Image::solid(RED).into(), corners(|_| RED), indices);
    assert!(matches!(mesh(vec![0, 1, 4]), Err(MeshError::Index { index: 4, vertices: 4 })));
    assert!(matches!(mesh(vec![0, 1]), Err(MeshError::Count { .. })));
}
