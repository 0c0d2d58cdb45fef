//! Gathers calls into runs, each of which is a draw call.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use greenroom_media::{
    BlendMode, Blending, Color, DrawList, Filter, Image, Rect, RunShading, SpriteInstance,
    SpriteRun, Sprites,
};

use crate::{Canvas, glyph_atlas::PixelGrid, sprite::ImageKey};

/// What later calls are drawn with, besides the view, the filter and the clip.
#[derive(Clone, Copy)]
pub(crate) struct Brush {
    pub(crate) blending: Blending,
    pub(crate) mipmaps: bool,
    pub(crate) tint: Color,
    /// The shader for 2D, among the list's shadings.
    pub(crate) shading: Option<u32>,
    /// That shader's values for each sprite.
    pub(crate) instance: [Vec4; 2],
    /// The shader for meshes, among the world's.
    pub(crate) surface: Option<u32>,
}

impl Brush {
    pub(crate) const PLAIN: Self = Self {
        blending: BlendMode::Normal.blending(),
        mipmaps: false,
        tint: Color::WHITE,
        shading: None,
        instance: [Vec4::ZERO; 2],
        surface: None,
    };
}

impl Canvas<'_> {
    /// A run under the present view, filter, clip and brush.
    pub(crate) fn new_run(&self, image: &Arc<Image>, sprites: Sprites) -> SpriteRun {
        let Brush { blending, mipmaps, tint, shading, .. } = self.brush;
        let first_value = self.list.instance_values.len() as u32;
        let mut run = SpriteRun::new(image.clone(), sprites);
        (run.filter, run.transform, run.clip) = (self.filter, self.transform, self.clip);
        (run.blending, run.mipmaps, run.tint) = (blending, mipmaps, tint);
        run.shading = shading.map(|index| RunShading { index, first_value, reads_frame: false });
        run
    }

    /// Makes the next sprites belong to a run of this image.
    #[inline]
    pub(crate) fn open_run(&mut self, image: &Arc<Image>) {
        if self.run_image != Some(ImageKey::of(image)) {
            self.change_image(image);
        }
    }

    fn change_image(&mut self, image: &Arc<Image>) {
        if !self.is_open(image, self.filter, self.transform) {
            self.open(self.new_run(image, Sprites::Frame(0..0)));
        }
        self.run_image = Some(ImageKey::of(image));
    }

    /// The same for sprites that were made to fit the target's pixels, and so need no mipmaps.
    pub(crate) fn open_run_with(&mut self, image: &Arc<Image>, filter: Filter, transform: Affine2) {
        if !self.is_open(image, filter, transform) {
            let mut run = self.new_run(image, Sprites::Frame(0..0));
            (run.filter, run.transform, run.mipmaps) = (filter, transform, false);
            self.open(run);
        }
    }

    /// Makes the next vertices, which are in the target's pixels, belong to a run of this image.
    pub(crate) fn open_triangles(&mut self, image: &Arc<Image>, filter: Filter, mipmaps: bool) {
        let mut run = self.new_run(image, Sprites::Triangles(0..0));
        (run.filter, run.transform, run.mipmaps) = (filter, Affine2::IDENTITY, mipmaps);
        self.open(run);
    }

    pub(crate) fn push_retained(&mut self, image: &Arc<Image>, sprites: &Arc<[SpriteInstance]>) {
        self.close_run();
        self.list.runs.push(self.new_run(image, Sprites::Retained(sprites.clone())));
        self.list.instance_values.extend(self.brush.shading.map(|_| self.brush.instance));
    }

    /// Shows the top left of an image in an area of the target, pixel for pixel.
    pub(crate) fn blit(&mut self, image: &Arc<Image>, area: Rect) {
        self.open_run_with(image, Filter::Nearest, Affine2::IDENTITY);
        let source = Rect::new(Vec2::ZERO, area.size());
        self.list.sprites.push(PixelGrid::TARGET.sprite(area, source, [255; 4]));
    }

    #[inline]
    fn is_open(&self, image: &Arc<Image>, filter: Filter, transform: Affine2) -> bool {
        let suits = |run: &SpriteRun| {
            Arc::ptr_eq(&run.image, image)
                && (run.filter, run.transform) == (filter, transform)
                && matches!(run.sprites, Sprites::Frame(_))
        };
        self.run_is_open && self.list.runs.last().is_some_and(suits)
    }

    /// Goes on with the last run if it is like this empty one, and else adds that.
    pub(crate) fn open(&mut self, mut run: SpriteRun) {
        self.close_run();
        let kind = std::mem::discriminant::<Sprites>;
        let is_alike =
            |it: &SpriteRun| it.looks_like(&run) && kind(&it.sprites) == kind(&run.sprites);
        if !self.free_run().is_some_and(is_alike) {
            let DrawList { runs, sprites, vertices, instance_values, .. } = &mut *self.list;
            match &mut run.sprites {
                Sprites::Triangles(range) => range.start = vertices.len() as u32,
                Sprites::Frame(range) => range.start = sprites.len() as u32,
                Sprites::Retained(_) => {}
            }
            run.shading.iter_mut().for_each(|it| it.first_value = instance_values.len() as u32);
            runs.push(run);
        }
        self.run_is_open = true;
    }

    /// The last run, if it may yet grow.
    #[inline]
    pub(crate) fn free_run(&self) -> Option<&SpriteRun> {
        let free = self.list.runs.get(self.sheet.first_free_run..)?;
        free.last().filter(|run| !matches!(run.sprites, Sprites::Retained(_)))
    }

    /// Has the last run take in what was added since it was opened, with the brush's values.
    pub(crate) fn close_run(&mut self) {
        self.run_image = None;
        let DrawList { runs, sprites, vertices, instance_values, .. } = &mut *self.list;
        let Some(run) = runs.last_mut().filter(|_| std::mem::take(&mut self.run_is_open)) else {
            return;
        };
        let (range, end) = match &mut run.sprites {
            Sprites::Frame(range) => (range, sprites.len()),
            Sprites::Triangles(range) => (range, vertices.len()),
            Sprites::Retained(_) => return,
        };
        range.end = end as u32;
        if let Some(shading) = run.shading {
            instance_values.resize(shading.first_value as usize + range.len(), self.brush.instance);
        }
    }

    /// Ends all runs for good, and says how many there are.
    pub(crate) fn seal_runs(&mut self) -> usize {
        self.close_run();
        self.sheet.first_free_run = self.list.runs.len();
        self.sheet.first_free_run
    }
}
