//! What a frame goes on without, because the device would not take it.

use std::sync::Arc;

use greenroom_media::{Image, Mesh, Name};

use super::RenderError;

/// Something that a frame was drawn without, and why.
#[derive(Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// What was left out.
    pub part: Refused,
    /// What the device said.
    pub error: RenderError,
}

/// What a [`Refusal`] is of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Refused {
    /// An image, with the sprites and the meshes that show it.
    Image(Arc<Image>),
    /// A mesh.
    Mesh(Arc<Mesh>),
    /// The latest version of a shader file. The last one that compiled is drawn with, if any did.
    Shader(Name),
    /// Anything else, such as a pass that got no render target.
    Other,
}

impl Refusal {
    /// For `map_err`: blames an error on an image.
    pub fn of_image(image: &Arc<Image>) -> impl FnOnce(RenderError) -> Self {
        |error| Self { part: Refused::Image(image.clone()), error }
    }

    /// Blames an error on a shader file.
    pub fn of_shader(path: Name, error: RenderError) -> Self {
        Self { part: Refused::Shader(path), error }
    }

    /// For `map_err`: blames an error on a mesh.
    pub fn of_mesh(mesh: &Arc<Mesh>) -> impl FnOnce(RenderError) -> Self {
        |error| Self { part: Refused::Mesh(mesh.clone()), error }
    }
}

impl From<RenderError> for Refusal {
    fn from(error: RenderError) -> Self {
        Self { part: Refused::Other, error }
    }
}

impl Refused {
    /// Whether both are the one image, mesh or shader.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Image(one), Self::Image(other)) => {
                Arc::ptr_eq(one, other)
                    || one.target_id().is_some() && one.target_id() == other.target_id()
            }
            (Self::Shader(one), Self::Shader(other)) => one == other,
            (Self::Mesh(one), Self::Mesh(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}
