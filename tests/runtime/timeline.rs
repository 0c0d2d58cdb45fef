//! The timeline alone, with the test as its host: no window, renderer or asset cache.

use std::rc::Rc;

use greenroom::prelude::*;
use greenroom_abstractions::{IntoPlayable, Request};
use greenroom_timeline::{
    AssetUpdate, Entry, GameModule, Inbox, InputEvent, Proof, Supply, Timeline,
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Walk(Vec2);

impl Scene for Walk {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 += ctx.input().direction() * ctx.random().unit();
        Ok(())
    }
}

struct NoAssets;

impl Supply for NoAssets {
    fn begin_game(&mut self) {}

    fn supply(&mut self, _: &[Request], _: &mut Vec<AssetUpdate>) -> bool {
        true
    }
}

#[test]
fn it_finds_each_past_state_of_a_game_that_is_driven_by_hand() -> Result {
    let mut module =
        GameModule::new(Rc::new(|| Game::new("Walk").start(Walk(Vec2::ZERO)).into_playable()))?;
    let (mut timeline, mut inbox, mut states) = (Timeline::default(), Inbox::default(), Vec::new());
    timeline.keep_history(1 << 20);
    while !module.game.status().has_scene {
        module.game.tick(&inbox, &mut module.outbox)?;
    }
    for action in ["left", "up", "up"].repeat(30) {
        states.push(module.game.snapshot()?);
        if timeline.wants_keyframe() {
            timeline.note_keyframe(module.game.snapshot()?, Default::default());
        }
        timeline.take_input(&mut vec![InputEvent::Action(action.into())], &mut inbox);
        let input = timeline.next_tick(&mut inbox)?;
        module.game.tick(&inbox, &mut module.outbox)?;
        inbox.clear();
        timeline.note(Entry::Tick(input), &*module.game, Default::default)?;
    }

    let present = module.game.snapshot()?;
    for ago in [1, 29, 30, 31, 90] {
        let state = timeline.state_at(ago, &mut module, &mut NoAssets, Proof::Present(&present))?;
        assert_eq!(state.difference(&states[90 - ago as usize]), None, "{ago} ticks ago");
    }
    Ok(())
}
