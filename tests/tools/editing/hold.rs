//! `hold`.

use greenroom::{Players, prelude::*};
use serde_json::{Value, json};

use super::{game::game, get, start};
use crate::rig::{Rig, assert_says};

fn tally(rig: &mut Rig) -> [Value; 2] {
    ["held", "presses"].map(|field| get(rig, &format!("systems.tally.{field}")))
}

#[test]
fn an_action_is_pressed_once_and_held_for_exactly_so_many_ticks() {
    let Some(mut rig) = start(game) else { return };
    assert_eq!(rig.run(&["hold(right, 0)", "hold(right, 30)"]), Value::Null);
    assert_eq!(tally(&mut rig), [30, 1]);
    rig.run(&["wait(5)", "hold(right, 4, 0)", "wait(5)"]);
    assert_eq!(tally(&mut rig), [34, 2]);

    assert_says(rig.refusal("hold(rihgt, 3)"), &["did you mean `right`"]);
    assert_says(rig.refusal("hold(right, 3, 1)"), &["no player `1`"]);
    for wrong in ["hold(right)", "hold(right, -1)", "hold(right, 1, 0, 0)"] {
        assert_says(rig.refusal(wrong), &["usage: hold(action, ticks)"]);
    }
}

#[test]
fn a_paused_game_takes_those_ticks_and_a_hold_is_rewound_and_takes_over() {
    let Some(mut rig) = start(game) else { return };
    let first = rig.run(&["step(2)"])["tick"].as_u64().unwrap();
    rig.run(&["hold(right, 10)", "wait(5)"]);
    assert_eq!(get(&mut rig, "engine.clock.tick"), json!(first + 10));
    rig.run(&["rewind(8)", "step(3)"]);
    assert_eq!(tally(&mut rig), [5, 1]);
    rig.run(&["hold(left, 2)", "step(9)"]);
    assert_eq!(tally(&mut rig), [5, 1]);
}

#[test]
fn a_hold_is_for_one_player() {
    /// For each player, the ticks in which `right` was held and pressed.
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Couch([[u32; 2]; 2]);

    impl Scene for Couch {
        fn update(&mut self, ctx: &mut Context) -> Result {
            for (player, [held, presses]) in self.0.iter_mut().enumerate() {
                *held += u32::from(ctx.player(player)?.held("right"));
                *presses += u32::from(ctx.player(player)?.pressed("right"));
            }
            Ok(())
        }
    }

    let game = || Game::new("Couch").players(Players::new(2)).start(Couch::default());
    let Some(mut rig) = start(game) else { return };
    rig.run(&["hold(right, 3, 0)", "hold(right, 7, 1)", "hold(right, 5)", "wait(3)"]);
    assert_eq!(get(&mut rig, "scenes.couch"), json!([[8, 2], [7, 1]]));
}
