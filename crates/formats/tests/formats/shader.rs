use glam::{Vec4, vec4};
use greenroom_abstractions::describe;
use greenroom_formats::ShaderLoader;
use greenroom_media::{Filter, ShaderKind};

use crate::files::{Files, from_windows};

pub(crate) const WATER: &str = r#"// uniform float in_a_comment;
uniform highp float surface = -1.5e1;
uniform vec2 resolution;
uniform vec3 _color = vec3(0.5); /* so that
uniform float is_none; */
instance uniform vec2 depth = vec2(1, 2.0f);
uniform sampler2D waves : nearest = "waves.png";
vec4 effect(vec2 uv) { return texture2D(waves, uv * resolution) * surface; }
"#;

pub(crate) fn files() -> Files {
    Files::default().image("waves.png", [6, 3])
}

#[test]
fn declarations_become_parameters_with_their_defaults() {
    for file in [WATER.to_owned(), from_windows(WATER)] {
        let shader = files().load(ShaderLoader, file).unwrap();
        assert_eq!(shader.kind, ShaderKind::Effect);
        let names = Vec::from_iter(shader.parameters.iter().map(|it| &*it.name));
        assert_eq!(names, ["surface", "_color", "depth"]);
        assert_eq!(shader.defaults.uniform[..2], [vec4(-15.0, 0.5, 0.5, 0.5), Vec4::ZERO]);
        assert_eq!(shader.defaults.instance[0], vec4(1.0, 2.0, 0.0, 0.0));
        let waves = &shader.textures[0];
        assert_eq!((waves.default.size(), waves.sampler.magnify), ([6, 3].into(), Filter::Nearest));
        assert!(!shader.code.contains("__"), "a browser refuses that");
    }
}

#[test]
fn a_declaration_that_cannot_be_met_is_named_with_its_line() {
    let many = |kind, count| String::from_iter((0..count).map(|it| format!("{kind} a{it};")));
    for (line, said) in [
        ("uniform int count;", "`count` is `int`"),
        ("uniform float a, b;", "for one parameter"),
        ("uniform float a = b;", "expected a number"),
        ("uniform vec2 a = vec2(1.0, 2.0, 3.0);", "expected plain numbers"),
        ("uniform float a; uniform vec2 a;", "`a` is declared twice"),
        ("uniform sampler2D a : smooth;", "found `smooth`"),
        ("uniform sampler2D a = \"gone.png\";", "gone.png"),
        ("instance uniform sampler2D a;", "cannot be `instance`"),
        (&many("uniform vec3", 9), "must fit 8 `vec4`s"),
        (&many("instance uniform float", 9), "must fit 2 `vec4`s"),
        (&many("uniform sampler2D", 5), "at most 4 textures"),
    ] {
        let error = files().load(ShaderLoader, format!("\n{line}\n")).unwrap_err();
        let message = describe(error.as_ref());
        assert!(message.contains("art/file:2:") && message.contains(said), "{line}: {message}");
    }
}
