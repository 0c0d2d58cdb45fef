use glam::{Vec2, Vec3, Vec4};
use greenroom_formats::ObjLoader;
use greenroom_media::{AlphaMode, Material, Primitive, Wrap};

use crate::{
    files::{Files, from_windows},
    obj::CORNERS,
};

pub(crate) const WALL: &str = "newmtl wall
Kd 0 0 0
Ns 250
map_Kd -o 0.5 0.25 -s 2 4 1 -clamp on old bricks.png
map_d old bricks.png
map_Bump -bm 0.5 maps\\bumps.png
newmtl unused
map_Kd unused.png
";

pub(crate) fn files() -> Files {
    Files::default().image("old bricks.png", [2, 2]).image("maps/bumps.png", [64, 1])
}

fn model(library: &str, material: &str) -> String {
    format!("mtllib {library}\n{CORNERS}vt 0 0\nvt 1 0\nvt 1 1\nusemtl {material}\nf 1/1 2/2 3/3")
}

fn primitive(files: &mut Files, library: &str, material: &str) -> Primitive {
    files.load(ObjLoader, model(library, material)).unwrap().roots()[0].primitives[0].clone()
}

fn material(lines: &str) -> (Material, Vec<String>) {
    let mut files = files().text("a.mtl", format!("newmtl Material #25\n{lines}"));
    (Material::clone(&primitive(&mut files, "a.mtl", "Material #25").material), files.warnings)
}

#[test]
fn colours_and_finish_are_read() {
    let (glass, _) = material("Kd 1 0.5 0.25\nKe 2\nTr 1\nd 0.5\nNs 250\nillum 4");
    assert_eq!(
        (glass.base_color, glass.alpha_mode),
        (Vec4::new(1.0, 0.5, 0.25, 0.5), AlphaMode::Blend)
    );
    assert_eq!((glass.emissive, glass.roughness), (Vec3::splat(2.0), 0.5));
    let opacities = ["Tr 1.000000", "Tr 0.25"].map(|line| material(line).0.base_color.w);
    assert_eq!(opacities, [1.0, 0.75]);
    let (steel, _) = material("pr 0.25\nPm 1\nNs 250\nTr 0");
    assert_eq!((steel.roughness, steel.metallic, steel.alpha_mode), (0.25, 1.0, AlphaMode::Opaque));
}

#[test]
fn textures_are_shared_and_asked_for_together() {
    let mut files = files().text("my wall.mtl", from_windows(WALL));
    let Primitive { mesh, material } = primitive(&mut files, "my wall.mtl", "wall");
    assert_eq!(Vec::from_iter(&files.dependencies), ["maps/bumps.png", "old bricks.png"]);
    assert_eq!((files.waits, files.warnings), (2, vec![]));
    assert_eq!((material.base_color, material.alpha_mode), (Vec4::ONE, AlphaMode::Blend));

    // The corner at (1, 1) moves to (2.5, 4.25) in OBJ's coordinates.
    let (texture, corner) = (material.base_color_texture.as_ref().unwrap(), mesh.vertices()[2]);
    assert_eq!(texture.transform.transform_point2(corner.uv[0]), Vec2::new(2.5, 1.0 - 4.25));
    assert_eq!(texture.sampler.wrap, [Wrap::Clamp; 2]);
    assert!(material.normal_texture.is_some());
    assert_eq!((material.normal_scale, corner.tangent), (0.5, [1.0, 0.0, 0.0, 1.0]));
}

#[test]
fn a_texture_is_found_from_its_mtl_or_else_beside_it() {
    for name in ["a.png", "C:\\Users\\Ann\\a.png", "\"/home/ann/a.png\""] {
        let library = format!("newmtl a\nmap_Kd {name}");
        let mut files = files().text("b.mtl", "").text("m/a.mtl", library).image("m/a.png", [1, 1]);
        assert!(primitive(&mut files, "b.mtl m\\a.mtl", "a").material.base_color_texture.is_some());
        assert_eq!(files.warnings, [""; 0]);
    }
}

#[test]
fn what_is_missing_or_left_out_is_a_warning() {
    let mut files = files();
    assert_eq!(primitive(&mut files, "a.mtl", "a").material.base_color, Vec4::ONE);
    assert_eq!(files.warnings, ["the materials of `a.mtl` are left out: no such file"]);

    let (red, warnings) = material("Kd 1 0 0\nmap_Kd lost.png");
    assert_eq!(red.base_color, Vec4::new(1.0, 0.0, 0.0, 1.0));
    assert_eq!(warnings, ["the texture `lost.png` is left out: no such file"]);
    for (lines, warning) in [
        ("bump old bricks.png", "a bump map of heights is not supported"),
        ("map_d old bricks.png", "a `map_d` that is not the image of `map_Kd`"),
        ("map_Ks old bricks.png", "`map_Ks` is not supported"),
    ] {
        let (material, warnings) = material(lines);
        assert!(
            material.textures().iter().all(Option::is_none) && warnings[0].starts_with(warning)
        );
    }

    let mut files = Files::default().text("a.mtl", "newmtl b");
    primitive(&mut files, "a.mtl", "a");
    assert_eq!(files.warnings, ["no MTL file defines the material `a`, so it is plain white"]);
}

#[test]
fn a_broken_mtl_or_texture_is_an_error_at_its_line() {
    for (line, refusal) in [
        ("Kd 1 O 0", "[syntax] art/a.mtl:2:6: expected a number"),
        ("map_Kd broken.png", "[dependency] art/a.mtl:2:8: cannot use `broken.png`"),
    ] {
        let mut files = files().text("a.mtl", format!("newmtl a\n{line}")).text("broken.png", "");
        let found = files.refusal(ObjLoader, model("a.mtl", "a"));
        assert!(found.starts_with(refusal), "{found}");
    }
}
