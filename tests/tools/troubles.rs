//! What is wrong shows on the screen, with the overlay closed, until it is fixed.

use greenroom::prelude::*;
use greenroom_tests::until;

use crate::{
    game::game,
    rig::{Rig, assert_says},
};

/// Breaks something, finds these words on the screen, mends it, and finds the screen as it was.
#[track_caller]
fn check(rig: &mut Rig, spoil: impl FnOnce(&mut Rig), words: &[&str], mend: impl FnOnce(&mut Rig)) {
    let before = rig.session.screenshot().unwrap();
    let until_shown = |rig: &mut Rig, is_shown: bool| {
        until("the banner changes", || {
            rig.session.step().unwrap();
            rig.screen().is_empty() != is_shown
        });
    };
    spoil(rig);
    until_shown(rig, true);
    assert_says(rig.screen(), words);
    assert_ne!(rig.session.screenshot().unwrap(), before);
    mend(rig);
    until_shown(rig, false);
    assert_eq!(rig.session.screenshot().unwrap(), before);
}

#[test]
fn a_refused_asset_is_shown() {
    let Some(mut rig) = Rig::start() else { return };
    let write = |text| move |rig: &mut Rig| std::fs::write(rig.path("prices.json"), text).unwrap();
    check(&mut rig, write("[1,\n\"dear\"]"), &["Asset refused", "prices.json:2"], write("[3]"));
}

#[test]
fn a_refused_pipeline_is_shown() {
    let (file, good) = (
        tempfile::NamedTempFile::new().unwrap(),
        r#"{ "pipelineName": "mine", "allPipelineData": [] }"#,
    );
    std::fs::write(&file, good).unwrap();
    let Some(mut rig) = Rig::with(|flags| flags.pipelines.push(file.path().into())) else { return };
    let write = |text| {
        let path = file.path();
        move |_: &mut Rig| std::fs::write(path, text).unwrap()
    };
    check(&mut rig, write("{ oops"), &["Pipeline refused", "oops"], write(good));
}

#[test]
fn refused_code_and_a_panic_are_shown() {
    let Some(mut rig) = Rig::with(|flags| flags.pause_on_error = true) else { return };
    let mend = |rig: &mut Rig| _ = rig.session.replace(game).unwrap();
    let refuse =
        |rig: &mut Rig| _ = rig.session.replace(|| -> Game { panic!("a typo") }).unwrap_err();
    check(&mut rig, refuse, &["New code refused", "a typo"], mend);

    let explode = |rig: &mut Rig| _ = rig.run(&["press(explode)"]);
    let go_back = |rig: &mut Rig| _ = rig.run(&["rewind(1)", "press(descend)", "resume"]);
    check(
        &mut rig,
        explode,
        &["Paused at the last good tick", "the roof fell in", "game.rs:"],
        go_back,
    );
}
