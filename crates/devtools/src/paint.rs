//! From egui's shapes and textures to the draw list's triangles and images.

use std::{collections::BTreeMap, sync::Arc};

use egui::{
    Context, Galley, ImageData, Shape, TextureId, TexturesDelta,
    epaint::{ClippedShape, ImageDelta, Primitive, Vertex},
};
use glam::{UVec2, Vec2};
use greenroom_media::{Filter, FlatVertex, Image, Rect, Triangles};

#[derive(Default)]
pub(crate) struct Painter {
    pub(crate) triangles: Vec<Triangles>,
    pub(crate) previews: Previews,
    /// egui's own textures, which is its font atlas.
    textures: BTreeMap<TextureId, Arc<Image>>,
    labels: Vec<(Arc<Galley>, egui::Rect)>,
}

/// The game's images that this pass shows.
#[derive(Default)]
pub(crate) struct Previews(Vec<(Arc<Image>, Filter)>);

impl Previews {
    pub(crate) fn add(&mut self, image: &Arc<Image>, filter: Filter) -> TextureId {
        self.0.push((image.clone(), filter));
        TextureId::User(self.0.len() as u64 - 1)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

impl Painter {
    pub(crate) fn clear(&mut self) {
        self.triangles.clear();
        self.previews.clear();
        self.labels.clear();
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.labels.iter().map(|(galley, place)| (galley.text(), rect(*place, 1.0)))
    }

    /// An image never changes, so a changed texture becomes a new one.
    pub(crate) fn apply(&mut self, changes: &mut TexturesDelta) {
        for (id, deltas) in changes.set.drain().collect::<BTreeMap<_, _>>() {
            for delta in deltas {
                if let Some(image) = patched(self.textures.get(&id), &delta) {
                    self.textures.insert(id, Arc::new(image));
                }
            }
        }
        self.textures.retain(|id, _| !changes.free.contains(id));
        changes.clear();
    }

    pub(crate) fn paint(&mut self, context: &Context, shapes: Vec<ClippedShape>, scale: f32) {
        self.labels.clear();
        shapes.iter().for_each(|it| collect_labels(&it.shape, it.clip_rect, &mut self.labels));

        self.triangles.clear();
        for clipped in context.tessellate(shapes, scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let source = match mesh.texture_id {
                TextureId::User(index) => self.previews.0.get(index as usize).cloned(),
                id => self.textures.get(&id).map(|image| (image.clone(), Filter::Linear)),
            };
            let Some((image, filter)) = source else { continue };
            for part in mesh.split_to_u16() {
                let vertices = part.vertices.iter().map(|it| vertex(it, scale)).collect();
                let Ok(mut triangles) = Triangles::new(image.clone(), vertices, part.indices)
                else {
                    continue;
                };
                (triangles.filter, triangles.clip) = (filter, Some(rect(clipped.clip_rect, scale)));
                self.triangles.push(triangles);
            }
        }
    }
}

fn patched(old: Option<&Arc<Image>>, delta: &ImageDelta) -> Option<Image> {
    let ImageData::Color(colors) = &delta.image;
    let size = UVec2::from(colors.resolution().map(|side| side as u32));
    let bytes = colors.pixels().iter().flat_map(|color| color.to_array()).collect();
    let patch = Image::from_premultiplied(size, bytes).ok()?;
    let Some([left, top]) = delta.pos else { return Some(patch) };

    let old = old?;
    let mut pixels = old.pixels().to_vec();
    let rows = pixels.chunks_mut(old.size().x as usize).skip(top);
    for (row, new) in rows.zip(patch.pixels().chunks(size.x as usize)) {
        row.get_mut(left..left + new.len())?.copy_from_slice(new);
    }
    Image::new(old.size(), pixels.into_flattened()).ok()
}

fn collect_labels(shape: &Shape, clip: egui::Rect, labels: &mut Vec<(Arc<Galley>, egui::Rect)>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect_labels(shape, clip, labels)),
        Shape::Text(text) => {
            let seen = text.galley.rect.translate(text.pos.to_vec2()).intersect(clip);
            if seen.is_positive() {
                labels.push((text.galley.clone(), seen));
            }
        }
        _ => {}
    }
}

fn vertex(&Vertex { pos, uv, color }: &Vertex, scale: f32) -> FlatVertex {
    let position = Vec2::new(pos.x, pos.y) * scale;
    FlatVertex { position, uv: Vec2::new(uv.x, uv.y), tint: color.to_array() }
}

fn rect(egui::Rect { min, max }: egui::Rect, scale: f32) -> Rect {
    Rect { min: Vec2::new(min.x, min.y) * scale, max: Vec2::new(max.x, max.y) * scale }
}
