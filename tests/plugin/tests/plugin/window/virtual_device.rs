use greenroom::{Players, prelude::*};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rig::{Drive, Rig, assert_says};

/// How far the stick is pushed in one tick after another.
const PUSHES: [f32; 8] = [0.25, 0.75, 7.0, 0.375, 0.25, 0.375, f32::NAN, 0.0];

/// A stick of the last player's, and what that player and the first saw of it.
#[derive(Default, Serialize, Deserialize)]
struct Stick {
    seen: Vec<(f32, String)>,
    first_players: f32,
}

impl Scene for Stick {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("misspell", "", |_, ctx, ()| ctx.hold_action("rigth", 1.0));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let player = usize::from(ctx.player(1).is_ok());
        ctx.hold_action_for(player, "right", PUSHES[self.seen.len() % PUSHES.len()])?;
        let input = ctx.player(player)?;
        let states = [
            ("pressed", input.pressed("right")),
            ("held", input.held("right")),
            ("released", input.released("right")),
        ];
        let state = states.into_iter().find(|it| it.1).map_or("", |it| it.0);
        self.seen.push((input.strength("right"), state.into()));
        self.first_players += ctx.player(0)?.strength("right");
        Ok(())
    }
}

fn alone() -> Game {
    Game::new("Stick").start(Stick::default())
}

fn together() -> Game {
    alone().players(Players::new(2))
}

#[test]
fn it_presses_and_releases_as_a_stick_does_one_tick_later() {
    let expected = json!([
        [0.0, ""],
        [0.25, ""],
        [0.75, "pressed"],
        [1.0, "held"],
        [0.375, "held"],
        [0.25, "released"],
        [0.375, ""],
        [0.0, ""],
    ]);
    for (game, is_the_firsts) in [(alone as fn() -> Game, true), (together, false)] {
        let rig = Rig::new();
        let Some(mut stick) = rig.play(game) else { return };
        stick.run(&["wait(9)"]);
        let seen = stick.state("/scenes/stick#1/seen");
        assert_eq!(json!(seen.as_array().unwrap()[..8]), expected);
        assert_eq!(stick.state("/scenes/stick#1/first_players") != 0.0, is_the_firsts);
        assert_says(stick.refusal("misspell"), &["rigth"]);
    }
}

#[test]
fn it_survives_the_five_changes() {
    Rig::new().assert_survives_five_changes(together);
}
