//! Animations, the rarer formats of image and colour profiles, fed files that are built here.
#![cfg(all(
    feature = "apng",
    feature = "bmp",
    feature = "color-profiles",
    feature = "gif",
    feature = "hdr",
    feature = "jpeg",
    feature = "qoi",
    feature = "tga",
    feature = "webp"
))]
#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

mod animations;
mod contents;
mod files;
mod profiles;
mod radiance;

use std::sync::Arc;

use greenroom_abstractions::{AssetData, LoadContext, LoadError, Loader, describe};
use greenroom_formats::ImageLoader;
use greenroom_media::Image;

#[derive(Default)]
struct Warnings(Vec<String>);

impl LoadContext for Warnings {
    fn path(&self) -> &str {
        "picture.png"
    }

    fn read(&mut self, _: &str) -> Result<Arc<[u8]>, LoadError> {
        unreachable!("an image names no other file")
    }

    fn dependency_data(&mut self, _: &str) -> Result<AssetData, LoadError> {
        unreachable!("an image names no other file")
    }

    fn warn(&mut self, message: String) {
        self.0.push(message);
    }
}

/// The image and its warnings, or all that the error says.
fn try_load(file: &[u8]) -> Result<(Image, String), String> {
    let mut warnings = Warnings::default();
    match ImageLoader.load(file, &mut warnings) {
        Ok(image) => Ok((image, warnings.0.join("\n"))),
        Err(LoadError::Failed(report)) => Err(describe(report.as_ref())),
        Err(LoadError::Waiting) => unreachable!("an image waits for nothing"),
    }
}

fn load(file: &[u8]) -> Image {
    let (image, warnings) = try_load(file).unwrap();
    assert_eq!(warnings, "");
    image
}
