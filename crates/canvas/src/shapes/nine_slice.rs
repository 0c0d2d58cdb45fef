use glam::{Affine2, Vec2};
use greenroom_abstractions::AssetRef;
use greenroom_media::{Atlas, Rect};

use crate::{Canvas, DrawError};

impl Canvas<'_> {
    /// Like [`nine_slice`](Self::nine_slice), with a frame or an Aseprite slice of a sheet, whose
    /// borders the artist set. One that has none is stretched whole.
    pub fn nine_slice_from<'r>(
        &mut self,
        atlas: impl Into<AssetRef<'r, Atlas>>,
        name: &str,
        area: Rect,
        scale: f32,
    ) {
        let atlas = atlas.into();
        let label = DrawError::label(&atlas);
        let Some(atlas) = self.find(atlas) else { return };
        let Some((frame, whole, center)) = atlas.nine_slice(name) else {
            return self.fail(|| DrawError::no_nine_slice(label, atlas, name));
        };
        let Some((grid, area)) = self.snapped(area) else { return };

        let zoom = scale * grid.scale / frame.scale;
        let [near, far] = [center.min - whole.min, whole.max - center.max]
            .map(|border| (border * zoom).round().max(Vec2::ZERO).min(Vec2::splat(1e9)));
        // Borders that do not fit share what room there is.
        let shrink = (area.size() / (near + far)).min(Vec2::ONE);
        let (near, far) = ((near * shrink).round(), (far * shrink).round());
        let (start, end) = (area.min + near, (area.max - far).max(area.min + near));

        self.open_run_with(&atlas.pages()[frame.page], self.filter, Affine2::IDENTITY);
        for index in 0..9 {
            let cut = |cuts: [Vec2; 4]| Rect {
                min: cuts[index % 3].with_y(cuts[index / 3].y),
                max: cuts[index % 3 + 1].with_y(cuts[index / 3 + 1].y),
            };
            let target = cut([area.min, start, end, area.max]);
            let source = cut([whole.min, center.min, center.max, whole.max]);
            if target.size().min_element() > 0.0 {
                let placed = grid.sprite(target, source, [255; 4]);
                self.list.sprites.extend(frame.part(source, placed));
            }
        }
    }
}
