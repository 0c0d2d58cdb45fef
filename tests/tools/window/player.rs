//! What a player does on their first evening, and finds on their second.

use greenroom::{
    menus::{Options, OptionsMenu, SaveOptions},
    prelude::*,
    ui::{Ui, Widget, panel, text_field},
};
use greenroom_tests::until;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::desktop::{Desktop, Run, SCREEN};

const SIZE: UVec2 = uvec2(400, 360);

fn game() -> Game {
    let options = OptionsMenu::new().actions([("jump", "Jump")]).with_models::<Profile>();
    Game::new("Inn")
        .size(SIZE)
        .bind("jump", [Key::J])
        .bind("options", [Key::F2])
        .model(Profile::default())
        .plugin(options)
        .start(Inn::default())
}

#[derive(Default, Serialize, Deserialize)]
struct Profile {
    name: String,
}

impl Model for Profile {}

#[derive(Default, Serialize, Deserialize)]
struct Inn {
    ui: Ui,
}

fn menu(profile: &Profile) -> Widget<'_, String> {
    panel([text_field("Name", &profile.name, |name| name)])
}

impl Scene for Inn {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some(name) = ctx.interact(&mut self.ui, menu(ctx.model()?)) {
            ctx.model_mut::<Profile>()?.name = name;
            ctx.run(SaveOptions)?;
        }
        if ctx.input().pressed("options") {
            ctx.push(Options::default())?;
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        self.ui.draw(canvas, menu(ctx.model()?));
        Ok(())
    }
}

/// Presses keys one at a time, because a menu takes one step in a tick.
fn press(desktop: &Desktop, run: &mut Run, keys: &str) {
    for key in keys.split(' ') {
        desktop.server.xdotool(&format!("key {key}"));
        let tick = run.tick();
        until("the game has had the key", || run.tick() > tick + 2);
    }
}

#[test]
fn a_name_typed_with_dead_keys_and_an_input_method_and_the_options_outlast_a_restart() {
    let Some(mut desktop) = Desktop::open(game) else { return };
    let Some(()) = desktop.server.set_layout("de") else { return };
    let Some(mut run) = desktop.run("gl1", &[]) else { return };
    let start_typing = |desktop: &Desktop, run: &mut Run| {
        press(desktop, run, "Return");
        until("the field has the caret", || run.state("/engine/window/text_area").is_object());
        run.game.ask("wait(2)");
    };

    // The keys 21 and 49 are the dead acute and circumflex, and the second is also the overlay's.
    start_typing(&desktop, &mut run);
    desktop.server.xdotool("key shift+j 21 e r 49 o m e x BackSpace space");
    run.await_state("/models/profile/name", json!("Jérôme "));
    press(&desktop, &mut run, "Return F2");
    until("the options are open", || run.game.ask("scene.current")["id"] == "options");
    press(&desktop, &mut run, "Left Down Down Down Return k");
    run.await_state("/models/bindings/jump", json!([{ "Key": "K" }]));
    let volumes = run.state("/models/volumes");
    assert!(volumes["music"]["volume"].as_f64().unwrap() < 1.0);
    press(&desktop, &mut run, "Up Return");
    desktop.await_size(&mut run, SCREEN);
    // It is killed, so all must have been saved as it was chosen.
    drop(run);

    let Some(variables) = desktop.server.start_input_method() else { return };
    let variables = variables.each_ref().map(|(name, value)| (*name, value.as_str()));
    let mut run = desktop.run("gl1", &variables).unwrap();
    desktop.await_size(&mut run, SCREEN);
    assert_eq!(run.state("/models/volumes"), volumes);
    assert_eq!(run.state("/models/bindings/jump"), json!([{ "Key": "K" }]));
    desktop.server.xdotool("key alt+Return");
    desktop.await_size(&mut run, SIZE);

    start_typing(&desktop, &mut run);
    desktop.server.xdotool("key End shift+space g k s");
    run.await_state("/engine/input/composition/text", json!("한"));
    assert_eq!(run.state("/models/profile/name"), "Jérôme ");
    desktop.server.xdotool("key r m f Return");
    run.await_state("/models/profile/name", json!("Jérôme 한글"));
    run.await_state("/engine/window/text_area", Value::Null);
    drop(run);

    let mut run = desktop.run("gl1", &[]).unwrap();
    desktop.await_size(&mut run, SIZE);
    assert_eq!(run.state("/models/profile/name"), "Jérôme 한글");
}
