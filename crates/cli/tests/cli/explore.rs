//! `greenroom explore`.

use crate::{
    rig::{Folder, assert_says},
    workshop::{GAME, Workshop},
};

#[test]
fn explore_refuses_wrong_usage_before_it_builds() {
    let folder = Folder::new();
    for wrong in ["--seconds 0", "--seconds nan", "--jobs 0", "--reach coins", "--reach a.b={"] {
        folder.run(&format!("explore {wrong}")).exits(2).prints("").says(&["invalid value"]);
    }
    folder.run("explore").exits(1).says(&["greenroom new"]);
}

#[test]
#[ignore = "builds a game"]
fn a_finding_fails_as_a_test_until_the_game_is_mended() {
    let game = Workshop::new();
    let reach = ["--seconds", "300", "--out", "proofs", "--reach", "models.score.coins=2"];
    assert_says(&game.run("explore", &reach).exits(0).out, "reached-1.jsonl");
    game.run("explore", &["--seconds", "2"]).exits(0);

    let (sound, faulty) = ("?.coins += 1;", "?.coins -= 1;");
    game.edit(GAME, &[(sound, faulty)]);
    let run = game.run("explore", &["--seconds", "10"]);
    assert_says(&run.exits(1).says(&["found 1 fault"]).out, "subtract with overflow");
    let finding = ["findings/panic-1.jsonl"];
    let run = game.run("test", &finding);
    assert_says(format!("{:?}", run.exits(1)), "subtract with overflow");
    game.edit(GAME, &[(faulty, sound)]);
    game.run("test", &finding).exits(0);
}
