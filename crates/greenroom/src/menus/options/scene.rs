use greenroom_abstractions::{Result, SaveOutcome, SaveReport, Volumes};
use greenroom_canvas::{Align, Canvas};
use greenroom_media::Name;
use greenroom_ui::{Ui, Widget, button, checkbox, drop_down, slider, text};
use serde::{Deserialize, Serialize};

use super::{
    OptionsMenu, SaveOptions,
    rebinding::{Rebinding, Step, shared_button},
};
use crate::{
    Bindings, Context, Scene, Setup,
    menus::{Chose, choose, page},
};

/// The scene of the [`OptionsMenu`]. Push it, and it pops itself.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    ui: Ui,
    waiting: Option<Rebinding>,
    /// Why the last change could not be saved.
    trouble: Option<String>,
}

enum Choice {
    Volume(Name, f32),
    Fullscreen(bool),
    Language(Name),
    Rebind(Name),
    Reset,
    Back,
}

impl Scene for Options {
    const IS_OVERLAY: bool = true;

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|options, ctx, report: &SaveReport| {
            if report.slot == ctx.utility::<OptionsMenu>()?.slot {
                options.trouble = match &report.outcome {
                    SaveOutcome::Failed(why) => Some(why.clone()),
                    _ => None,
                };
            }
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.utility::<OptionsMenu>()?.music.map_or(Ok(()), |music| ctx.play_music(music))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some(waiting) = &mut self.waiting {
            let step = waiting.update(ctx)?;
            self.waiting.take_if(|_| step != Step::Waiting);
            if step == Step::Bound {
                ctx.send(Chose);
                ctx.run(SaveOptions)?;
            }
            return Ok(());
        }
        let menu = self.menu(ctx)?;
        let Some(choice) = choose(ctx, &mut self.ui, menu, Choice::Back) else { return Ok(()) };
        match choice {
            Choice::Volume(group, volume) => ctx.model_mut::<Volumes>()?.set(group, volume),
            Choice::Language(tag) => ctx.set_language(tag)?,
            Choice::Reset => ctx.model_mut::<Bindings>()?.reset(),
            Choice::Rebind(action) => {
                self.waiting = Some(Rebinding::new(action));
                return Ok(());
            }
            // The host keeps the window's options.
            Choice::Fullscreen(is_on) => {
                ctx.set_fullscreen(is_on);
                return Ok(());
            }
            Choice::Back => return ctx.pop(),
        }
        ctx.run(SaveOptions)
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        self.ui.draw(canvas, self.menu(ctx)?);
        Ok(())
    }
}

impl Options {
    fn menu(&self, ctx: &Context) -> Result<Widget<'static, Choice>> {
        let (settings, volumes) = (ctx.utility::<OptionsMenu>()?, ctx.model::<Volumes>()?);
        let mut rows = Vec::from_iter(settings.volumes.iter().map(|group| {
            let name = group.name;
            slider(group.label(ctx), volumes.get(name), move |it| Choice::Volume(name, it))
        }));
        let fullscreen = ctx.tr_or("greenroom-fullscreen", "Full screen");
        rows.push(checkbox(fullscreen, ctx.is_fullscreen(), Choice::Fullscreen));
        rows.extend(languages(ctx));
        rows.extend(controls(ctx, settings));

        let trouble = self.trouble.as_deref().map(|why| {
            text(ctx.tr_or("greenroom-not-saved", "Not saved: {$why}").with("why", why))
        });
        let back = button(ctx.tr_or("greenroom-back", "Back"), Choice::Back);
        let question = self.waiting.as_ref().map(|it| {
            Vec::from_iter(it.lines(ctx, settings).map(|line| text(line).align(Align::Center)))
        });
        let title = ctx.tr_or("greenroom-options", "Options").into();
        Ok(page(settings.theme, title, rows, trouble.into_iter().chain([back]), question))
    }
}

fn languages(ctx: &Context) -> Option<Widget<'static, Choice>> {
    let (tags, names): (Vec<_>, Vec<_>) = ctx.languages().into_iter().unzip();
    let current = tags.iter().position(|&tag| tag == ctx.language()).filter(|_| tags.len() > 1)?;
    let label = ctx.tr_or("greenroom-language", "Language");
    Some(drop_down(label, names, current, move |index| Choice::Language(tags[index])))
}

fn controls(ctx: &Context, settings: &OptionsMenu) -> Vec<Widget<'static, Choice>> {
    let mut rows = Vec::new();
    for action in &settings.actions {
        let shown = ctx.input().prompt(action.name).map(|it| ctx.label(it).to_string());
        let rebind = button(action.label(ctx), Choice::Rebind(action.name));
        rows.push(rebind.detail(shown.unwrap_or_else(|| "-".into())));
        rows.extend(shared_button(ctx, settings, action.name).map(text));
    }
    if !rows.is_empty() {
        rows.push(button(ctx.tr_or("greenroom-reset-controls", "Reset controls"), Choice::Reset));
    }
    rows
}
