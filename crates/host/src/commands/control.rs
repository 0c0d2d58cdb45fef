//! The commands that change something.

use greenroom_abstractions::{Answer, InputEvent, Order, Result, SaveOutcome, Settings};
use miette::IntoDiagnostic;
use serde_json::{Value, json};

use super::{CommandError, Outcome, built_in, parse, queries};
use crate::Session;

const DONE: Result<Outcome> = Ok(Outcome::Done(Value::Null));

pub(super) fn obey(session: &mut Session, order: Order) -> Result<Outcome> {
    match session.frame.intervene(|frame| frame.obey(order))? {
        Answer::Switch(id) => {
            Ok(Outcome::Switch { id, since: session.frame.reports.journal.recorded })
        }
        Answer::Json(text) => serde_json::from_str(&text).into_diagnostic().map(Outcome::Done),
    }
}

pub(super) fn switch(session: &mut Session, order: Order) -> Result<Outcome> {
    if session.frame.game.is_paused() {
        return Err(CommandError::Paused.into());
    }
    obey(session, order)
}

pub(super) fn reload_asset(session: &mut Session, name: &str) -> Result<Outcome> {
    session.frame.assets.cache.reload(name)?;
    Ok(Outcome::Reload(name.to_owned()))
}

#[cfg(feature = "hotreload")]
pub(super) fn reload_module(session: &mut Session, file: &str) -> Result<Outcome> {
    Ok(Outcome::Done(json!({ "migrations": session.reload(file.as_ref())? })))
}

pub(super) fn accept_module(session: &mut Session) -> Result<Outcome> {
    let (migrations, dropped) = session.accept()?;
    Ok(Outcome::Done(json!({ "migrations": migrations, "dropped": dropped })))
}

pub(super) fn switch_renderer(session: &mut Session) -> Result<Outcome> {
    session.switch_renderer()??;
    queries::renderer(session).map(Outcome::Done)
}

pub(super) fn save(session: &mut Session, slot: &str) -> Result<Outcome> {
    session.frame.save(slot, None).map(|outcome| Outcome::Done(json!(outcome)))
}

pub(super) fn load(session: &mut Session, slot: &str) -> Result<Outcome> {
    used_slot(slot, session.frame.intervene(|frame| frame.load(slot))?)
}

pub(super) fn delete_save(session: &mut Session, slot: &str) -> Result<Outcome> {
    used_slot(slot, session.frame.delete_save(slot)?)
}

fn used_slot(slot: &str, outcome: SaveOutcome) -> Result<Outcome> {
    match outcome {
        SaveOutcome::Empty => {
            Err(CommandError::Failed(format!("nothing is saved in the slot `{slot}`")).into())
        }
        outcome => Ok(Outcome::Done(json!(outcome))),
    }
}

pub(super) fn step(session: &mut Session, ticks: u64) -> Result<Outcome> {
    session.frame.game.pause(ticks);
    Ok(Outcome::Paused)
}

pub(super) fn resume(session: &mut Session) -> Result<Outcome> {
    session.frame.resume_after_failure();
    session.frame.game.resume();
    DONE
}

pub(super) fn rewind(session: &mut Session, ticks: u64) -> Result<Outcome> {
    session.frame.rewind(ticks)?;
    Ok(Outcome::Done(json!({ "tick": session.frame.game.status().tick })))
}

pub(super) fn wait(session: &mut Session, frames: u64) -> Result<Outcome> {
    Ok(Outcome::Frame(session.frames.saturating_add(frames)))
}

/// The text is an action, or an action and a player's number.
pub(super) fn press(session: &mut Session, text: &str) -> Result<Outcome> {
    let settings = session.frame.game.settings();
    let both = parse::arguments(text, 2).filter(|_| settings.actions.iter().all(|it| *it != text));
    let press = match both.as_deref() {
        Some([action, player]) => press_of(settings, action, Some(player))?,
        _ => press_of(settings, text, None)?,
    };
    session.input(press);
    // A paused game takes the one tick.
    if session.frame.game.is_paused() {
        session.frame.game.pause(1);
    }
    Ok(Outcome::Input)
}

/// The text is an action, a number of ticks, and perhaps a player's number.
pub(super) fn hold(session: &mut Session, text: &str) -> Result<Outcome> {
    let usage =
        "usage: hold(action, ticks) or hold(action, ticks, player); `ticks` is a whole number";
    let usage = || CommandError::Usage(usage.into());
    let given =
        parse::arguments(text, 2).or_else(|| parse::arguments(text, 3)).ok_or_else(usage)?;
    let (frame, ticks) = (&mut session.frame, given[1].parse().map_err(|_| usage())?);
    let press = press_of(frame.game.settings(), &given[0], given.get(2))?;
    frame.timeline.require_control()?;
    if ticks == 0 {
        return DONE;
    }
    // It takes over from what a rewind has left, as a key does.
    frame.timeline.take_input(&mut vec![press], &mut frame.game.inbox);
    frame.game.inbox.input.pop_if(|last| *last == press);
    // A paused game takes those ticks.
    if frame.game.is_paused() {
        frame.game.pause(ticks);
    }
    frame.game.holds.add(press, ticks);
    Ok(Outcome::Hold(press))
}

fn press_of(settings: &Settings, action: &str, player: Option<&String>) -> Result<InputEvent> {
    let player = player.map(|player| player_number(player, settings.players)).transpose()?;
    let known = settings.actions.iter().copied().find(|known| *known == action);
    let action = known.ok_or_else(|| {
        CommandError::unknown("action", action, settings.actions.iter().map(|it| it.as_str()))
    })?;
    Ok(player.map_or(InputEvent::Action(action), |it| InputEvent::PlayerAction(it, action)))
}

fn player_number(text: &str, players: usize) -> Result<u8, CommandError> {
    text.parse().ok().filter(|&number| usize::from(number) < players).ok_or_else(|| {
        CommandError::Usage(format!(
            "there is no player `{text}`: the game has room for {players}, numbered from 0"
        ))
    })
}

pub(super) fn screenshot(session: &mut Session, file: &str) -> Result<Outcome> {
    session.save_screenshot(file.as_ref()).map(|()| Outcome::Done(file.into()))
}

pub(super) fn open_overlay(session: &mut Session, panel: &str) -> Result<Outcome> {
    let titles = built_in::panels(&session.frame);
    let alike = || titles.iter().find(|title| title.to_lowercase() == panel.to_lowercase());
    let title = titles.iter().find(|title| *title == panel).or_else(alike);
    let title = title
        .ok_or_else(|| CommandError::unknown("panel", panel, titles.iter().map(String::as_str)))?;
    let overlay = &mut session.tools.overlay;
    overlay.select(title);
    overlay.open();
    overlay.flush_input(&mut session.frame.game.input);
    DONE
}

pub(super) fn close_overlay(session: &mut Session) -> Result<Outcome> {
    session.tools.overlay.close();
    DONE
}

pub(super) fn quit(session: &mut Session) -> Result<Outcome> {
    session.frame.game.quit();
    DONE
}
