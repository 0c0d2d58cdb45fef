use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3};
use greenroom_abstractions::RenderError;
use greenroom_media::{Color, Mesh, Texture, Topology, Vertex};

use crate::{
    reference::{BLUE, GREEN, RED},
    rig::{SIZE, image, pixel, rigs, unlit, wall},
};

#[test]
fn an_image_is_whole_however_much_of_it_was_uploaded_ahead() {
    let color =
        |UVec2 { x, y }| Color::from_bytes([x, y, x / 256 + y / 256 * 9, 255].map(|it| it as u8));
    for mut rig in rigs() {
        for (steps, is_whole) in [(0, false), (1, false), (2, false), (3, true), (4, true)] {
            let large = image([509, 301], color);
            let said = (0..steps).map(|_| rig.renderer.upload(&large).unwrap()).last();
            assert_eq!(said.unwrap_or(false), is_whole, "{}", rig.name(&format!("{steps} steps")));

            rig.renderer.resize(large.size()).unwrap();
            let picture = rig.picture(|canvas| canvas.sprite(&large, Vec2::ZERO));
            rig.check(&format!("after {steps} steps"), &picture, 0, |at| pixel(&large, at));
        }
        let too_wide = rig.renderer.upload(&image([2049, 1], color));
        assert!(matches!(too_wide, Err(RenderError::Size { .. })));
    }
}

#[test]
fn a_material_is_whole_however_much_of_it_was_uploaded_ahead() {
    // Bands that stay plain in the mipmaps, which are all that is drawn of so large an image.
    let band = |row: u32| [RED, GREEN, BLUE, Color::WHITE][row as usize];
    for mut rig in rigs() {
        for steps in [0, 1, 3, 99] {
            let texture = Texture::new(image([512, 512], |at| band(at.y / 128)));
            let material = Arc::new(unlit(Color::WHITE).with_texture(texture));
            let is_whole = (0..steps).any(|_| rig.renderer.upload_material(&material).unwrap());
            assert_eq!(is_whole, steps == 99, "{}", rig.name(&format!("{steps} steps")));

            let picture = rig.picture(|canvas| canvas.mesh(&wall(), &material, Affine3A::IDENTITY));
            rig.check(&format!("after {steps} steps"), &picture, 1, |at| band(at.y * 4 / SIZE.y));
            assert!(rig.renderer.upload_material(&material).unwrap());
        }
    }
}

#[test]
fn a_mesh_is_whole_however_much_of_it_was_uploaded_ahead() {
    // The wall's halves are the first and the last of more vertices than one draw call of gl1's takes.
    let wall = wall();
    let corners: Vec<_> = wall.indices().iter().map(|&it| wall.vertices()[it as usize]).collect();
    let filler = vec![Vertex::new(Vec3::ZERO, Vec3::Z, Vec2::ZERO); 66_000];
    let vertices = [&corners[..3], &filler, &corners[3..]].concat();
    let indices = (0..vertices.len() as u32).collect();
    let large = Mesh::new(Topology::Triangles, vertices, indices).unwrap();
    for mut rig in rigs() {
        for steps in [1, 99] {
            let mesh = Arc::new(large.clone());
            let is_whole = (0..steps).any(|_| rig.renderer.upload_mesh(&mesh).unwrap());
            assert_eq!(is_whole, steps == 99, "{}", rig.name(&format!("{steps} steps")));

            let picture = rig.picture(|it| it.mesh(&mesh, &unlit(RED).into(), Affine3A::IDENTITY));
            rig.check(&format!("a mesh after {steps} steps"), &picture, 1, |_| RED);
            assert!(rig.renderer.upload_mesh(&mesh).unwrap());
        }
    }
}

#[test]
fn an_image_that_is_made_anew_in_each_frame_shows_nothing_of_the_last() {
    for mut rig in rigs() {
        for (color, width) in [(RED, 64), (GREEN, 64), (Color::TRANSPARENT, 64), (BLUE, 65)] {
            let fresh = image([width, 64], |_| color);
            let picture = rig.picture(|canvas| canvas.sprite(&fresh, Vec2::ZERO));
            rig.check("a new image", &picture, 0, |_| color);
            assert_eq!(rig.renderer.stats().textures, 1);
        }
    }
}
