//! The text files that libGDX's texture packer writes.

mod region;
mod syntax;

use std::{collections::BTreeMap, sync::Arc};

use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Atlas, Image};

use self::syntax::{Block, blocks};
use crate::{
    problem::{Budget, Problem},
    text::Text,
};

const PAGES: Budget = Budget::new(1024, "pages in one atlas");
const REGIONS: Budget = Budget::new(1 << 20, "frames in one atlas");
/// Such a page is copied, to give it straight alpha.
const PREMULTIPLIED: Budget = Budget::new(1 << 28, "pixels in premultiplied pages");

/// Loads an [`Atlas`] from libGDX's `.atlas`, in the old layout or the new, with all its pages.
///
/// - A region is a frame, however it was trimmed or rotated.
/// - Regions with an `index` are named as their files were, such as `walk_3`. Together they are the
///   looping clip `walk`, at 10 frames a second, and `walk` also names the first of them.
/// - A `split` is the frame's [`center`](greenroom_media::AtlasFrame::center), as a nine-slice.
/// - A page with `pma: true` has its colours divided by alpha again.
///
/// A page's `filter`, `format` and `repeat` are not read, nor a region's `pad` and custom values.
///
/// An atlas may have 1,024 pages and 2²⁰ regions, with 256 fields each, and 2²⁸ pixels in its
/// premultiplied pages.
#[derive(Clone, Copy, Debug, Default)]
pub struct LibGdxLoader;

impl Loader for LibGdxLoader {
    type Asset = Atlas;

    fn extensions(&self) -> &[&str] {
        &["atlas"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Atlas, LoadError> {
        let path = context.path().to_owned();
        let text = Text::new(&path, bytes)?;
        let mut images = images(text, &pages(text)?, context)?.into_iter();

        let (mut atlas, mut page) = (Atlas::default(), 0);
        let mut series = BTreeMap::<&str, Vec<(u32, u32)>>::new();
        for block in blocks(text) {
            let block = block?;
            if is_page(&block) {
                page = images.next().map_or(page, |image| atlas.add_page(image));
                continue;
            }
            let (mut frame, index) = block.region()?;
            frame.page = page;
            let added = atlas.add_frame(frame);
            let added = added.map_err(|error| block.error(block.name, Problem::damaged(error)))?;
            if let Some(index) = index {
                series.entry(block.name).or_default().push((index, added));
            }
        }
        for (name, mut frames) in series {
            frames.sort_unstable();
            atlas.add_alias(name, frames[0].1);
            let clip = atlas.clip_of(frames.into_iter().map(|(_, frame)| frame));
            atlas.clips.insert(name.to_owned(), clip);
        }
        Ok(atlas)
    }
}

/// An empty line starts a page, unless it has strayed in before a region.
fn is_page(block: &Block) -> bool {
    block.follows_gap && !block.has_place()
}

/// Finds the pages, and checks the outline of the file before any image is asked for.
fn pages(text: Text<'_>) -> Result<Vec<Block<'_>>, LoadError> {
    if text.body.trim_start().starts_with(['{', '[']) {
        let instead = "if this is a sprite sheet, end its name with `.json`";
        return Err(text.error(0..1, Problem::unsupported("JSON in an `.atlas` file", instead)));
    }
    let (mut pages, mut page_budget, mut region_budget) = (Vec::new(), PAGES, REGIONS);
    for block in blocks(text) {
        let block = block?;
        let fail = |problem| block.error(block.name, problem);
        if is_page(&block) {
            page_budget.spend(1).map_err(fail)?;
            pages.push(block);
        } else if pages.is_empty() {
            return Err(fail(Problem::damaged("this region comes before the name of any image")));
        } else {
            region_budget.spend(1).map_err(fail)?;
            block.region()?;
        }
    }
    if pages.is_empty() {
        return Err(text.error(0..0, Problem::damaged("the atlas names no image")));
    }
    Ok(pages)
}

fn images(
    text: Text,
    pages: &[Block],
    context: &mut dyn LoadContext,
) -> Result<Vec<Arc<Image>>, LoadError> {
    let answers: Vec<_> = pages.iter().map(|page| context.dependency::<Image>(page.name)).collect();
    let mut budget = PREMULTIPLIED;
    let finish = |(page, answer): (&Block, Result<Arc<Image>, _>)| {
        let image =
            answer.map_err(|error| text.blame(text.span_of(page.name), page.name, error))?;
        if !page.get("pma").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            return Ok(image);
        }
        let pixels = image.pixels();
        budget.spend(pixels.len() as u64).map_err(|problem| page.error(page.name, problem))?;
        Ok(Arc::new(Image::from_premultiplied(image.size(), pixels.as_flattened().to_vec())?))
    };
    pages.iter().zip(answers).map(finish).collect()
}
