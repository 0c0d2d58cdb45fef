use std::{collections::BTreeSet, sync::Arc};

use glam::Vec2;
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::{Atlas, AtlasFrame, Image, Rect};

use super::{
    Pack, extras,
    schema::{self, Entries, Number, Raw},
};
use crate::{
    problem::{Budget, Problem},
    tags::CLIP_STEPS,
    text::Text,
};

const FRAMES: Budget = Budget::new(1 << 20, "frames in one atlas");
/// Each slice is looked up for each frame of a sheet that leaves some out.
const SLICE_FRAMES: Budget = Budget::new(1 << 22, "slices times frames in one atlas");

/// Joins packs into one atlas, within limits that they all share.
pub(super) struct Builder<'a> {
    pub(super) context: &'a mut dyn LoadContext,
    pub(super) atlas: Atlas,
    pub(super) steps: Budget,
    pub(super) slice_frames: Budget,
    warnings: BTreeSet<&'static str>,
}

struct Page<'a> {
    text: Text<'a>,
    image: Arc<Image>,
    scale: Option<Number>,
    frames: &'a Entries<'a>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(context: &'a mut dyn LoadContext) -> Self {
        let (atlas, warnings) = Default::default();
        Self { context, atlas, steps: CLIP_STEPS, slice_frames: SLICE_FRAMES, warnings }
    }

    pub(super) fn build(mut self, packs: &[Pack]) -> Result<Atlas, LoadError> {
        let pages: Vec<_> = packs.iter().map(|pack| self.ask_for_pages(pack)).collect();
        let mut ranges = Vec::new();
        for pages in pages.into_iter().collect::<Result<Vec<_>, _>>()? {
            let start = self.atlas.frames().len();
            pages.into_iter().try_for_each(|page| self.add_page(page))?;
            ranges.push(start..self.atlas.frames().len());
        }
        // An animation may use frames from any pack.
        for (pack, frames) in packs.iter().zip(ranges) {
            self.add_animations(pack)?;
            self.add_marks(pack, frames)?;
        }
        self.warnings.into_iter().for_each(|warning| self.context.warn(warning.to_owned()));
        Ok(self.atlas)
    }

    fn ask_for_pages<'p>(&mut self, pack: &'p Pack) -> Result<Vec<Page<'p>>, LoadError> {
        let Pack { text, sheet, .. } = pack;
        let own = match (&sheet.frames, sheet.meta.image) {
            (Some(frames), Some(image)) => Some((image, sheet.meta.scale, frames)),
            (None, _) if !sheet.textures.is_empty() => None,
            _ => {
                let problem = Problem::damaged("a sprite sheet needs `frames` and `meta.image`");
                return Err(text.error(0..1, problem));
            }
        };
        let listed = sheet.textures.iter().map(|page| (page.image, page.scale, &page.frames));
        let ask = |(image, scale, frames)| {
            Ok(Page { text: *text, image: pack.image(image, self.context)?, scale, frames })
        };
        let answers: Vec<_> = own.into_iter().chain(listed).map(ask).collect();
        answers.into_iter().collect()
    }

    fn add_page(&mut self, Page { text, image, scale, frames }: Page) -> Result<(), LoadError> {
        FRAMES.check((self.atlas.frames().len() + frames.0.len()) as u64)?;
        let page = self.atlas.add_page(image);
        for (key, json) in &frames.0 {
            let fail = |problem| text.error(text.span_of(json.get()), problem);
            let mut frame = self.frame(key.clone(), text.json(json.get())?).map_err(fail)?;
            (frame.page, frame.scale) = (page, scale.map_or(1.0, |scale| scale.0));
            if frame.scale == 0.0 {
                return Err(fail(Problem::damaged("the sheet's `scale` is 0")));
            }
            self.atlas.add_frame(frame).map_err(|error| fail(Problem::damaged(error)))?;
        }
        Ok(())
    }

    fn frame(&mut self, key: Option<String>, json: schema::Frame) -> Result<AtlasFrame, Problem> {
        if json.triangles.is_some() {
            self.warnings
                .insert("polygon packing is not supported: frames may show their neighbours");
        }
        let name = key.or(json.filename).unwrap_or_else(|| self.atlas.frames().len().to_string());
        let area = Rect::from(json.frame);
        let full_size = json.source_size.map_or(area.size(), Vec2::from);
        if ![area.min, area.size(), full_size].iter().all(|it| it.cmpge(Vec2::ZERO).all()) {
            return Err(Problem::damaged(format!("frame `{name}` has a negative place or size")));
        }

        let mut frame = AtlasFrame::new(name, area.min.as_uvec2(), area.size().as_uvec2());
        frame.rotated = json.rotated;
        frame.full_size = full_size;
        frame.trim_offset = json.sprite_source_size.map_or(Vec2::ZERO, Vec2::from);
        frame.pivot = json.anchor.or(json.pivot).map_or(Vec2::ZERO, Vec2::from);
        frame.seconds = json.duration.map_or(frame.seconds, |millis| millis.0 / 1000.0);
        frame.center = json.borders.as_ref().and_then(|it| extras::center(it, full_size));
        if json.borders.is_some() && frame.center.is_none() {
            self.warnings.insert("nine-slice borders that lack a side are left out");
        }
        Ok(frame)
    }

    /// TexturePacker's animations, which are lists of names.
    fn add_animations(&mut self, Pack { text, sheet, .. }: &Pack) -> Result<(), LoadError> {
        for (name, list) in &sheet.animations.0 {
            let name = name.clone().unwrap_or_else(|| self.atlas.clips.len().to_string());
            let index = |json: Raw| {
                let frame: String = text.json(json.get())?;
                self.atlas.index_of(&frame).ok_or_else(|| {
                    let problem =
                        format!("animation `{name}` uses `{frame}`, which is not a frame");
                    text.error(text.span_of(json.get()), Problem::damaged(problem))
                })
            };
            let frames = text.json::<Vec<Raw>>(list.get())?.into_iter().map(index);
            let clip = self.atlas.clip_of(frames.collect::<Result<Vec<_>, _>>()?);
            self.atlas.clips.entry(name).or_insert(clip);
        }
        Ok(())
    }
}
