//! The 3D sample, with its two effects from pipeline files.

use greenroom::{media::Image, prelude::*};
use greenroom_tests::Comparison;

use crate::rig::{ATRIUM, FileServer, Tab, WebGl, assert_says, find_sprite};

fn show(webgl: WebGl, renderer: &str) -> Option<Image> {
    let mut tab = Tab::open(webgl, [480, 200])?;
    let server = FileServer::new(&ATRIUM);
    tab.play(&server.url);
    assert_eq!(server.renderers_downloaded(), [renderer]);
    let pipelines = tab.exec("pipeline.show");
    assert_says(&pipelines, "bloom");
    assert_says(&pipelines, "vignette");

    tab.exec("pause");
    let frame = tab.screenshot(&format!("atrium-{renderer}"));
    assert_eq!(
        find_sprite(&frame, &ATRIUM.join("assets/overlay/title.png"), 1),
        Some(uvec2(20, 20))
    );
    let share = |is: fn(&&[u8; 4]) -> bool| {
        100 * frame.pixels().iter().filter(is).count() / frame.pixels().len()
    };
    assert!(
        share(|&&[red, _, blue, _]| red > 170 && blue < red - 40) >= 5,
        "too little warm light"
    );
    assert!(share(|&&[red, ..]| red < 90) >= 5, "too little shade");

    tab.key("keyDown", "ArrowLeft");
    tab.exec("press(jump)");
    tab.exec("step(15)");
    let world = tab.exec("state.dump")["scenes"]["courtyard#1"]["world"].take();
    let mut entities = world.as_object().expect("there are entities").values();
    let hero =
        entities.find(|it| it.get("physics3d.character").is_some()).expect("one is the hero");
    let [x, y] = [0, 1].map(|axis| hero["transform3d"]["position"][axis].as_f64());
    assert!(x < Some(-0.3) && y > Some(0.5), "it has not leapt to the left: {hero}");
    let walked = tab.screenshot(&format!("atrium-{renderer}-walked"));
    assert!(Comparison::new(&walked, &frame, 24).past() > frame.pixels().len() / 5);
    tab.assert_untroubled();
    Some(frame)
}

#[test]
#[ignore = "builds 3D physics for the web"]
fn it_is_lit_alike_with_and_without_webgl_2() {
    let Some((gl2, gl1)) = show(WebGl::Two, "gl2").zip(show(WebGl::One, "gl1")) else { return };
    // The two were paused at different times, so the hero, the gems and the rings have moved.
    Comparison::new(&gl1, &gl2, 24).assert_at_most(gl2.pixels().len() / 10, "atrium in a browser");
}
