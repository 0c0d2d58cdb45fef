use greenroom::{Bindings, Button, Volumes, prelude::*, ui::*};
use serde::{Deserialize, Serialize};

use super::{FADE, choose};
use crate::{
    controls::{ACTIONS, Device},
    look::{self, GOLD, THEME},
    progress::Save,
    sounds::TUNE,
};

/// The volumes and the keys. They are saved when the scene is left, even by closing the window.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Options {
    ui: Ui,
    /// The action that the next key is for.
    rebinding: Option<Name>,
    /// The label of the action that has the key that was just tried.
    taken_by: Option<Name>,
}

enum Choice {
    Volume(Name, f32),
    Rebind(Name),
    Reset,
    Back,
}

impl Scene for Options {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        // The pause menu below may have turned it down, and the player is about to judge it.
        ctx.play_music(TUNE)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some(action) = self.rebinding {
            return ctx.input().pressed_button().map_or(Ok(()), |it| self.rebind(ctx, action, it));
        }
        let menu = self.menu(ctx)?;
        match choose(ctx, &mut self.ui, menu, Some(Choice::Back)) {
            Some(Choice::Volume(group, volume)) => ctx.model_mut::<Volumes>()?.set(group, volume),
            Some(Choice::Rebind(action)) => self.rebinding = Some(action),
            Some(Choice::Reset) => ctx.model_mut::<Bindings>()?.reset(),
            Some(Choice::Back) => _ = ctx.switch(Switch::pop().fade(FADE))?,
            None => {}
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        look::backdrop(ctx, canvas)?;
        self.ui.draw(canvas, self.menu(ctx)?);
        Ok(())
    }

    fn leave(&mut self, ctx: &mut Context) -> Result {
        ctx.run(Save)
    }
}

impl Options {
    fn menu(&self, ctx: &Context) -> Result<Widget<'static, Choice>> {
        let (volumes, device) = (ctx.model::<Volumes>()?, ctx.system::<Device>()?);
        let volume = |label, group: Name| {
            slider(label, volumes.get(group), move |volume| Choice::Volume(group, volume))
        };
        let keys = ACTIONS.map(|(action, label, _)| {
            let is_waiting = self.rebinding == Some(action.into());
            let key =
                if is_waiting { "...".into() } else { device.button_name(ctx.input(), action) };
            button(label, Choice::Rebind(action.into())).detail(key)
        });
        let title = match (self.rebinding, self.taken_by) {
            (None, _) => "Options".into(),
            (_, None) => "Press a key or a button".into(),
            (_, Some(label)) => format!("That one is for {label}. Try another."),
        };
        let contents = [
            text(title).color(GOLD).align(Align::Center),
            volume("Music", Volumes::MUSIC),
            volume("Effects", Volumes::EFFECTS),
            grid(2, keys),
            grid(2, [button("Reset keys", Choice::Reset), button("Back", Choice::Back)]),
        ];
        Ok(panel(contents).width(201.0).gap(2.0).theme(&THEME))
    }

    fn rebind(&mut self, ctx: &mut Context, action: Name, button: Button) -> Result {
        let has_it = |other: &'static str| ctx.input().buttons(other).contains(&button);
        let conflict = ACTIONS.into_iter().find(|&(other, ..)| action != other && has_it(other));
        self.taken_by = conflict.map(|(_, label, _)| label.into());
        if conflict.is_some() {
            return Ok(());
        }
        self.rebinding = None;
        let is_backing_out = has_it("cancel") || has_it("pause");
        if is_backing_out || Device::of(button) == Device::Pointer {
            return Ok(());
        }
        ctx.rebind(action, button)
    }
}
