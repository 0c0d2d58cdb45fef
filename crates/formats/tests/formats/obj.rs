use glam::{Vec2, Vec3};
use greenroom_formats::ObjLoader;
use greenroom_media::{Mesh, Model3d, Topology, Vertex};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use crate::{
    files::{Files, from_windows},
    obj_materials,
};

pub(crate) const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn load(text: impl AsRef<[u8]>) -> Model3d {
    let mut files = Files::default();
    let model = files.load(ObjLoader, text).unwrap();
    assert_eq!(files.warnings, [""; 0]);
    model
}

fn mesh(text: impl AsRef<[u8]>) -> Mesh {
    Mesh::clone(&load(text).roots()[0].primitives[0].mesh)
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [Vertex; 3]> {
    mesh.indices().as_chunks().0.iter().map(|it| it.map(|at| mesh.vertices()[at as usize]))
}

#[test]
fn a_face_of_two_corners_is_a_loose_edge() {
    assert_eq!(mesh(format!("{CORNERS}f 1 3\n")).topology(), Topology::Lines);
}

#[test]
fn a_quad_shares_its_vertices_and_has_v_running_down() {
    let mesh = mesh(format!("{CORNERS}vt 0 0\nvt 1 0.25\nvn 0 2 0\nf 1/1/1 2/2/1 3//1 4/1\n"));
    assert_eq!(mesh.indices(), [0, 1, 2, 0, 2, 3]);
    let [_, second, _, fourth] = mesh.vertices().try_into().unwrap();
    assert_eq!(
        (second.position, second.normal, second.uv[0]),
        (Vec3::X, Vec3::Y, Vec2::new(1.0, 0.75))
    );
    assert_eq!(fourth.normal, Vec3::Z);
}

#[test]
fn however_it_is_written_it_is_the_same_mesh() {
    let plain = format!("{CORNERS}f 1 2 3 4\n");
    for text in [
        from_windows(&plain).into_bytes(),
        plain.replace('\n', "\r").into(),
        plain.replace(' ', " \t").replace('\n', " # note\n\n  ").into(),
        [b"# \xA9 C:\\art\\\n", plain.trim_end().as_bytes(), b"\0\0"].concat(),
        plain.replace("v 1 0 0", "v +1.0e0 0. .0 1").into(),
        from_windows(&plain.replace("2 3", "2 \\\n3")).into(),
        format!("v 9 9 9\n{CORNERS}f -4 -3 -2 -1\nv 9 9 9").into(),
        format!("{CORNERS}f 1/1/1 2/2/2 3/0/0 4//").into(),
        format!("{CORNERS}vn nan nan nan\nvn -1.#IND00 0 0\nvn 0 0 0\nf 1//1 2//2 3//3 4").into(),
    ] {
        assert!(mesh(&text) == mesh(&plain), "{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn missing_normals_are_smooth_only_within_a_smoothing_group() {
    let normals = |first, second| {
        let mesh = mesh(format!("{CORNERS}v 0 0 1\ns {first}\nf 1 2 3 4\ns {second}\nf 1 5 2\n"));
        let origin = mesh.vertices().iter().filter(|it| it.position == Vec3::ZERO);
        origin.map(|it| (it.normal * 100.0).round().to_array()).collect::<Vec<_>>()
    };
    assert_eq!(normals("1", "1"), [[0.0, 71.0, 71.0]]);
    assert_eq!(normals("1", "2"), [[0.0, 0.0, 100.0], [0.0, 100.0, 0.0]]);
    assert_eq!(normals("off", "0"), normals("1", "2"));
}

#[test]
fn objects_and_groups_are_nodes_and_may_hold_lines_and_points() {
    let model = load(format!(
        "{CORNERS}o Old door\nf 1 2 3\ng knob\nl 1 2 3\np 4\no unused\no wall\nf 1 3 4"
    ));
    let names: Vec<_> = model.roots().iter().map(|node| &node.name).collect();
    assert_eq!(names, ["Old door", "knob", "wall"]);
    let [lines, points] = [0, 1].map(|at| &model.roots()[1].primitives[at].mesh);
    assert_eq!((lines.topology(), lines.indices()), (Topology::Lines, &[0, 1, 1, 2][..]));
    assert_eq!((points.topology(), points.vertices()[0].normal), (Topology::Points, Vec3::ZERO));
}

#[test]
fn a_position_may_have_a_colour() {
    let mesh = mesh("v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0 0 0 255\nf 1 2 3");
    let colors = mesh.vertices().iter().map(|it| it.color.map(|it| (it * 100.0).round() as u8));
    assert_eq!(colors.collect::<Vec<_>>(), [[100; 4], [100, 21, 0, 100], [0, 0, 100, 100]]);
}

#[test]
fn a_curve_is_left_out_with_a_warning() {
    let mut files = Files::default();
    files.load(ObjLoader, format!("{CORNERS}f 1 2 3\ncurv 0 1 1 2\nend")).unwrap();
    assert_eq!(
        files.warnings,
        ["only polygons, lines and points are read, so `curv` on line 6 is left out"]
    );
}

#[test]
fn an_error_gives_the_line() {
    let crowded = format!("f{}", " 1".repeat(4097));
    for (line, refusal) in [
        ("f 1 2 5", "[damaged] art/file:5:7: there is no position 5: the file has 4 so far"),
        ("f 0 1 2", "[damaged] art/file:5:3: there is no position 0"),
        ("f 1 2 -5", "[damaged] art/file:5:7: there is no position -5"),
        ("vn 0 0 1\nf 1//2 2 3", "[damaged] art/file:6:6: there is no normal 2"),
        ("f 1", "[syntax] art/file:5:1: `f` has 1 of at least 3 corners"),
        ("f 1 2 x", "[syntax] art/file:5:7: expected an index, found `x`"),
        ("v 1 2", "[syntax] art/file:5:1: `v` needs 3 numbers, and has 2"),
        ("v 1,5 2 3", "[syntax] art/file:5:3: expected a number, such as -1.5, found `1,5`"),
        ("v 1 2 1e39", "[syntax] art/file:5:7: expected a number"),
        ("<html>", "[damaged] art/file:5:1: the model has no polygons"),
        ("f\0 \x001", "[encoding] art/file:1:1: this is not UTF-8 text"),
        (&crowded, "[limit] art/file:5:1: the limit is 4096 corners in a polygon"),
    ] {
        let found = Files::default().refusal(ObjLoader, format!("{CORNERS}{line}"));
        assert!(found.starts_with(refusal), "{found}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_concave_polygon_is_covered_once_whichever_way_it_faces(
        radii in prop::collection::vec(0.1_f32..1.0, 4..20),
        facing in prop::array::uniform3(-1.0_f32..1.0),
    ) {
        let normal = Vec3::from(facing).normalize_or(Vec3::Z);
        let (x, step) = (normal.any_orthonormal_vector(), std::f32::consts::TAU / radii.len() as f32);
        let (mut text, mut face, mut expected) = (String::new(), String::from("f"), 0.0);
        for (at, radius) in radii.iter().enumerate() {
            let flat = Vec2::from_angle(step * at as f32) * radius;
            let [x, y, z] = (x * flat.x + normal.cross(x) * flat.y).to_array();
            text += &format!("v {x} {y} {z}\n");
            face += &format!(" {}", at + 1);
            expected += radius * radii[(at + 1) % radii.len()] * step.sin();
        }
        let mut found = 0.0;
        for [a, b, c] in triangles(&mesh(text + &face)) {
            let area = (b.position - a.position).cross(c.position - a.position).dot(normal);
            prop_assert!(area > -1e-5 && a.normal.abs_diff_eq(normal, 1e-3));
            found += area;
        }
        prop_assert!((found - expected).abs() < 1e-3);
    }

    #[test]
    fn damage_gives_an_error_or_a_mesh_that_can_be_drawn(
        edits in prop::collection::vec(any::<(Index, Index, bool)>(), 1..5),
    ) {
        let words = "0|-1|3e38|-3e38|1e-40|nan|99999999999999999999|-9223372036854775808|/|1//|\\|\\\n|\r|#|é|-s|f|l|\n|";
        let words: Vec<_> = words.split('|').collect();
        let model = format!("mtllib a.mtl\n{CORNERS}v .5 .2 0 1 0 0\nvt 0 0\nvt 1 1\nvn 0 0 1\no a\nusemtl wall\ns 1\nf 1/1/1 2/2 3 -1 4\nl 1 2");
        let mut texts = [&model, obj_materials::WALL].map(|it| it.split_inclusive([' ', '\n']).map(String::from).collect::<Vec<_>>());
        for (place, word, in_library) in edits {
            let text = &mut texts[usize::from(in_library)];
            let at = place.index(text.len());
            let space = text[at].matches([' ', '\n']).next().unwrap_or_default();
            text[at] = format!("{}{space}", word.get(&words));
        }
        let [model, library] = texts.map(|it| it.concat());
        if let Ok(model) = obj_materials::files().text("a.mtl", library).load(ObjLoader, model) {
            let meshes = model.roots().iter().flat_map(|it| &*it.primitives).map(|it| &it.mesh);
            for mesh in meshes.filter(|it| it.topology() == Topology::Triangles) {
                for Vertex { normal, tangent, .. } in mesh.vertices() {
                    prop_assert!(normal.is_normalized() && Vec3::from_slice(tangent).is_normalized());
                }
            }
        }
    }
}
