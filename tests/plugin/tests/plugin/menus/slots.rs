use greenroom::{
    menus::{SaveMenu, SaveSlots},
    prelude::{Key::*, *},
};
use greenroom_host::Session;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::tap;
use crate::rig::{Drive, Rig};

#[derive(Default, Serialize, Deserialize)]
struct Mine {
    gold: u32,
}

impl Scene for Mine {
    fn update(&mut self, ctx: &mut Context) -> Result {
        match ctx.input().pressed_button() {
            Some(button) if button == G.into() => self.gold += 1,
            Some(button) if button == F5.into() => ctx.push(SaveSlots::saving())?,
            Some(button) if button == F9.into() => ctx.push(SaveSlots::loading())?,
            _ => {}
        }
        Ok(())
    }
}

fn start(rig: &Rig) -> Option<Session> {
    let mut flags = rig.flags();
    flags.size = Some(uvec2(480, 400));
    let game = || Game::new("Mine").plugin(SaveMenu::new(2)).start(Mine::default());
    let mut session = rig.start(game, flags)?.expect("the game starts");
    session.run(&["wait(1)"]);
    Some(session)
}

/// The scene on top, the gold, and how many slots are in use.
fn after(session: &mut Session, keys: &[Key]) -> Value {
    tap(session, keys.iter().copied());
    let scene = session.run(&["wait(2)", "scene.current"])["id"].take();
    let slots = session.run(&["saves.list"]).as_array().map(Vec::len);
    json!([scene, session.state("/scenes/mine#1/gold"), slots])
}

#[test]
fn a_save_comes_back_without_the_menu_and_nothing_is_lost_unasked() {
    let rig = Rig::new();
    let Some(mut mine) = start(&rig) else { return };
    assert_eq!(after(&mut mine, &[G, F5, Enter, Escape]), json!(["mine", 1, 1]));
    // The focus begins on the empty slot, and a question on No.
    assert_eq!(
        after(&mut mine, &[G, F5, Up, Enter, Enter, Right, Enter, Escape]),
        json!(["save_slots", 2, 1])
    );
    assert_eq!(after(&mut mine, &[Escape, F9, Enter]), json!(["mine", 1, 1]));

    let overwritten = [G, G, F5, Up, Enter, Right, Enter, Escape, G, F9, Enter];
    assert_eq!(after(&mut mine, &overwritten), json!(["mine", 3, 1]));
    assert_eq!(after(&mut mine, &[F9, Right, Enter, Right, Enter]), json!(["save_slots", 3, 0]));
}

#[test]
fn a_damaged_save_leaves_the_game_as_it_was_and_says_why() {
    let rig = Rig::new();
    let Some(mut mine) = start(&rig) else { return };
    after(&mut mine, &[F5, Enter, Escape]);
    rig.write("saves/slot-1.save", "GRST and nonsense");
    assert_eq!(after(&mut mine, &[G, F9, Enter]), json!(["save_slots", 1, 1]));
    assert!(mine.state("/scenes/save_slots#4/outcome/failed").is_string());
}
