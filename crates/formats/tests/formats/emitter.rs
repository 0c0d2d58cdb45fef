use glam::{Vec3, vec3};
use greenroom_formats::EmitterLoader;
use greenroom_media::{BlendMode, Color, EmitterShape};

use crate::files::{Files, from_windows};

pub(crate) const SPARKS: &str = r##"{
    // Comments and last commas do no harm.
    "image": "spark.png", "blend": "add", "space": "local",
    "rate": 20, "bursts": [{ "count": 8 }, { "time": 0.25, "count": 4 }], "duration": 0.5,
    "life": [0.2, 0.6], "shape": { "box": [4, 2] },
    "direction": [1, 0], "spread": 90, "speed": 30, "gravity": [0, 98], "spin": [-180, 180],
    "scale": [[0, 1], [0.2, 3], [1, 0]], "color": ["#FF0000", "#00FF00", "#0000FF00"],
}"##;

pub(crate) fn files() -> Files {
    Files::default().image("spark.png", [6, 3])
}

#[test]
fn settings_are_read_with_degrees_and_the_images_own_size() {
    use std::f32::consts::PI;
    for file in [SPARKS.to_owned(), from_windows(SPARKS)] {
        let emitter = files().load(EmitterLoader, file).unwrap();
        let it = emitter.settings();
        assert_eq!((it.blend, it.is_local, it.size), (BlendMode::Add, true, [6.0; 2]));
        assert_eq!((it.rate, &it.bursts[..]), (20.0, &[(0.0, 8), (0.25, 4)][..]));
        assert_eq!((it.life, it.speed, it.spin), ([0.2, 0.6], [30.0; 2], [-PI, PI]));
        assert_eq!((it.direction, it.spread, it.gravity), (Vec3::X, PI / 2.0, Vec3::Y * 98.0));
        assert_eq!(it.shape, EmitterShape::Box(vec3(4.0, 2.0, 0.0)));
        assert_eq!(it.scale, [(0.0, 1.0), (0.2, 3.0), (1.0, 0.0)]);
        assert_eq!(it.color[1], (0.5, Color::hex(0x00FF00)));
    }
}

#[test]
fn an_error_names_the_setting_and_its_line() {
    for (setting, said) in [
        (r#""rate": 1e9"#, "`rate` must be from 0 to 10000000, not 1000000000"),
        (r#""rate": 2e6"#, "`rate` would keep 2000000 particles alive"),
        (r#""rate": NaN"#, ""),
        (r#""speed": 1e39"#, "`speed` must be from"),
        (r#""life": 0"#, "`life` must be from 0.001"),
        (r#""bursts": [{ "count": 4000000000 }]"#, "`bursts` would keep"),
        (r#""bursts": [{ "count": 1, "time": 9 }]"#, "must come before its `duration`"),
        (r#""scale": [[1, 1], [0, 1]]"#, "`scale` must have its times in order"),
        (r#""color": "reddish""#, r#"found `"reddish"`"#),
        (r#""gravty": [0, 1]"#, "gravity"),
        (r#""clip": "burn""#, "`clip` needs an `atlas`"),
        (r#""image": "gone.png""#, "gone.png"),
    ] {
        let refusal = files().refusal(EmitterLoader, format!("{{\n{setting} }}"));
        assert!(refusal.contains("art/file:2:") && refusal.contains(said), "{setting}: {refusal}");
    }
}
