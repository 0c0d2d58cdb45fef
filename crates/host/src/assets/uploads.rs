//! Uploading a scene's images a little each frame, so that its first frame has no such work to do.

use std::{
    collections::VecDeque,
    sync::{Arc, Weak},
    time::Duration,
};

use greenroom_abstractions::{AssetData, AssetUpdate, Owner, Renderer};
use greenroom_media::{Atlas, Image, TileMap};
use web_time::Instant;

/// After this much of a frame, no further strip is begun.
const BUDGET: Duration = Duration::from_micros(1500);

/// Where frames are rare, as in a hidden window, a load is not held back for longer than this.
const MAX_HOLD: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Uploads {
    images: VecDeque<Weak<Image>>,
    /// The sessions that are ready but for their uploads, and since when.
    held: Vec<(Owner, Instant)>,
}

impl Uploads {
    /// Queues the images of an update, and says whether it is one to hold back.
    pub(super) fn holds(&mut self, update: &AssetUpdate) -> bool {
        match *update {
            AssetUpdate::Loaded(_, ref data) => {
                self.images.extend(sheets(data).map(Arc::downgrade))
            }
            AssetUpdate::Failed(owner, _) => self.forget(owner),
            AssetUpdate::Ready(owner) => {
                self.held.push((owner, Instant::now()));
                return true;
            }
            _ => {}
        }
        false
    }

    /// Drops the `Ready` that is held for this owner, who has sent a newer request.
    pub(super) fn forget(&mut self, owner: Owner) {
        self.held.retain(|held| held.0 != owner);
    }

    /// Does one frame's share, and lets go of what need not wait any more.
    pub(super) fn advance(&mut self, renderer: &mut dyn Renderer, updates: &mut Vec<AssetUpdate>) {
        let began = Instant::now();
        while let Some(image) = self.images.front().filter(|_| began.elapsed() < BUDGET) {
            // An image that the device refuses is reported if it is drawn.
            if image.upgrade().is_none_or(|image| renderer.upload(&image).unwrap_or(true)) {
                self.images.pop_front();
            }
        }
        let due =
            self.held.extract_if(.., |held| self.images.is_empty() || began > held.1 + MAX_HOLD);
        updates.extend(due.map(|(owner, _)| AssetUpdate::Ready(owner)));
    }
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
    use greenroom_abstractions::{DeviceInfo, RenderError};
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
