//! The commands that read and change one value of the state.

use glam::Vec2;
use greenroom_abstractions::{Order, Result};
use miette::IntoDiagnostic;
use serde_json::json;

use super::{CommandError, Outcome, control, parse};
use crate::Session;

pub(super) fn get(session: &mut Session, path: &str) -> Result<Outcome> {
    let value = session.frame.game.snapshot()?.get(path)?;
    serde_json::to_value(value).into_diagnostic().map(Outcome::Done)
}

pub(super) fn set(session: &mut Session, text: &str) -> Result<Outcome> {
    let usage = "usage: state.set(path, json), as in `state.set(models.score.points, 10)`";
    let (path, json) = parse::first_and_rest(text).ok_or(CommandError::Usage(usage.into()))?;
    control::obey(session, Order::Set { path: path.into(), json: json.into() })
}

pub(super) fn pick(session: &mut Session, text: &str) -> Result<Outcome> {
    let number = |text: &String| text.parse().ok().filter(|it: &f32| it.is_finite());
    let point =
        parse::arguments(text, 2).and_then(|it| Some(Vec2::new(number(&it[0])?, number(&it[1])?)));
    let usage = "usage: state.pick(x, y); both are in logical pixels, from the window's top left";
    let point = point.ok_or(CommandError::Usage(usage.into()))?;
    Ok(Outcome::Done(json!(session.frame.game.pick(session.frame.drawing.view, point)?)))
}
