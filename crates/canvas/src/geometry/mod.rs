//! Shapes that are made of triangles. Their edges fade out over one pixel, which smooths them.

mod gradient;
mod polygon;
mod stroke;
mod trail;

use std::sync::Arc;

use greenroom_abstractions::AssetRef;
use greenroom_media::{Color, FlatVertex, Image};

pub use self::{
    gradient::Gradient,
    polygon::Fill,
    stroke::{Cap, Join, Stroke},
    trail::Trail,
};
use crate::{Canvas, DrawError};

struct White(Arc<Image>);

impl Default for White {
    fn default() -> Self {
        Self(Image::solid(Color::WHITE).into())
    }
}

/// The one pixel that plain colours are drawn with.
pub(crate) fn white(canvas: &Canvas) -> Arc<Image> {
    canvas.cache().part::<White>().borrow().0.clone()
}

/// Two triangles, from the corners of a quad in order round it.
fn quad([a, b, c, d]: [FlatVertex; 4]) -> [FlatVertex; 6] {
    [a, b, c, a, c, d]
}

impl Canvas<'_> {
    /// Draws triangles that show an image, with three indices for each. Their edges are not smoothed,
    /// so neighbours join without a seam.
    pub fn triangles<'r>(
        &mut self,
        image: impl Into<AssetRef<'r, Image>>,
        vertices: &[FlatVertex],
        indices: &[u32],
    ) {
        let Some(image) = self.find(image.into()) else { return };
        let (count, help) = (vertices.len(), "a triangle takes three indices, counted from 0");
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            let problem = format!("the index {index} points past the triangles' {count} vertices");
            return self.fail(|| DrawError::refused(problem, help));
        }
        if !indices.len().is_multiple_of(3) {
            let problem = format!("{} indices do not make whole triangles", indices.len());
            return self.fail(|| DrawError::refused(problem, help));
        }
        self.open_triangles(image, self.filter, self.brush.mipmaps);
        let corners = indices.iter().map(|&index| vertices[index as usize]);
        let transform = self.transform;
        self.list.vertices.extend(
            corners
                .map(|it| FlatVertex { position: transform.transform_point2(it.position), ..it }),
        );
    }
}
