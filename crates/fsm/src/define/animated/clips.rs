use std::collections::BTreeMap;

use greenroom_abstractions::Handle;
use greenroom_animation::Clip;
use greenroom_media::Name;
use greenroom_syntax::json::{Reader, Value, optional, span};

use super::needs::{Need, Needs};
use crate::define::{ProblemKind, json_reader::FileReader, word::Word};

const CLIP: &[&str] = &["file", "animation", "events", "offset", "speed"];

/// A file's `clips`: those that need more than their name in the model.
pub(super) struct Library(BTreeMap<String, Clip>);

impl Library {
    pub(super) fn read(reader: &mut FileReader, value: Option<&Value>, needs: &mut Needs) -> Self {
        let mut clips = BTreeMap::new();
        for (name, value) in reader.entries(value) {
            let clip = reader.clip(&name, value, needs).unwrap_or_default();
            needs.offer(&name.text);
            if clips.insert(name.text.clone(), clip).is_some() {
                reader.problems.duplicate("clip", &name);
            }
        }
        Self(clips)
    }

    /// The file's clip of this name, or else the model's.
    pub(super) fn clip(&self, name: Word, needs: &mut Needs) -> Clip {
        self.0.get(&name.text).cloned().unwrap_or_else(|| {
            let clip = Clip::new(Name::intern(&name.text));
            needs.add(name, Need::NamedClip(clip.clone()));
            clip
        })
    }
}

impl FileReader<'_> {
    fn clip(&mut self, name: &Word, value: &Value, needs: &mut Needs) -> Option<Clip> {
        let fields = self.object(value, CLIP)?;
        let [file, animation] =
            ["file", "animation"].map(|it| optional(fields, it).and_then(|it| self.word(it)));
        let handle = file.as_ref().map(|file| Handle::named(Name::intern(&file.text)));
        let named = |word: &Word| Clip::new(Name::intern(&word.text));
        let source = match (handle, &animation) {
            (Some(file), Some(animation)) => named(animation).in_file(file),
            (Some(file), None) => Clip::of_file(file),
            (None, animation) => named(animation.as_ref().unwrap_or(name)),
        };
        if let Some((word, handle)) = file.clone().zip(handle) {
            needs.add(word, Need::File(handle));
        }
        needs.add(animation.or(file).unwrap_or_else(|| name.clone()), Need::Clip(source.clone()));

        let (mut clip, mut count) = (source.clone(), 0);
        for (event, times) in self.entries(optional(fields, "events")) {
            let read = |this: &mut Self, it: &Value| Some((this.seconds(it)?, span(it)));
            for (seconds, at) in self.one_or_list(Some(times), read) {
                count += 1;
                if count > Clip::MAX_EVENTS {
                    let limit = Clip::MAX_EVENTS;
                    let kind = ProblemKind::Limit { what: "events in a clip", limit };
                    return self.problems.add(&event, kind);
                }
                let event = Name::intern(&event.text);
                needs.add(self.word_at("", at), Need::Event(source.clone().event(event, seconds)));
                clip = clip.event(event, seconds);
            }
        }
        if let Some(offset) = optional(fields, "offset").and_then(|it| self.seconds(it)) {
            clip = clip.offset(offset);
        }
        let speed = optional(fields, "speed");
        let speed = speed.and_then(|it| self.number_where("a number above 0", it, |it| it > 0.0));
        Some(speed.into_iter().fold(clip, Clip::speed))
    }
}
