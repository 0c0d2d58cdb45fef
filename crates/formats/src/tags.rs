use std::ops::RangeInclusive;

use greenroom_abstractions::LoadContext;
use greenroom_media::{Atlas, Playback};

use crate::problem::{Budget, Problem};

/// Tags can overlap and repeat, so a short file can describe very long clips.
pub(crate) const CLIP_STEPS: Budget = Budget::new(1 << 20, "steps in the clips of one atlas");

/// An Aseprite tag, from its own file or from its JSON export.
pub(crate) struct Tag<'a> {
    pub(crate) name: &'a str,
    pub(crate) frames: RangeInclusive<u32>,
    pub(crate) reverse: bool,
    pub(crate) ping_pong: bool,
    /// How many passes it plays, or 0 for no end. There and back is two.
    pub(crate) passes: u16,
}

impl Tag<'_> {
    /// Adds the clip that plays the tag.
    pub(crate) fn add_to(
        self,
        atlas: &mut Atlas,
        steps: &mut Budget,
        context: &mut dyn LoadContext,
    ) -> Result<(), Problem> {
        let Self { name, frames, reverse, ping_pong, passes } = self;
        let (first, last, count) = (*frames.start(), *frames.end(), atlas.frames().len());
        if first > last || last as usize >= count {
            let range = format!("tag `{name}` runs from frame {first} to {last}");
            return Err(Problem::damaged(format!(
                "{range}, but there are {count}, counted from 0"
            )));
        }
        if atlas.clips.contains_key(name) {
            context.warn(format!("two tags are called `{name}`; the later one is left out"));
            return Ok(());
        }
        steps.spend(u64::from(last - first + 1) * u64::from(passes.max(1)))?;

        let mut clip = atlas.clip_of(frames);
        if passes == 0 {
            clip.reverse = reverse;
            clip.playback = if ping_pong { Playback::PingPong } else { Playback::Loop };
        } else {
            let mut pass = std::mem::take(&mut clip.frames);
            for index in 0..passes {
                let turning = ping_pong && index > 0;
                if turning || (reverse && index == 0) {
                    pass.reverse();
                }
                clip.frames.extend(&pass[usize::from(turning)..]);
            }
            clip.playback = Playback::Once;
        }
        atlas.clips.insert(name.to_owned(), clip);
        Ok(())
    }
}
