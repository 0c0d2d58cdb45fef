//! Asks for a name, which can be typed in any layout or input method, selected and pasted.

use greenroom::{prelude::*, ui::*};
use serde::{Deserialize, Serialize};

pub(crate) fn game() -> Game {
    Game::new("Text field").start(Naming { ui: Ui::default(), name: "Zoë".into(), guest: None })
}

#[derive(Serialize, Deserialize)]
struct Naming {
    ui: Ui,
    name: String,
    guest: Option<String>,
}

enum Choice {
    Name(String),
    Done,
}

fn menu<'a>(name: &'a str, guest: Option<&str>) -> Widget<'a, Choice> {
    let field = text_field("Name", name, Choice::Name).placeholder("Nobody").max_length(24);
    panel([
        text(guest.map_or("Who goes there?".into(), |guest| format!("Welcome, {guest}."))),
        field.id("name").on_submit(Choice::Done),
        button("Enter", Choice::Done).enabled(!name.trim().is_empty()),
    ])
}

impl Scene for Naming {
    fn enter(&mut self, _: &mut Context) -> Result {
        // Otherwise the player would begin with `confirm` or a click.
        self.ui.edit("name");
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        match ctx.interact(&mut self.ui, menu(&self.name, self.guest.as_deref())) {
            Some(Choice::Name(name)) => self.name = name,
            Some(Choice::Done) => self.guest = Some(self.name.clone()),
            None => {}
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        self.ui.draw(canvas, menu(&self.name, self.guest.as_deref()));
        Ok(())
    }
}
