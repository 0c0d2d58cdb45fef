use greenroom::{
    Button, Translations, Volumes,
    menus::{Options, OptionsMenu},
    prelude::{Key::*, *},
};
use greenroom_host::{InputEvent, Session};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::tap;
use crate::rig::{Drive, Rig, assert_says, message};

#[derive(Serialize, Deserialize)]
struct Meadow;

impl Scene for Meadow {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("kept", "", |_, ctx, ()| {
            let music = (ctx.model::<Volumes>()?.get(Volumes::MUSIC) * 10.0).round() as u32;
            Ok((music, ctx.is_fullscreen(), ctx.language()))
        });
        setup.command("keys", "", |_, ctx, ()| {
            let names = |action| {
                Vec::from_iter(ctx.input().buttons(action).iter().map(ToString::to_string))
            };
            Ok(["jump", "dig", "left"].map(|action| names(action).join(", ")))
        });
        Ok(())
    }
}

/// Its rows are two volumes, full screen, the language, three actions, Reset and Back.
fn with_menu() -> Game {
    Game::new("Options")
        .bind("jump", [Button::from(Space), Pad::South.into()])
        .bind("dig", [F])
        .bind("left", [A])
        .bind("map", [M])
        .plugin(Translations::new(["en.ftl", "he.ftl"]))
        .plugin(OptionsMenu::new().actions([("jump", "Jump"), ("dig", "Dig"), ("left", "Left")]))
}

fn rig() -> Rig {
    let rig = Rig::new();
    rig.write("assets/en.ftl", "language-name = English");
    rig.write("assets/he.ftl", "language-name = עברית");
    rig
}

fn open(rig: &Rig) -> Option<Session> {
    let mut flags = rig.flags();
    flags.size = Some(uvec2(320, 240));
    let mut session = rig.start(|| with_menu().start(Meadow), flags)?.expect("the game starts");
    session.run(&["scene.push(options)", "wait(2)"]);
    Some(session)
}

fn keys_after(session: &mut Session, keys: &[Key]) -> Value {
    tap(session, keys.iter().copied());
    session.run(&["keys"])
}

#[test]
fn each_change_is_kept_though_the_game_never_ends_well() {
    let rig = rig();
    let Some(mut first) = open(&rig) else { return };
    tap(&mut first, [A, A, Down, Down, Enter, Down, Enter, Down, Enter, Down, Enter, J]);
    first.run(&["wait(60)"]);

    let mut second = open(&rig).unwrap();
    assert_eq!(second.run(&["kept"]), json!([8, true, "he"]));
    // The menu is mirrored now, so left is louder.
    assert_eq!(keys_after(&mut second, &[A]), json!(["J, Pad south", "F", "A"]));
    assert_eq!(second.run(&["kept"])[0], 9);
    assert_eq!(keys_after(&mut second, &[Up, Up, Enter])[0], "Space, Pad south");
    tap(&mut second, [Escape]);
    assert_eq!(second.run(&["scene.current"])["id"], "meadow");
}

#[test]
fn a_button_in_use_is_swapped_on_a_second_press_unless_the_menu_could_not_undo_that() {
    let rig = rig();
    let Some(mut session) = open(&rig) else { return };
    let before = keys_after(&mut session, &[Down, Down, Down, Down, Enter]);
    let asking = session.screenshot().unwrap();
    assert_eq!(keys_after(&mut session, &[M, M, F]), before);
    assert!(session.screenshot().unwrap().pixels() != asking.pixels(), "no conflict is shown");
    let swapped = keys_after(&mut session, &[F]);
    assert_eq!(swapped, json!(["F, Pad south", "Space", "A"]));

    // Menus need both `left` and `confirm`. Escape ends the waiting, and no more.
    assert_eq!(keys_after(&mut session, &[Down, Down, Enter, Enter, Enter, Escape]), swapped);
    assert_eq!(session.run(&["scene.current"])["id"], "options");
}

#[test]
fn no_swap_gives_a_direction_the_key_that_confirms() {
    let rig = rig();
    let Some(mut session) = open(&rig) else { return };
    let before = keys_after(&mut session, &[Down, Down, Down, Down, Enter]);
    assert_eq!(keys_after(&mut session, &[A, A]), before);
    assert_eq!(keys_after(&mut session, &[J]), json!(["J, Pad south", "F", "A"]));
}

#[test]
fn an_action_that_is_not_bound_is_refused_at_the_start() {
    let (rig, menu) = (Rig::new(), || OptionsMenu::new().actions([("jmup", "Jump")]));
    let game = move || Game::new("Typo").plugin(menu()).start(Meadow);
    let Some(started) = rig.start(game, rig.flags()) else { return };
    assert_says(message(started.and_then(|mut it| it.exec("wait(2)"))), &["jmup"]);
}

#[test]
fn the_wait_for_a_key_survives_the_five_changes() {
    // A load rightly keeps the player's options, so no key here changes one.
    let input = |tick: u64| {
        let key = if tick < 10 { Down } else { [Enter, M, F, M, Escape][tick as usize % 5] };
        let events = [InputEvent::Pressed(key.into()), InputEvent::Released(key.into())];
        if tick < 6 { Vec::new() } else { events.into() }
    };
    let game = || with_menu().start(Meadow).system(Opener(false));
    let Some(end) = rig().assert_survives_five_changes_with(game, 64, input) else { return };
    assert_eq!(end["scenes"]["options#2"]["waiting"]["action"], "jump");
}

/// Whether it has opened the menu.
#[derive(Serialize, Deserialize)]
struct Opener(bool);

impl System for Opener {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.scene_name().is_some() && !std::mem::replace(&mut self.0, true) {
            ctx.push(Options::default())?;
        }
        Ok(())
    }
}
