use greenroom::{Edit, Random, prelude::*, ui::*};
use greenroom_host::InputEvent::{self, Edited, Pressed, Released, Typed, Wheel};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{send, tap};
use crate::rig::{Drive, Rig};

#[derive(Default, Serialize, Deserialize)]
struct Form {
    ui: Ui,
    names: [String; 2],
    /// How often `cancel` got past the menu.
    cancels: u32,
}

fn menu(names: &[String; 2]) -> Widget<'_, (usize, String)> {
    let field = |nth: usize| text_field("Name", &names[nth], move |name| (nth, name));
    let titles = drop_down("Title", ["Sir", "Dame"], 0, |nth| (1, nth.to_string()));
    panel([field(0).id("first"), field(1), titles])
}

impl Scene for Form {
    fn enter(&mut self, _: &mut Context) -> Result {
        self.ui.edit("first");
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some((nth, name)) = ctx.interact(&mut self.ui, menu(&self.names)) {
            self.names[nth] = name;
        }
        self.cancels += u32::from(ctx.input().pressed("cancel"));
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        self.ui.draw(canvas, menu(&self.names));
        Ok(())
    }
}

fn game() -> Game {
    Game::new("Form").start(Form::default())
}

#[test]
fn a_field_has_the_letter_keys_the_input_method_and_the_clipboard_until_escape() {
    let rig = Rig::new();
    let Some(mut form) = rig.play(game) else { return };
    form.run(&["wait(2)"]);
    // S and Space are also `down` and `confirm`.
    send(&mut form, [Pressed(Key::S.into()), Typed('s'), Pressed(Key::Space.into()), Typed(' ')]);
    send(&mut form, InputEvent::composing("やま", 2).chain(InputEvent::typed("山")));
    send(&mut form, [Edited(Edit::Left, true), Edited(Edit::Copy, false)]);
    assert_eq!(form.take_copied().as_deref(), Some("山"));

    tap(&mut form, [Key::Tab]);
    form.type_text(&"ab\u{7}".repeat(350_000));
    tap(&mut form, [Key::Escape]);
    assert_eq!(form.window().text_area, None);
    tap(&mut form, [Key::Escape]);
    let end = form.state("/scenes/form#1");
    assert_eq!((&end["names"], &end["cancels"]), (&json!(["s 山", "ab".repeat(128)]), &json!(1)));
}

#[test]
fn fields_a_drop_down_and_a_scroll_survive_the_five_changes() {
    let input = |tick| {
        let press = |key: Key| vec![Pressed(key.into()), Released(key.into())];
        match Random::new(tick).int(0..12) {
            0..4 => vec![Typed(char::from(b'a' + (tick % 26) as u8))],
            4 => vec![Edited(Edit::Left, tick % 2 == 0)],
            5 => InputEvent::composing("´", 1).collect(),
            6 => vec![Typed('é'), Wheel(-1.0)],
            7..10 => press(Key::Enter),
            _ => press(Key::Down),
        }
    };
    let Some(end) = Rig::new().assert_survives_five_changes_with(game, 90, input) else { return };
    assert_ne!(end["scenes"]["form#1"]["names"][0], "");
}
