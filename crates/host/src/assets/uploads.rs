//! Uploading a scene's images and models a little each frame, so that its first frame has no such work to do.

use std::{
    collections::{HashSet, VecDeque},
    sync::{Arc, Weak},
    time::Duration,
};

use greenroom_abstractions::{AssetData, AssetUpdate, Owner, RenderError, Renderer};
use greenroom_media::{
    Atlas, Environment, Filter, Image, Material, Mesh, Model3d, Sampler, Texture, TileMap, Wrap,
};
use web_time::Instant;

/// After this much of a frame, no further strip is begun.
const BUDGET: Duration = Duration::from_micros(1500);

/// Where frames are rare, as in a hidden window, a load is not held back for longer than this.
const MAX_HOLD: Duration = Duration::from_secs(5);

/// A 2D game for the web is smaller without the code for models and skies.
const HAS_3D: bool = cfg!(any(feature = "3d", feature = "gl2"));

/// Something to upload, unless it has been released by its turn.
enum Upload {
    Sheet(Weak<Image>),
    Mesh(Weak<Mesh>),
    Material(Weak<Material>),
    Sky(Weak<Environment>),
}

#[derive(Default)]
pub(super) struct Uploads {
    queue: VecDeque<Upload>,
    /// The sessions that are ready but for their uploads, and since when.
    held: Vec<(Owner, Instant)>,
}

impl Uploads {
    /// Queues what an update has loaded, and says whether it is one to hold back.
    pub(super) fn holds(&mut self, update: &AssetUpdate) -> bool {
        match *update {
            AssetUpdate::Loaded(_, ref data) => self.enqueue(data),
            AssetUpdate::Failed(owner, _) => self.forget(owner),
            AssetUpdate::Ready(owner) => {
                self.held.push((owner, Instant::now()));
                return true;
            }
            _ => {}
        }
        false
    }

    fn enqueue(&mut self, data: &AssetData) {
        if let Some(sky) = data.get::<Image>().and_then(|it| it.environment()).filter(|_| HAS_3D) {
            // Its picture is seldom a sprite, and is large.
            return self.queue.push_back(Upload::Sky(Arc::downgrade(sky)));
        }
        self.queue.extend(sheets(data).map(Arc::downgrade).map(Upload::Sheet));
        let Some(model) = data.get::<Model3d>().filter(|_| HAS_3D) else { return };
        let nodes = (0..model.node_count()).filter_map(|index| model.node(index));
        let mut seen = HashSet::new();
        for primitive in nodes.flat_map(|node| node.primitives.iter()) {
            if seen.insert(Arc::as_ptr(&primitive.mesh).addr()) {
                self.queue.push_back(Upload::Mesh(Arc::downgrade(&primitive.mesh)));
            }
            if seen.insert(Arc::as_ptr(&primitive.material).addr()) {
                self.queue.push_back(Upload::Material(Arc::downgrade(&primitive.material)));
            }
        }
    }

    /// Drops the `Ready` that is held for this owner, who has sent a newer request.
    pub(super) fn forget(&mut self, owner: Owner) {
        self.held.retain(|held| held.0 != owner);
    }

    /// Does one frame's share, and lets go of what need not wait any more.
    pub(super) fn advance(&mut self, renderer: &mut dyn Renderer, updates: &mut Vec<AssetUpdate>) {
        let began = Instant::now();
        while let Some(upload) = self.queue.front().filter(|_| began.elapsed() < BUDGET) {
            // What the device refuses is reported if it is drawn.
            if !matches!(upload.step(renderer), Some(Ok(false))) {
                self.queue.pop_front();
            }
        }
        let due =
            self.held.extract_if(.., |held| self.queue.is_empty() || began > held.1 + MAX_HOLD);
        updates.extend(due.map(|(owner, _)| AssetUpdate::Ready(owner)));
    }
}

impl Upload {
    /// Uploads one more strip, and says whether it is all there.
    fn step(&self, renderer: &mut dyn Renderer) -> Option<Result<bool, RenderError>> {
        Some(match self {
            Self::Sheet(image) => renderer.upload(&image.upgrade()?),
            _ if !HAS_3D => Ok(true),
            Self::Mesh(mesh) => renderer.upload_mesh(&mesh.upgrade()?),
            Self::Material(material) => renderer.upload_material(&material.upgrade()?),
            Self::Sky(sky) => renderer.upload_material(&maps_of(&*sky.upgrade()?).into()),
        })
    }
}

/// A material that samples a sky's images as renderers do: as clamped data, with no mipmaps.
fn maps_of(sky: &Environment) -> Material {
    let (magnify, minify) = (Filter::Linear, Filter::Linear);
    let sampler = Sampler { magnify, minify, mipmap: None, wrap: [Wrap::Clamp; 2] };
    let mut material = Material::default();
    [material.normal_texture, material.occlusion_texture] =
        [sky.atlas(), sky.panorama()].map(|it| {
            let mut texture = Texture::new(it.clone());
            texture.sampler = sampler;
            Some(texture)
        });
    material
}

/// What an asset's sprites are cut from.
pub(crate) fn sheets(data: &AssetData) -> impl Iterator<Item = &Arc<Image>> {
    let pages = data.get::<Atlas>().map_or(&[][..], |atlas| atlas.pages());
    let tilesets = data.get::<TileMap>().map_or(&[][..], |map| map.tilesets());
    let tiles = tilesets.iter().filter_map(|tileset| Some(&tileset.sheet.as_ref()?.image));
    data.get::<Image>().into_iter().chain(pages).chain(tiles)
}

#[cfg(test)]
mod tests {
    use glam::UVec2;
    use greenroom_abstractions::DeviceInfo;
    use greenroom_media::Color;

    use super::*;

    /// Takes a whole frame's budget for each strip, and refuses when it has none left to take.
    struct Slow {
        strips: u32,
    }

    impl Renderer for Slow {
        fn upload(&mut self, _: &Arc<Image>) -> Result<bool, RenderError> {
            std::thread::sleep(BUDGET);
            self.strips = self.strips.checked_sub(1).ok_or(RenderError::Lost(String::new()))?;
            Ok(self.strips == 0)
        }
        fn device(&self) -> &DeviceInfo {
            unreachable!()
        }
        fn size(&self) -> UVec2 {
            unreachable!()
        }
        fn resize(&mut self, _: UVec2) -> Result<(), RenderError> {
            unreachable!()
        }
    }

    /// One image has loaded, and its session is ready.
    fn loaded() -> (Uploads, Owner, AssetData) {
        let (mut uploads, owner) = (Uploads::default(), Owner::named("cave"));
        let data = AssetData::new(Image::solid(Color::WHITE));
        assert!(!uploads.holds(&AssetUpdate::Loaded("wall.png".into(), data.clone())));
        assert!(uploads.holds(&AssetUpdate::Ready(owner)));
        (uploads, owner, data)
    }

    /// The strips that were left after each frame that let nothing go.
    fn wait(uploads: &mut Uploads, strips: u32) -> Vec<u32> {
        let (mut renderer, mut updates, mut left) = (Slow { strips }, Vec::new(), Vec::new());
        loop {
            uploads.advance(&mut renderer, &mut updates);
            if let [AssetUpdate::Ready(_)] = updates[..] {
                left.retain(|&left| left < strips);
                left.dedup();
                return left;
            }
            left.push(renderer.strips);
        }
    }

    #[test]
    fn a_session_is_ready_when_its_images_are_up_and_no_frame_overspends() {
        let (mut uploads, _, _data) = loaded();
        assert_eq!(wait(&mut uploads, 4), [3, 2, 1]);
    }

    #[test]
    fn a_refusal_a_released_image_and_a_long_wait_hold_nothing_back() {
        let (mut refused, _, _data) = loaded();
        assert_eq!(wait(&mut refused, 0), [0; 0]);
        let (mut released, ..) = loaded();
        assert_eq!(wait(&mut released, 9), [0; 0]);
        let (mut overdue, _, _data) = loaded();
        overdue.held[0].1 -= MAX_HOLD * 2;
        assert_eq!(wait(&mut overdue, 9), [0; 0]);
    }

    #[test]
    fn an_overtaken_answer_is_dropped() {
        let (mut uploads, owner, _) = loaded();
        uploads.forget(owner);
        let mut updates = Vec::new();
        uploads.advance(&mut Slow { strips: 1 }, &mut updates);
        assert!(updates.is_empty());
    }
}
