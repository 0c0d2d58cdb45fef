//! Follows `docs/tutorial.md`: each `diff` block on that page is one save of the game's code.

use greenroom_tests::or_skip;
use serde_json::{Value, json};

use crate::{
    test::WALK,
    workshop::{GAME, Workshop},
};

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");

/// With a limit on its frames, a headless game does not wait for the clock.
const FLAT_OUT: &[&str] = &["--frames", "1000000000"];

#[test]
fn the_tutorial_leads_to_a_finished_game() {
    let mut game = Workshop::new();
    let Some(()) = or_skip(game.start(&[])) else { return };
    assert!(game.test(&[]).exits(0).out.ends_with("\n1 passed, 0 failed\n"));
    edit_it_live(&mut game);
    assert!(!game.terminal().contains("--> src/"), "it has warnings:\n{}", game.terminal());
    game.quit();

    game.start(FLAT_OUT).unwrap();
    let won = play_a_round(&mut game, true);
    assert!(won >= 10 && ending(&mut game) == json!(true), "{won} coins");
    play_again(&mut game);
    let lost = play_a_round(&mut game, false);
    assert!(lost < 10 && ending(&mut game) == json!(false), "{lost} coins");
    game.quit();

    game.start(FLAT_OUT).unwrap();
    assert_eq!(models(&mut game)["best"]["coins"], won);
    game.quit();
    keep_it_working(&game);
}

fn keep_it_working(game: &Workshop) {
    game.write("tests/recordings/torn.jsonl", "{");
    let failed =
        format!("FAILED  tests/recordings/torn.jsonl\nFAILED  {WALK}\n0 passed, 2 failed\n");
    let run = game.test(&[]);
    run.exits(1).says(&["is damaged at line 1", "`models.best`"]);
    assert_eq!(run.out.replace('\\', "/"), failed);

    assert!(game.test(&["--update"]).exits(1).out.ends_with(", updated\n1 passed, 1 failed\n"));
    assert!(game.test(&[WALK]).exits(0).out.ends_with(" ticks\n1 passed, 0 failed\n"));
}

fn edit_it_live(game: &mut Workshop) {
    let [speed, clock, rename, migration, end, best] = &blocks(TUTORIAL, "diff")[..] else {
        panic!("the tutorial has a step that is not checked here");
    };

    let before = meadow(game);
    apply(game, speed);
    game.reloaded();
    assert_eq!(meadow(game), before);
    game.exec("press(right)");
    let walked = point(&meadow(game)["hero"])[0] - point(&before["hero"])[0];
    assert!((walked - 400.0 / 60.0).abs() < 0.01, "{walked}");

    apply(game, clock);
    game.reloaded();
    game.exec("step(30)");
    assert!((meadow(game)["seconds"].as_f64().unwrap() - 0.5).abs() < 0.01);

    while models(game)["score"]["coins"] == 0 && meadow(game)["seconds"].as_f64() < Some(5.0) {
        chase_a_coin(game);
    }
    let score = models(game)["score"]["coins"].take();
    assert_ne!(score, 0);
    apply(game, rename);
    let refusal = game.verdict()["cause"].take();
    let quoted = blocks(TUTORIAL, "text")[0].trim_end().replace('\n', " ");
    assert!(refusal.as_str().unwrap().contains(&quoted), "{refusal}");
    assert_eq!(models(game)["score"], json!({ "coins": score }));

    apply(game, migration);
    assert_eq!(game.reloaded(), json!(["score: 1->2"]));
    assert_eq!(models(game)["score"], json!({ "this_round": score }));

    apply(game, end);
    game.reloaded();
    game.exec("resume");
    game.exec("scene.goto(ending)");
    game.exec("pause");
    play_again(game);

    apply(game, best);
    game.reloaded();
    assert_eq!(models(game)["best"], json!({ "coins": 0 }));
}

/// A page's code blocks in one language.
pub(crate) fn blocks(page: &str, language: &str) -> Vec<String> {
    let (page, fence) = (page.replace("\r\n", "\n"), format!("```{language}\n"));
    page.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

/// Each hunk of a block must fit in exactly one place, or a reader could not follow it.
pub(crate) fn apply(game: &Workshop, block: &str) {
    let edited = block.split("@@\n").fold(game.read(GAME).replace("\r\n", "\n"), |code, hunk| {
        let without = |sign| -> String {
            let lines = hunk.lines().filter(|line| !line.starts_with(sign));
            lines.flat_map(|line| [line.get(1..).unwrap_or_default(), "\n"]).collect()
        };
        let (old, new) = (without('+'), without('-'));
        assert_eq!(code.matches(&old).count(), 1, "the places for:\n{hunk}");
        code.replace(&old, &new)
    });
    game.write(GAME, &edited);
}

/// Plays until the round is over, and gives its score.
fn play_a_round(game: &mut Workshop, is_keen: bool) -> u64 {
    for _ in 0..25 * 60 {
        if game.exec("scene.current")["id"] == "ending" {
            return models(game)["score"]["this_round"].as_u64().unwrap();
        }
        if is_keen { chase_a_coin(game) } else { drop(game.exec("press(left)")) }
    }
    panic!("the round did not end");
}

/// One tick of walking towards the oldest coin.
fn chase_a_coin(game: &mut Workshop) {
    let meadow = meadow(game);
    let Some(coin) = meadow["coins"].get(0) else { return drop(game.exec("step(1)")) };
    let [x, y] = [0, 1].map(|axis| point(coin)[axis] - point(&meadow["hero"])[axis]);
    let (distance, ways) =
        if x.abs() > y.abs() { (x, ["left", "right"]) } else { (y, ["up", "down"]) };
    game.exec(&format!("press({})", ways[usize::from(distance > 0.0)]));
}

fn play_again(game: &mut Workshop) {
    game.exec("step(1)");
    game.exec("press(confirm)");
    for _ in 0..600 {
        if game.exec("scene.current")["id"] == "meadow" {
            let (meadow, score) = (meadow(game), models(game)["score"]["this_round"].take());
            // The first coin may fall at the hero's feet.
            assert!(meadow["seconds"].as_f64() < Some(0.1) && score.as_u64() <= Some(1), "{score}");
            return;
        }
        game.exec("step(1)");
    }
    panic!("the button began no new round");
}

fn models(game: &mut Workshop) -> Value {
    game.exec("state.dump")["models"].take()
}

fn meadow(game: &mut Workshop) -> Value {
    scene(game, "meadow")
}

fn ending(game: &mut Workshop) -> Value {
    scene(game, "ending")["won"].take()
}

fn scene(game: &mut Workshop, name: &str) -> Value {
    let state = game.exec("state.dump");
    let mut scenes = state["scenes"].as_object().unwrap().iter();
    scenes.find(|(key, _)| key.starts_with(name)).unwrap().1.clone()
}

pub(crate) fn point(value: &Value) -> [f64; 2] {
    [0, 1].map(|axis| value[axis].as_f64().unwrap())
}
