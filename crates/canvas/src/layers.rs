use std::ops::Range;

use greenroom_media::{DrawList, RunShading, SpriteInstance, SpriteRun, Sprites};

use crate::Canvas;

/// Takes drawing calls in any order. [`Canvas::sorted`] lends one.
pub struct Layers<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    items: &'c mut Vec<Item>,
}

/// What was recorded at one depth. Its first and last runs may hold other items' sprites too.
struct Item {
    depth: u64,
    /// Its place among the calls, which keeps an unstable sort stable.
    index: u32,
    runs: Range<u32>,
    sprites: Range<u32>,
    vertices: Range<u32>,
}

/// The buffers of a sort, which are kept for the next one.
#[derive(Default)]
pub(crate) struct Sorter {
    items: Vec<Item>,
    runs: Vec<SpriteRun>,
    sprites: Vec<SpriteInstance>,
}

impl<'a> Layers<'_, 'a> {
    /// The canvas, for something that stands at `y` in a layer. It covers lower layers, and in its
    /// own layer whatever has a lesser `y`. Equals keep the order of their calls.
    #[inline]
    pub fn at(&mut self, layer: i32, y: f32) -> &mut Canvas<'a> {
        self.end_item();
        let list = &self.canvas.list;
        let run = list.runs.len() as u32 - u32::from(self.canvas.free_run().is_some());
        let vertex = list.vertices.len() as u32;
        let (index, sprite) = (self.items.len() as u32, list.sprites.len() as u32);
        self.items.push(Item {
            depth: depth(layer, y),
            index,
            runs: run..run,
            sprites: sprite..sprite,
            vertices: vertex..vertex,
        });
        self.canvas
    }

    /// The canvas, for something that lies flat in a layer, behind all that stands in it.
    #[inline]
    pub fn on(&mut self, layer: i32) -> &mut Canvas<'a> {
        self.at(layer, f32::NEG_INFINITY)
    }

    #[inline]
    fn end_item(&mut self) {
        if let Some(item) = self.items.last_mut() {
            let list = &self.canvas.list;
            (item.runs.end, item.sprites.end) = (list.runs.len() as u32, list.sprites.len() as u32);
            item.vertices.end = list.vertices.len() as u32;
        }
    }
}

/// A number that sorts as the pair does.
#[inline]
fn depth(layer: i32, y: f32) -> u64 {
    const SIGN: u32 = 1 << 31;
    // Adding zero turns -0 into 0.
    let y = (y + 0.0).to_bits();
    let y = if y & SIGN == 0 { y | SIGN } else { !y };
    u64::from(layer.cast_unsigned() ^ SIGN) << 32 | u64::from(y)
}

impl<'a> Canvas<'a> {
    /// Draws by layer and by `y`, whatever the order of the calls. Any 2D call can be sorted, and
    /// sprites of one image that end up next to each other are one draw call.
    ///
    /// ```
    /// # use glam::Vec2;
    /// # use greenroom_abstractions::Handle;
    /// # use greenroom_canvas::{Canvas, Sprite};
    /// # use greenroom_media::{Color, Image};
    /// # const TREE: Handle<Image> = Handle::new("tree.png");
    /// # fn draw(canvas: &mut Canvas, trees: &[Vec2]) {
    /// canvas.sorted(|layers| {
    ///     for &foot in trees {
    ///         layers.on(0).circle(foot, 6.0, Color::BLACK.with_alpha(0.3));
    ///         layers.at(1, foot.y).sprite(TREE, Sprite::at(foot).anchor(Vec2::new(0.5, 1.0)));
    ///     }
    /// });
    /// # }
    /// ```
    pub fn sorted<R>(&mut self, draw: impl FnOnce(&mut Layers<'_, 'a>) -> R) -> R {
        let mut sorter = self.cache().sorters.borrow_mut().pop().unwrap_or_default();
        let first_free_run = self.sheet.first_free_run;
        let start = (self.seal_runs(), self.list.sprites.len());

        let mut layers = Layers { canvas: self, items: &mut sorter.items };
        let result = draw(&mut layers);
        layers.end_item();

        self.close_run();
        sorter.rearrange(self.list, start, first_free_run);
        self.seal_runs();
        self.cache().sorters.borrow_mut().push(sorter);
        result
    }
}

impl Sorter {
    /// Takes the end of the list off, and puts it back in the order of the items.
    fn rearrange(
        &mut self,
        list: &mut DrawList,
        (first_run, first_sprite): (usize, usize),
        first_free_run: usize,
    ) {
        self.runs.extend(list.runs.drain(first_run..));
        self.sprites.extend(list.sprites.drain(first_sprite..));
        self.items.sort_unstable_by_key(|item| (item.depth, item.index));
        for item in self.items.drain(..) {
            for run in &self.runs[rebased(&item.runs, first_run)] {
                let (all, mine) = match &run.sprites {
                    Sprites::Frame(all) => (all, &item.sprites),
                    Sprites::Triangles(all) => (all, &item.vertices),
                    Sprites::Retained(_) => {
                        list.runs.push(run.clone());
                        continue;
                    }
                };
                let own = all.start.max(mine.start)..all.end.min(mine.end);
                if own.is_empty() {
                    continue;
                }
                let first_value = list.instance_values.len() as u32;
                if let Some(shading) = run.shading {
                    let start = (shading.first_value + own.start - all.start) as usize;
                    list.instance_values.extend_from_within(start..start + own.len());
                }
                let moved = if let Sprites::Frame(_) = run.sprites {
                    let start = list.sprites.len() as u32;
                    list.sprites.extend_from_slice(&self.sprites[rebased(&own, first_sprite)]);
                    Sprites::Frame(start..list.sprites.len() as u32)
                } else {
                    Sprites::Triangles(own)
                };
                append(&mut list.runs, first_free_run, run, (moved, first_value));
            }
        }
        self.runs.clear();
        self.sprites.clear();
    }
}

fn rebased(range: &Range<u32>, base: usize) -> Range<usize> {
    range.start as usize - base..range.end as usize - base
}

/// Adds sprites and their values to the last run if they follow on from it, or else to a new one.
fn append(
    runs: &mut Vec<SpriteRun>,
    first_free_run: usize,
    like: &SpriteRun,
    (sprites, first_value): (Sprites, u32),
) {
    if let Some(last) = runs[first_free_run..].last_mut().filter(|last| last.looks_like(like))
        && let (Sprites::Frame(range), Sprites::Frame(more))
        | (Sprites::Triangles(range), Sprites::Triangles(more)) = (&mut last.sprites, &sprites)
        && range.end == more.start
        && last.shading.is_none_or(|it| it.first_value + range.len() as u32 == first_value)
    {
        range.end = more.end;
    } else {
        let run = runs.push_mut(like.clone());
        run.sprites = sprites;
        run.shading = like.shading.map(|shading| RunShading { first_value, ..shading });
    }
}
