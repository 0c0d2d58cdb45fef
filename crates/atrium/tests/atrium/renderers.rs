//! The built program off screen, with its effects.

use greenroom_tests::{Comparison, read_png};

use crate::{
    picture::{has_overlay, is_lit},
    program,
};

#[test]
fn both_renderers_show_the_same_jump_and_a_switch_there_and_back_changes_nothing() {
    if !program::can_use("gl2") {
        return;
    }
    let started = program::start("gl1", |game| {
        game.args(["--headless", "--size", "640x180", "--exec", "pause", "--exec", "-"])
    });
    let Some(mut game) = started else { return };
    game.answer();
    game.ask("press(jump)");
    game.ask("step(3)");
    let before = game.ask("state.dump");

    let [gl1, gl2] = ["gl2", "gl1"].map(|next| {
        game.ask("screenshot(frame.png)");
        assert_eq!(game.ask("renderer.switch")["device"]["renderer"], next);
        read_png(game.file("frame.png"))
    });
    assert_eq!(game.ask("state.dump"), before);
    game.ask("quit");
    let back = program::finish(&mut game);

    assert!([&gl1, &gl2].iter().all(|frame| has_overlay(frame, 1) && is_lit(frame)));
    Comparison::new(&gl1, &gl2, 24).assert_at_most(gl1.pixels().len() / 500, "atrium on both");
    Comparison::new(&back, &gl1, 0).assert_at_most(0, "atrium back on gl1");
}
