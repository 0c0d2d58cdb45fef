//! Reads what a state plays, and how a transition fades.

use std::sync::Arc;

use glam::Vec2;
use greenroom_animation::Motion;
use greenroom_media::Name;
use greenroom_syntax::json::{Object, Reader, Value, optional};

use super::{clips::Library, needs::Needs};
use crate::{
    Parameter,
    animated::{Amount, Events, Fade, StateMotion},
    define::{ProblemKind, State, json::Dialect, json_reader::FileReader, state::Call, word::Word},
};

const BLEND: &[&str] = &["by", "smooth", "clips"];
/// The fields of a state that mean nothing without a clip or a blend.
const MANNER: &[&str] = &["playback", "reverse", "speed", "root_motion"];

/// What the states and transitions of all of a file's layers say.
pub(super) struct States {
    pub(super) name: Name,
    pub(super) parameters: Vec<(Name, Parameter)>,
    pub(super) library: Library,
    pub(super) needs: Needs,
    pub(super) motions: Vec<StateMotion>,
    pub(super) fades: Vec<Fade>,
}

impl Dialect<Events> for States {
    const STATE: &[&str] = &["blend", "speed", "fade", "root_motion"];
    const TRANSITION: &[&str] = &["fade", "sync"];

    fn state(&mut self, reader: &mut FileReader, fields: &Object, state: &mut State<Events>) {
        let (clip, blend) = (state.clip.take(), optional(fields, "blend"));
        state.plays = optional(fields, "clip").is_some() || blend.is_some();
        let has_manner = MANNER.iter().any(|field| optional(fields, field).is_some());
        let mistake = if clip.is_some() && blend.is_some() {
            Some(("it has both a clip and a blend", "remove one of them"))
        } else if state.plays && !state.children.is_empty() {
            Some(("a state with sub-states cannot play a clip", "give the clip to a sub-state"))
        } else if has_manner && !state.plays {
            Some(("it says how to play a clip, but has none", "name its clip"))
        } else {
            None
        };
        if let Some((found, help)) = mistake {
            reader.problems.structure(&state.name, found, help);
        }

        let (mut motion, point) =
            blend.and_then(|it| self.blend(reader, it)).unwrap_or_else(|| {
                let clip = clip.map(|name| self.library.clip(name, &mut self.needs));
                (clip.map(Motion::from).unwrap_or_default(), [Amount::Fixed(0.0); 2])
            });
        motion = motion.playback(state.playback.take().unwrap_or_default());
        if std::mem::take(&mut state.reverse) {
            motion = motion.reverse();
        }
        if reader.flag(fields, "root_motion") == Some(false) {
            motion = motion.without_root_motion();
        }
        let speed = optional(fields, "speed").and_then(|it| reader.amount(it, &self.parameters));
        let fade = optional(fields, "fade").and_then(|it| reader.seconds(it));
        state.extra = Some(self.motions.len());
        let speed = speed.unwrap_or(Amount::Fixed(1.0));
        self.motions.push(StateMotion { motion, point, speed, fade });
    }

    fn transition(&mut self, reader: &mut FileReader, fields: &Object) -> Option<usize> {
        let seconds = optional(fields, "fade").and_then(|it| reader.seconds(it));
        self.fades.push(Fade { seconds, is_synced: reader.flag(fields, "sync").unwrap_or(false) });
        Some(self.fades.len() - 1)
    }

    fn call(name: Word) -> Call<Events> {
        let event = Name::intern(&name.text);
        Call::Closure(Arc::new(move |events| events.push(event)))
    }
}

impl States {
    fn blend(&mut self, reader: &mut FileReader, value: &Value) -> Option<(Motion, [Amount; 2])> {
        let fields = reader.object(value, BLEND)?;
        let (by, clips) = (reader.required(fields, "by"), reader.required(fields, "clips"));
        let (by, clips) = (by?, clips?);
        let axes = by.as_array().map_or(1, |list| list.elements.len());
        if !(1..=2).contains(&axes) {
            return reader.expected("one parameter, or a list of two", by);
        }
        let point =
            reader.one_or_list(Some(by), |it, by| it.number_parameter(by, &self.parameters));

        let entries = reader.entries(Some(clips));
        if entries.is_empty() && clips.as_object().is_some() {
            return reader.expected("at least one clip", clips);
        } else if let Some((extra, _)) = entries.get(Motion::MAX_CLIPS) {
            let limit = ProblemKind::Limit { what: "clips in a blend", limit: Motion::MAX_CLIPS };
            return reader.problems.add(extra, limit);
        }
        let mut placed = Vec::<(Word, Vec2)>::new();
        for (name, value) in entries {
            let Some(place) = reader.place(value, axes) else { continue };
            if placed.iter().any(|(other, _)| other.text == name.text) {
                reader.problems.duplicate("clip", &name);
            } else if let Some((other, _)) = placed.iter().find(|it| it.1 == place) {
                let found = format!("`{}` is at the same place as `{}`", name.text, other.text);
                reader.problems.structure(&name, found, "give each clip of a blend its own");
            }
            placed.push((name, place));
        }
        let clips = placed.into_iter().map(|(it, at)| (self.library.clip(it, &mut self.needs), at));
        let smooth = optional(fields, "smooth").and_then(|it| reader.seconds(it));
        let point = [0, 1].map(|axis| point.get(axis).copied().unwrap_or(Amount::Fixed(0.0)));
        Some((Motion::blend(clips).smooth(smooth.unwrap_or(0.0)), point))
    }
}

impl FileReader<'_> {
    fn place(&mut self, value: &Value, axes: usize) -> Option<Vec2> {
        match (axes, value.as_array().map(|list| &list.elements[..])) {
            (1, _) => Some(Vec2::new(self.number(value)?, 0.0)),
            (_, Some([x, y])) => Some(Vec2::new(self.number(x)?, self.number(y)?)),
            _ => self.expected("a list of two numbers", value),
        }
    }
}
