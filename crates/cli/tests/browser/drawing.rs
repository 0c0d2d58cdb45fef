//! The examples that draw, held to the pictures that they give on the desktop.

use std::fs;

use greenroom_tests::{Comparison, read_png};

use crate::rig::{FileServer, Game, Tab, WebGl, checkout};

const EXAMPLES: [&str; 14] = [
    "billboards",
    "blending",
    "geometry",
    "lamps",
    "particles",
    "pixelated",
    "pixmap",
    "render_target",
    "screen_effect",
    "shader",
    "split_screen",
    "surface_shader",
    "tiling",
    "view_3d",
];

/// Plays the example that the address names, and stops its clock where its picture is taken.
const MAIN: &str = r#"
use greenroom::prelude::*;

#[derive(serde::Serialize, serde::Deserialize)]
struct Shutter(u32);

impl System for Shutter {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 += u32::from(ctx.scene_name().is_some());
        if self.0 == 45 {
            ctx.clock_mut().set_paused(true);
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    let name = js_sys::eval("location.search.slice(1)").unwrap().as_string().unwrap();
    greenroom_host::Host::new(move || example(&name).system(Shutter(0))).run()
}
"#;

fn gallery() -> Game {
    let (game, examples) = (Game::on_the_shared_engine("gallery"), checkout("crates/examples"));
    let both = (r#"default = ["gl1""#, r#"default = ["gl1", "gl2""#);
    game.edit("Cargo.toml", &[both, ("[dependencies]", "[dependencies]\njs-sys = '0.3'")]);
    let modules = EXAMPLES.map(|name| format!("mod {name};")).concat();
    let arms = EXAMPLES.map(|name| format!("{name:?} => {name}::game(),")).concat();
    let example =
        format!("fn example(name: &str) -> Game {{ match name {{ {arms} _ => panic!() }} }}");
    game.write("src/main.rs", format!("{modules}{MAIN}{example}"));
    game.write("src/lib.rs", "");
    for name in EXAMPLES.map(|name| format!("src/{name}.rs")) {
        game.write(&name, fs::read(examples.join(&name)).unwrap());
    }
    for file in fs::read_dir(examples.join("assets")).unwrap().map(|file| file.unwrap()) {
        let name = file.file_name().into_string().unwrap();
        if ![".ldtk", ".card"].iter().any(|ending| name.ends_with(ending)) {
            game.write(&format!("assets/{name}"), fs::read(file.path()).unwrap());
        }
    }
    game
}

#[test]
fn each_example_is_drawn_alike_with_and_without_webgl_2() {
    let mut server = None;
    for (webgl, renderer) in [(WebGl::Two, "gl2"), (WebGl::One, "gl1")] {
        let Some(mut tab) = Tab::open(webgl, [480, 270]) else { return };
        let server = server.get_or_insert_with(|| {
            let game = gallery();
            FileServer::new(&game.package(&mut game.greenroom("package --web --dev")))
        });
        for name in EXAMPLES {
            tab.play(&format!("{}?{name}", server.url));
            assert_eq!(tab.eval("greenroom.renderer"), renderer);
            tab.wait_for(name, |tab| tab.exec("scene.current")["id"].is_string());
            tab.exec("pause");
            tab.exec("step(46)");
            let picture = tab.screenshot(&format!("{name}-{renderer}"));
            tab.assert_untroubled();
            let expected =
                read_png(checkout(&format!("crates/examples/tests/pictures/{name}.png")));
            // The browser has a rasteriser of its own, which settles some edges the other way.
            Comparison::new(&picture, &expected, 12)
                .assert_at_most(200, &format!("{name} in {renderer}"));
        }
    }
}
