//! What the timeline shows: its reach, and marks for what happened there.

use std::collections::BTreeMap;

use greenroom_abstractions::{InputEvent, Order, RuntimeEvent};
use greenroom_devtools::{Mark, MarkKind, Track};
use greenroom_state::Snapshot;
use greenroom_timeline::{Entry, Timeline};

use super::Frame;

/// The most characters of a mark's text.
const MAX_TEXT: usize = 120;

/// The marks that runtime events have left, by position. The timeline knows the others itself.
/// A position has one of each kind, so they are bounded as the history is.
#[derive(Default)]
pub(crate) struct Marks(BTreeMap<(u64, MarkKind), String>);

impl Marks {
    pub(super) fn note(&mut self, position: u64, event: &RuntimeEvent) {
        use MarkKind::{Edit, Event, Reload, Switch};
        let (kind, text) = match event {
            RuntimeEvent::TransitionFinished { committed: true, scene, .. } => {
                (Switch, format!("to {}", scene.map_or("no scene", |it| it.as_str())))
            }
            RuntimeEvent::TransitionRolledBack { cause, .. } => {
                (Switch, format!("rolled back: {cause}"))
            }
            RuntimeEvent::ModuleReloaded { stamp, .. } => (Reload, format!("build {stamp}")),
            RuntimeEvent::AssetReloaded { name } => (Edit, name.to_string()),
            RuntimeEvent::PipelineReloaded { file } => (Edit, file.clone()),
            RuntimeEvent::SaveWritten { slot } => (Event, format!("saved {slot}")),
            RuntimeEvent::SaveDeleted { slot } => (Event, format!("deleted the save {slot}")),
            RuntimeEvent::AssetFailed { cause, .. }
            | RuntimeEvent::PipelineRejected { cause, .. }
            | RuntimeEvent::ModuleRejected { cause }
            | RuntimeEvent::ModulePanicked { cause }
            | RuntimeEvent::SaveFailed { cause, .. } => (Event, cause.clone()),
            _ => return,
        };
        self.0.insert((position, kind), shortened(&text));
    }

    /// Before a tick: drops what is out of reach, and the switch that this tick may not repeat.
    pub(super) fn prune(&mut self, timeline: &Timeline) {
        if self.0.is_empty() {
            return;
        }
        let now = timeline.position();
        let (first, last) = (now - timeline.ticks_behind(), now + timeline.ticks_ahead());
        while self.0.first_entry().filter(|it| it.key().0 < first).map(|it| it.remove()).is_some() {
        }
        while self.0.last_entry().filter(|it| it.key().0 > last).map(|it| it.remove()).is_some() {}
        self.0.remove(&(now + 1, MarkKind::Switch));
    }
}

impl Frame {
    /// The ticks within reach, without their marks.
    pub(crate) fn reach(&self) -> Track {
        let (timeline, now) = (&self.timeline, self.timeline.position());
        let first = now - timeline.ticks_behind();
        let clock = |(position, state): (u64, &Snapshot)| {
            Some((position, state.get("engine.clock.tick").ok()?.to().ok()?))
        };
        let mut clocks = Vec::from_iter(timeline.beginnings().filter_map(clock));
        if clocks.is_empty() {
            clocks.push((now, self.game.status().tick));
        }
        let (last, looped) = (now + timeline.ticks_ahead(), timeline.looped());
        Track { first, now, last, clocks, looped, marks: Vec::new() }
    }

    /// The same with them.
    pub(crate) fn track(&self) -> Track {
        let mut track = self.reach();
        let mark = |position, kind, text| Mark { position, kind, text };
        let noted = self.marks.0.iter().map(|(&(at, kind), text)| mark(at, kind, text.clone()));
        let loads = track.clocks.iter().skip(1);
        let loads = loads.map(|&(at, _)| mark(at, MarkKind::Load, "the whole game".into()));
        let entries = self.timeline.entries();
        let entries = entries.filter_map(|(at, it)| describe(it).map(|it| mark(at, it.0, it.1)));
        let all = entries.chain(loads).chain(noted);
        track.marks = all.filter(|it| (track.first..=track.last).contains(&it.position)).collect();
        track.marks.sort_by_key(|mark| mark.position);
        track
    }
}

fn describe(entry: &Entry) -> Option<(MarkKind, String)> {
    Some(match entry {
        Entry::Tick(input) => (MarkKind::Input, press(input.first_press()?)),
        Entry::Order(order) => (MarkKind::Edit, shortened(&command(order))),
        Entry::Models(models) => {
            let keys = models.keys().filter(|key| key.contains('/'));
            (MarkKind::Load, shortened(&Vec::from_iter(keys).join(", ")))
        }
        Entry::State(_) | Entry::Edit(_) => return None,
    })
}

fn press(event: InputEvent) -> String {
    match event {
        InputEvent::Pressed(button) => button.to_string(),
        InputEvent::Action(action) | InputEvent::PlayerAction(_, action) => action.to_string(),
        InputEvent::Tilted(control, _) | InputEvent::Gamepad(_, control, _) => {
            format!("{control:?}")
        }
        other => format!("{other:?}"),
    }
}

fn command(order: &Order) -> String {
    match order {
        Order::Goto(scene) => format!("scene.goto({scene})"),
        Order::Push(scene) => format!("scene.push({scene})"),
        Order::Pop => "scene.pop".into(),
        Order::Run { id, arguments } => format!("{id}({})", arguments.join(", ")),
        Order::Set { path, json } => format!("state.set({path}, {json})"),
    }
}

fn shortened(text: &str) -> String {
    text.lines().next().unwrap_or_default().chars().take(MAX_TEXT).collect()
}
