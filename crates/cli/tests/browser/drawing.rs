//! The examples that draw, held to the pictures that they give on the desktop.

use greenroom_tests::{Comparison, read_png};

use crate::{
    gallery::{EXAMPLES, GALLERY},
    rig::{FileServer, Tab, WebGl, checkout},
};

#[test]
#[ignore = "draws every example twice in a browser"]
fn each_example_is_drawn_alike_with_and_without_webgl_2() {
    for (webgl, renderer) in [(WebGl::Two, "gl2"), (WebGl::One, "gl1")] {
        let Some(mut tab) = Tab::open(webgl, [480, 270]) else { return };
        let server = FileServer::new(&GALLERY);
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
