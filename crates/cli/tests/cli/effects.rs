//! `check` and `view` on shaders and emitters.

use crate::rig::{Folder, GL1, GL2};

#[test]
fn check_compiles_shaders_and_names_what_not_every_renderer_takes() {
    if !(GL1.is_there() && GL2.is_there()) {
        return;
    }
    let folder = Folder::new();
    let effect =
        |body| format!("uniform float n;\nvec4 effect(vec2 uv) {{\n{body}\nreturn source(uv); }}");
    folder.file("fine.glsl", effect("for (int i = 0; i < 4; i++) uv += n * gl_FragCoord.xy;"));
    folder.file("job.glsl", "vec4 effect(vec2 uv) { return source(uv) * flags[0]; }");
    folder.file("mesh.glsl", "void surface(inout Surface s, vec2 uv) { s.color.rg = uv; }");
    folder.run("check .").exits(0).prints("3 files checked, 0 skipped: 0 errors, 0 warnings\n");

    folder.file("typo.glsl", effect("uv += m;")).file("new.glsl", effect("uv = round(uv);"));
    folder.file("loop.glsl", effect("for (float i = 0.0; i < n; i++) uv.x += 0.1;"));
    folder.file("while.glsl", effect("while (uv.x < n) uv.x += 0.1;"));
    folder.file("index.glsl", effect("uv[int(n)] = 0.0;"));
    folder.file("many.particles", r#"{ "rate": 1e9 }"#);
    let run = folder.run("check .");
    run.exits(1).prints("9 files checked, 0 skipped: 6 errors, 0 warnings\n");
    run.says_once(&["only `for` loops", "bounds are constant", "an index is made of", "`rate`"]);
    for file in ["typo", "new", "loop", "while", "index"] {
        assert!(run.err.contains(&format!("{file}.glsl:3")), "{file}: {}", run.err);
    }
}

#[test]
fn view_plays_an_emitter_in_2d_and_in_3d() {
    let folder = Folder::new();
    let red = r##""rate": 200, "speed": [1, 4], "color": "#FF0000""##;
    folder.file("flat.particles", format!("{{ {red} }}"));
    folder.file("deep.particles", format!(r#"{{ "3d": true, {red} }}"#));
    for device in [&GL1, &GL2].into_iter().filter(|device| device.is_there()) {
        for file in ["flat", "deep"] {
            let (shot, _) = device.view(&folder, &format!("{file}.particles --size 64x48"));
            let reds = shot.pixels().iter().filter(|&&[r, g, ..]| r > 150 && g < 100).count();
            assert!((100..2500).contains(&reds), "{file} on {}: {reds}", device.name);
        }
    }
}
