use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::{
    AtlasFrame, EmitterSettings, Filter, Image, Material, Mesh, ParticleLook, Rect, Sampler,
    SpriteInstance, Texture, Topology, Vertex, Wrap,
};

/// A frame of an [`Emitter`](crate::Emitter), one unit wide and with its middle at the origin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParticlePicture {
    /// What it is cut from.
    pub image: Arc<Image>,
    /// The frame as a sprite.
    pub sprite: SpriteInstance,
    /// For an emitter in 3D, the frame as a mesh that faces +Z.
    pub billboard: Option<(Arc<Mesh>, Arc<Material>)>,
}

impl ParticlePicture {
    pub(super) fn all(settings: &EmitterSettings) -> Vec<Option<Self>> {
        match &settings.look {
            ParticleLook::Image(image) => {
                vec![Self::new(image, &AtlasFrame::new("", [0, 0], image.size()), settings)]
            }
            ParticleLook::Frames { atlas, frames, .. } => {
                let frames = frames.iter().map(|&index| &atlas.frames()[index as usize]);
                frames.map(|frame| Self::new(&atlas.pages()[frame.page], frame, settings)).collect()
            }
        }
    }

    fn new(image: &Arc<Image>, frame: &AtlasFrame, settings: &EmitterSettings) -> Option<Self> {
        let (across, down) = (Vec2::X, Vec2::Y * frame.full_size.y / frame.full_size.x);
        let origin = (across + down) / -2.0;
        let whole = SpriteInstance { origin, across, down, source: [0; 4], tint: [255; 4] };
        let sprite = frame.part(Rect::new(Vec2::ZERO, frame.full_size), whole)?;
        let billboard =
            settings.is_3d.then(|| (quad(image, &sprite).into(), material(image, settings).into()));
        Some(Self { image: image.clone(), sprite, billboard })
    }
}

fn quad(image: &Image, sprite: &SpriteInstance) -> Mesh {
    let [x, y, width, height] = sprite.source.map(f32::from);
    let uvs = [[x, y], [x + width, y], [x, y + height], [x + width, y + height]];
    let corners = sprite.corners().into_iter().zip(uvs).map(|(at, uv)| {
        Vertex::new(Vec3::new(at.x, -at.y, 0.0), Vec3::Z, Vec2::from(uv) / image.size().as_vec2())
    });
    Mesh::trusted(Topology::Triangles, corners.collect(), vec![0, 2, 1, 1, 2, 3])
}

fn material(image: &Arc<Image>, settings: &EmitterSettings) -> Material {
    let filter = settings.filter.unwrap_or(Filter::Linear);
    // Mipmaps would blend in the frames around it.
    let mipmap = matches!(settings.look, ParticleLook::Image(_)).then_some(filter);
    let sampler = Sampler { magnify: filter, minify: filter, mipmap, wrap: [Wrap::Clamp; 2] };
    let texture = Texture { sampler, ..Texture::new(image.clone()) };
    Material { unlit: true, ..Material::default().with_texture(texture).with_blend(settings.blend) }
}
