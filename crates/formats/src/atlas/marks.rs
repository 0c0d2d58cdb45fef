use std::ops::Range;

use greenroom_abstractions::LoadError;
use greenroom_media::{Rect, SliceKey};

use super::{
    Pack,
    builder::Builder,
    extras::user_data,
    schema::{self, Direction, Slice},
    series::FrameName,
    timeline::Timeline,
};
use crate::{problem::Problem, tags::Tag};

const ONE_TAG: &str = "the sheet seems to be an export of one tag, so the tags of its length play \
                       its frames and the others are left out; \"Split Tags\" would name it";

impl Builder<'_> {
    /// Adds Aseprite's tags and slices from a pack, which has these of the atlas's frames.
    pub(super) fn add_marks(&mut self, pack: &Pack, frames: Range<usize>) -> Result<(), LoadError> {
        let (start, text, meta) = (frames.start as u32, pack.text, &pack.sheet.meta);
        let tags = meta.tags.iter().map(|json| text.json(json.get()));
        let tags = tags.collect::<Result<Vec<schema::Tag>, _>>()?;
        let names: Vec<_> =
            self.atlas.frames()[frames].iter().map(|it| FrameName::new(&it.name)).collect();
        let timeline = Timeline::of(&names, &tags, meta);

        let mut left_out = Vec::new();
        for (index, (tag, json)) in tags.iter().zip(&meta.tags).enumerate() {
            let (first, last) = match timeline.as_ref().map(|timeline| &timeline.tags[index]) {
                Some(frames) if frames.is_empty() => {
                    left_out.push(&*tag.name);
                    continue;
                }
                Some(frames) => (frames.start as u32, frames.end as u32 - 1),
                None => (tag.from.0 as u32, tag.to.0 as u32),
            };
            if let Some(data) = user_data(&tag.data, &tag.color) {
                self.atlas.user_data.tags.entry(tag.name.clone()).or_insert(data);
            }
            let tag = Tag {
                name: &tag.name,
                frames: start.saturating_add(first)..=start.saturating_add(last),
                reverse: matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse),
                ping_pong: matches!(
                    tag.direction,
                    Direction::Pingpong | Direction::PingpongReverse
                ),
                passes: tag.repeat.map_or(0, |repeat| repeat.0 as u16),
            };
            tag.add_to(&mut self.atlas, &mut self.steps, self.context)
                .map_err(|problem| text.error(text.span_of(json.get()), problem))?;
        }
        if timeline.as_ref().is_some_and(|timeline| timeline.is_one_tag) {
            self.context.warn(ONE_TAG.to_owned());
        } else if !left_out.is_empty() {
            let names = left_out.join("`, `");
            self.context.warn(format!("tags with no frame in the sheet are left out: `{names}`"));
        }

        for slice in &meta.slices {
            if let Some(data) = user_data(&slice.data, &slice.color) {
                self.atlas.user_data.slices.entry(slice.name.clone()).or_insert(data);
            }
            let keys = self.keys(slice, timeline.as_ref())?.into_iter();
            let keys = keys
                .map(|key| SliceKey { from_frame: start.saturating_add(key.from_frame), ..key });
            self.atlas.slices.entry(slice.name.clone()).or_default().extend(keys);
        }
        Ok(())
    }

    /// A slice's keys, by the pack's frames.
    fn keys(
        &mut self,
        slice: &Slice,
        timeline: Option<&Timeline>,
    ) -> Result<Vec<SliceKey>, Problem> {
        let keys = slice.keys.iter().map(|key| SliceKey {
            from_frame: key.frame.0 as u32,
            area: key.bounds.into(),
            center: key.center.map(Into::into),
            pivot: key.pivot.map(Into::into),
        });
        let mut keys: Vec<_> = keys.collect();
        let moved = timeline.filter(|it| (0..).zip(&it.numbers).any(|(at, &number)| at != number));
        let Some(Timeline { numbers, .. }) = moved else { return Ok(keys) };
        self.slice_frames.spend(numbers.len() as u64)?;
        keys.sort_by_key(|key| key.from_frame);

        let hidden = SliceKey { from_frame: 0, area: Rect::default(), center: None, pivot: None };
        let (mut changes, mut previous) = (Vec::new(), 0);
        for (from_frame, &number) in (0..).zip(numbers) {
            let begun = keys.partition_point(|key| key.from_frame <= number);
            if std::mem::replace(&mut previous, begun) != begun {
                let key = keys[..begun].last().unwrap_or(&hidden);
                changes.push(SliceKey { from_frame, ..key.clone() });
            }
        }
        Ok(changes)
    }
}
