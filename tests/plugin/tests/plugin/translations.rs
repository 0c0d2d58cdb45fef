//! Text in the player's language.

use greenroom::{Translations, prelude::*};
use greenroom_host::Session;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rig::{Drive, Rig, assert_says};

/// It keeps what it has said, so a wrong language in any tick would show in its state.
#[derive(Default, Serialize, Deserialize)]
struct Bard {
    said: Vec<String>,
}

impl Scene for Bard {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("say(key)", "", |_, ctx, key: String| {
            Ok(ctx.tr(&key).with("count", 0.1_f32).with("who", &ctx.tr("hero")).to_string())
        });
        setup.command("speak(tag)", "", |_, ctx, tag: String| ctx.set_language(Name::intern(&tag)));
        setup.command("language", "", |_, ctx, ()| Ok((ctx.language(), ctx.is_right_to_left())));
        setup.command("languages", "", |_, ctx, ()| Ok(ctx.languages()));
        setup.command("ready", "", |_, ctx, ()| {
            Ok(ctx.tr_or("slot", "Slot { $count } {a}").with("count", 2).to_string())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.said.len() % 13 == 12 {
            ctx.set_language(if ctx.is_right_to_left() { "en" } else { "he" })?;
        }
        self.said.push(ctx.tr("coins").with("count", self.said.len() % 3).into());
        Ok(())
    }
}

fn game() -> Game {
    let files = ["en.ftl", "en-GB.ftl", "he/menus.ftl", "he/story.ftl"];
    Game::new("Bard").plugin(Translations::new(files)).start(Bard::default())
}

fn rig() -> Rig {
    let rig = Rig::new();
    std::fs::create_dir(rig.path("assets/he")).expect("the folder can be written to");
    let coins = "coins = { $count ->\n [one] A coin\n *[other] { $count } coins\n}";
    let rest = "language-name = English\nhero = Ann\ngray = { $who } is gray";
    rig.write("assets/en.ftl", format!("{coins}\n{rest}"));
    rig.write("assets/en-GB.ftl", "gray = { $who } is grey");
    rig.write("assets/he/menus.ftl", "\u{feff}language-name = עברית\r\nslot = תא\r\n");
    rig.write("assets/he/story.ftl", "coins = מטבעות");
    rig
}

fn paused(rig: &Rig) -> Option<Session> {
    let mut session = rig.play(game)?;
    session.run(&["pause", "speak(en)"]);
    Some(session)
}

#[test]
fn the_language_survives_the_five_changes() {
    rig().assert_survives_five_changes(game);
}

#[test]
fn a_message_comes_from_the_language_or_else_from_the_first() {
    let rig = rig();
    let Some(mut session) = paused(&rig) else { return };
    let offered = json!([["en", "English"], ["en-GB", "en-GB"], ["he", "עברית"]]);
    assert_eq!(session.run(&["languages"]), offered);
    assert_eq!(session.run(&["say(coins)"]), "0.1 coins");
    assert_eq!(session.run(&["ready"]), "Slot 2 {a}");
    assert_eq!(session.run(&["speak(en-GB)", "say(gray)"]), "Ann is grey");
    assert_eq!(session.run(&["speak(he)", "language"]), json!(["he", true]));
    let said = ["say(coins)", "ready", "say(gray)", "say(no-such)"].map(|it| session.run(&[it]));
    assert_eq!(said, ["מטבעות", "תא", "Ann is gray", "no-such"]);
    assert_says(session.refusal("speak(fr)"), &["no translation into `fr`"]);
}

#[test]
fn a_plugin_s_english_comes_before_the_first_language_for_a_reader_of_english() {
    fn hebrew_first() -> Game {
        let files = ["he/menus.ftl", "he/story.ftl", "en.ftl"];
        Game::new("Bard").plugin(Translations::new(files)).start(Bard::default())
    }
    let rig = rig();
    let Some(mut session) = rig.play(hebrew_first) else { return };
    assert_eq!(session.run(&["pause", "speak(en)", "ready"]), "Slot 2 {a}");
    assert_eq!(session.run(&["speak(he)", "ready"]), "תא");
}

#[test]
fn the_system_s_language_counts_until_the_player_chooses() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    assert_eq!(session.run(&["pause", "language"])[0], "en");
    session.set_languages(["fi-FI", "he-IL", "en-US"]);
    assert_eq!(session.run(&["step(1)", "language"])[0], "he");
    assert_eq!(session.run(&["speak(en-GB)", "step(1)", "language"])[0], "en-GB");
}

#[test]
fn an_edit_shows_at_once_and_a_broken_one_leaves_the_last_good_version() {
    let rig = rig();
    let Some(mut session) = paused(&rig) else { return };
    assert_eq!(session.run(&["speak(en-GB)", "say(gray)"]), "Ann is grey");
    rig.write("assets/en-GB.ftl", "gray = { $who } is ashen");
    assert_eq!(session.run(&["assets.reload(en-GB.ftl)", "say(gray)"]), "Ann is ashen");
    rig.write("assets/en-GB.ftl", "gray = Ann is\nwhite");
    assert_says(session.refusal("assets.reload(en-GB.ftl)"), &["en-GB.ftl:2:6"]);
    assert_eq!(session.run(&["say(gray)"]), "Ann is ashen");
}
