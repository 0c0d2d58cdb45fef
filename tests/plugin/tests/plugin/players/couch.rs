//! A game that writes down what its players do.

use greenroom::{Bindings, Button, Device, PlayerEvent, Players, prelude::*, ui::*};
use greenroom_host::{InputEvent, InputEvent::*, Session};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::rig::Drive;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Couch {
    /// These are for players 0 to 2, and then for everyone.
    jumps: [u32; 4],
    ways: [f32; 4],
    walked: [f32; 4],
    confirms: [u32; 4],
    devices: Vec<String>,
    /// What `PlayerEvent`s have come.
    news: Vec<String>,
    menu: Option<Ui>,
    choices: u32,
}

impl Scene for Couch {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|couch, _, event: &PlayerEvent| {
            couch.news.push(format!("{event:?}"));
            Ok(())
        });
        setup.command("leave(player)", "", |_, ctx, player: usize| ctx.remove_player(player));
        setup.command("add(player)", "", |_, ctx, player: usize| ctx.add_player(player));
        setup.command("close", "", |_, ctx, ()| ctx.allow_joining(false));
        setup.command("assign(player, pad)", "", |_, ctx, (player, pad): (usize, u8)| {
            ctx.assign(player, Device::Gamepad(pad))
        });
        setup.command("jump_with_k(player)", "", |_, ctx, player: usize| {
            ctx.rebind_for(player, "jump", Key::K)?;
            ctx.save_models::<Bindings>("options")
        });
        setup.command("prompt(player)", "", |_, ctx, player: usize| {
            Ok(ctx.player(player)?.prompt("jump").map(|button| ctx.label(button).to_string()))
        });
        setup.command("lefts", "", |_, ctx, ()| {
            Ok(Vec::from_iter(ctx.players().map(|it| ctx.player(it).ok()?.prompt("left"))))
        });
        setup.command("gamepads", "", |_, ctx, ()| Ok(ctx.gamepads().count()));
        setup.command("menu", "", |couch, _, ()| Ok(couch.menu.replace(Ui::default()).is_some()));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.menu.as_mut().and_then(|ui| ctx.interact(ui, button("Go", ()))).is_some() {
            (self.menu, self.choices) = (None, self.choices + 1);
        }
        for index in 0..4 {
            let input = if index == 3 { Ok(ctx.input()) } else { ctx.player(index) };
            let Ok(input) = input else { continue };
            self.jumps[index] += u32::from(input.pressed("jump"));
            self.confirms[index] += u32::from(input.held("confirm"));
            self.ways[index] = input.direction().x;
            self.walked[index] += input.direction().x;
            if index < 3 && input.pressed("jump") {
                ctx.rumble_for(index, THUD)?;
            }
        }
        let devices = |player| format!("{player}: {:?}", Vec::from_iter(ctx.devices(player)));
        self.devices = ctx.players().map(devices).collect();
        Ok(())
    }
}

pub(super) const THUD: Rumble = Rumble::new(0.5, 0.25);

pub(super) fn solo() -> Game {
    Game::new("Couch")
        .bind("jump", [Button::from(Key::Space), Pad::North.into()])
        .model(Bindings::default())
        .start(Couch::default())
}

/// Room for three, of whom the second has keys of their own.
pub(super) fn players() -> Players {
    Players::new(3).bind(1, "left", [Key::Left]).bind(1, "right", [Key::Right]).bind(
        1,
        "jump",
        [Key::Numpad0],
    )
}

pub(super) fn game() -> Game {
    solo().players(players())
}

pub(super) fn key(key: Key) -> Vec<InputEvent> {
    vec![Pressed(key.into()), Released(key.into())]
}

pub(super) fn pad(gamepad: u8, control: Pad) -> Vec<InputEvent> {
    vec![Gamepad(gamepad, control, 1.0), Gamepad(gamepad, control, 0.0)]
}

/// Plugs in gamepads, and presses a button on each in turn.
pub(super) fn pick_up(gamepads: &[u8]) -> Vec<InputEvent> {
    gamepads.iter().flat_map(|&it| [vec![Connected(it)], pad(it, Pad::West)].concat()).collect()
}

pub(super) trait Play {
    /// Runs a tick with these events.
    fn tick(&mut self, events: &[InputEvent]) -> &mut Self;
    /// A field of the scene.
    fn seen(&mut self, field: &str) -> Value;
    fn assert_sees(&mut self, field: &str, expected: impl Serialize) -> &mut Self;
}

impl Play for Session {
    fn tick(&mut self, events: &[InputEvent]) -> &mut Self {
        events.iter().for_each(|&event| self.input(event));
        self.step().expect("the game runs");
        self
    }

    fn seen(&mut self, field: &str) -> Value {
        self.state(&format!("/scenes/couch#1/{field}"))
    }

    #[track_caller]
    fn assert_sees(&mut self, field: &str, expected: impl Serialize) -> &mut Self {
        assert_eq!(self.seen(field), json!(expected), "in `{field}`");
        self
    }
}
