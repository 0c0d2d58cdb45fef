//! Off screen, where a frame is one tick and every run is the same.

use greenroom_tests::{Comparison, Program, read_png};

use crate::{
    game::{self, Walker},
    picture::{has_overlay, is_another_view, is_lit},
};

fn play(renderer: &str, script: &[&str]) -> Option<Program> {
    game::start(renderer, |game| {
        game.args(["--headless", "--size", "640x180", "--frames", "1000"]);
        game.args(script.iter().flat_map(|command| ["--exec", command]))
    })
}

fn walk_and_switch(renderer: &str, other: &str) {
    if !game::can_use(other) {
        return;
    }
    let look = ["screenshot(start.png)", "state.dump"];
    let walk = ["press(left)"; 8];
    let rest = ["wait(1)", "screenshot(walked.png)", "state.dump"];
    let switch =
        ["renderer.switch", "screenshot(other.png)", "renderer.switch", "state.dump", "quit"];
    let Some(mut game) = play(renderer, &[&look[..], &walk, &rest, &switch].concat()) else {
        return;
    };
    let [_, at_start] = look.map(|_| game.answer());
    _ = walk.map(|_| game.answer());
    let [.., after_walk] = rest.map(|_| game.answer());
    let [there, _, back, after_switch, _] = switch.map(|_| game.answer());
    let last = game::finish(&mut game);
    let [start, walked, on_other] =
        ["start.png", "walked.png", "other.png"].map(|name| read_png(game.file(name)));

    for frame in [&start, &walked, &on_other] {
        assert!(has_overlay(frame, 1) && is_lit(frame));
    }

    let (from, to) = (Walker::of(&at_start), Walker::of(&after_walk));
    assert!(to.position.x < from.position.x);
    assert!((to.position.distance(from.position) - 8.0 * 3.5 / 60.0).abs() < 1e-4);
    assert!(is_another_view(&start, &walked));

    assert_eq!([&there["device"]["renderer"], &back["device"]["renderer"]], [other, renderer]);
    assert_eq!(after_switch, after_walk);
    assert!(!is_another_view(&on_other, &walked));
    Comparison::new(&last, &walked, 0).assert_at_most(0, &format!("atrium back on {renderer}"));
}

#[test]
fn gl1_follows_the_walker_and_comes_back_from_a_switch_unchanged() {
    walk_and_switch("gl1", "gl2");
}

#[test]
fn gl2_follows_the_walker_and_comes_back_from_a_switch_unchanged() {
    walk_and_switch("gl2", "gl1");
}
