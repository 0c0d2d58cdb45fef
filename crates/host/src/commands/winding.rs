//! The commands of the timeline.

use greenroom_abstractions::Result;
use greenroom_devtools::Mark;
use serde_json::{Value, json};

use super::{CommandError, Outcome};
use crate::{Session, frame::Tick};

/// What each of their arguments is.
pub(super) const TICK: &str = "a tick, or a number of ticks from now with + or -";

pub(super) fn seek(session: &mut Session, ticks: &[String]) -> Result<Outcome> {
    let [position] = positions(session, ticks)?;
    session.frame.wind_to(position)?;
    Ok(Outcome::Done(json!({ "tick": session.frame.game.status().tick })))
}

pub(super) fn begin_loop(session: &mut Session, ticks: &[String]) -> Result<Outcome> {
    let [from, to] = positions(session, ticks)?;
    session.frame.begin_loop(from..to)?;
    Ok(Outcome::Done(show(session)?["loop"].take()))
}

pub(super) fn end_loop(session: &mut Session) -> Result<Outcome> {
    session.frame.timeline.end_loop();
    Ok(Outcome::Done(Value::Null))
}

pub(super) fn show(session: &mut Session) -> Result<Value> {
    let track = session.frame.track();
    let tick = |position| track.tick_at(position);
    let mark = |it: &Mark| json!({ "tick": tick(it.position), "kind": it.kind, "text": it.text });
    Ok(json!({
        "first": tick(track.first),
        "tick": tick(track.now),
        "last": tick(track.last),
        "loop": track.looped.as_ref().map(|it| json!({ "from": tick(it.start), "to": tick(it.end) })),
        "marks": Vec::from_iter(track.marks.iter().map(mark)),
    }))
}

fn positions<const N: usize>(session: &Session, texts: &[String]) -> Result<[u64; N]> {
    let mut positions = [0; N];
    for (position, text) in positions.iter_mut().zip(texts) {
        let tick = match text.starts_with(['+', '-']) {
            true => text.parse().map(Tick::FromNow),
            false => text.parse().map(Tick::At),
        };
        let tick = tick.map_err(|_| CommandError::Usage(format!("`{text}` is not {TICK}")))?;
        *position = session.frame.position_of(tick)?;
    }
    Ok(positions)
}
