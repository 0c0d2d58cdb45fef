use std::{path::Path, sync::Arc};

use glam::{Affine2, Affine3A, UVec2, Vec2, vec2};
use greenroom_media::{
    Color, Filter, Image, Influences, Joint, Mesh, Model3d, Node, Primitive, Skin, TileMap,
};

use super::*;
use crate::cases::Case;

const GREEN: Color = Color::rgb(0.0, 1.0, 0.0);
const RED: Color = Color::rgb(1.0, 0.0, 0.0);

fn save(file: &Path, size: [u32; 2], color: impl FnMut(UVec2) -> Color) {
    let image = Image::from_fn(size, color).unwrap();
    let bytes = image.pixels().as_flattened();
    image::save_buffer(file, bytes, size[0], size[1], image::ColorType::Rgba8).unwrap();
}

/// A map of a green tile, turned every way, whose neighbours on its sheet are red.
fn lawn(side: u32) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    save(&folder.path().join("sheet.png"), [21, 21], |at| {
        if at / 7 == UVec2::ONE { GREEN } else { RED }
    });
    let cells: Vec<_> = (0..side * side).map(|at| (5 | (at % 8) << 29).to_string()).collect();
    let size = format!(r#"width="{side}" height="{side}""#);
    let map = format!(
        r#"<map {size} tilewidth="7" tileheight="7">
         <tileset firstgid="1" tilewidth="7" tileheight="7"><image source="sheet.png"/></tileset>
         <layer {size}><data encoding="csv">{}</data></layer>
         <objectgroup><object type="pond" width="4" height="4"/></objectgroup>
        </map>"#,
        cells.join(",")
    );
    std::fs::write(folder.path().join("lawn.tmx"), map).unwrap();
    folder
}

#[test]
fn one_wrong_pixel_fails_unless_it_is_under_an_outline() {
    let folder = lawn(3);
    let options = Options { dir: folder.path().into(), out: folder.path().join("out") };
    let outcome = |wrong| {
        let reference = folder.path().join("lawn.expected.png");
        save(&reference, [21, 21], |at| if at == UVec2::splat(wrong) { RED } else { GREEN });
        run(&options).map_err(|error| error.to_string())
    };
    assert_eq!(outcome(2), Ok(()));
    assert_eq!(outcome(9), Err("1 of 3 files failed".to_owned()));
    assert!(options.out.join("lawn.tmx.map.gl1.difference.png").exists());
}

#[test]
fn a_json_tileset_must_equal_its_xml_twin() {
    let folder = lawn(1);
    let xml = r#"<tileset name="a" tilewidth="7" tileheight="7"><image source="sheet.png"/>
        <tile id="0"><objectgroup><object id="1" x="1.12868"/></objectgroup></tile></tileset>"#;
    std::fs::write(folder.path().join("set.tsx"), xml).unwrap();
    let compared_at = |x: &str| {
        let json = r#"{"name": "a", "tilewidth": 7, "tileheight": 7, "image": "sheet.png",
            "tiles": [{"id": 0, "objectgroup": {"objects": [{"id": 1, "x": X}]}}]}"#;
        std::fs::write(folder.path().join("set.tsj"), json.replace('X', x)).unwrap();
        let folder = Folder::open(folder.path()).unwrap();
        let map = folder.get::<TileMap>("set.tsj").unwrap().unwrap();
        twins::compare("set.tsj", &map, &folder).map_err(|error| error.to_string())
    };
    assert_eq!(compared_at("1.12867647058824"), Ok(Some("set.tsx".into())));
    assert!(compared_at("1.2").unwrap_err().contains("differs from `set.tsx`"));
}

#[test]
fn a_file_with_no_loader_is_told_by_what_it_is_for() {
    let folder = lawn(1);
    let project = "game.tiled-project";
    std::fs::write(folder.path().join(project), "{}").unwrap();
    let folder = Folder::open(folder.path()).unwrap();
    folder.load("lawn.tmx").unwrap();
    let roles = [project, "a.b/LICENSE", "stray.bin"].map(|it| Role::of(it, &folder));
    assert_eq!(roles, [Role::Part, Role::Note, Role::Unknown]);
}

#[test]
fn tiles_neither_part_nor_bleed_at_any_zoom_or_position() {
    let folder = lawn(128);
    let map = Folder::open(folder.path()).unwrap().get::<TileMap>("lawn.tmx");
    let map = map.unwrap().unwrap();
    let lawn = Arc::new(Image::from_fn([96, 64], |_| GREEN).unwrap());
    for painter in &mut Painter::both().unwrap() {
        for step in 0..60_u8 {
            let (map, number) = (map.clone(), f32::from(step));
            // Some views put edges exactly on the centres of pixels. All look at four chunks.
            let (zoom, shift) = match step % 3 {
                0 => (0.5 + number / 12.0, Vec2::splat(0.5)),
                _ => (0.31 + number * 0.0937, vec2(0.113, 0.371) * number / 4.0),
            };
            let case = Case::new("lawn", lawn.size().as_vec2(), lawn.clone(), move |canvas| {
                let middle = vec2(48.0, 32.0) + shift;
                canvas.set_filter([Filter::Nearest, Filter::Linear][usize::from(step % 2)]);
                canvas.set_view(Affine2::from_scale_angle_translation(
                    Vec2::splat(zoom),
                    0.0,
                    middle,
                ));
                canvas.tile_map(&map, Vec2::splat(-448.0));
            });
            let worst = Comparison::new(painter.paint(&case).unwrap(), &case).unwrap().worst;
            assert_eq!(worst, 0, "{} at a zoom of {zoom}, moved by {shift}", painter.name());
        }
    }
}

#[test]
fn a_pose_matches_its_baked_twin_and_not_one_that_is_slightly_off() {
    let cube = Mesh::cube();
    let is_top = cube.vertices().iter().map(|it| u16::from(it.position.y > 0.0));
    let influences = is_top.map(|joint| Influences::new([(joint, 1.0)])).collect();
    let mesh = Arc::new(cube.with_influences(influences).unwrap());
    let joints = [0, 1].map(|node| Joint { node, inverse_bind: Affine3A::IDENTITY }).into();
    let mut node = Node::default();
    node.primitives = [Primitive { mesh, material: Arc::default() }].into();
    node.skin = Some(Skin { joints }.into());
    let model = Arc::new(Model3d::new(vec![node, Node::default()], Vec::new()));
    let leaning = |x| {
        let mut pose = model.rest_pose().clone();
        pose.transforms_mut()[1].translation.x = x;
        pose
    };
    let baked = Arc::new(model.baked(&leaning(0.5)));
    for painter in &mut Painter::both().unwrap() {
        let matches = [0.5, 0.52].map(|x| {
            poses::matches(&poses::compare(painter, &model, &leaning(x), &baked).unwrap())
        });
        assert_eq!(matches, [true, false], "on {}", painter.name());
    }
}
