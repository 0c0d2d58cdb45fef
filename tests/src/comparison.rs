use std::path::{Path, PathBuf};

use glam::UVec2;
use greenroom_media::{Color, Image};

/// Two pictures, compared premultiplied and pixel by pixel. A mean would hide a missing sprite.
#[must_use]
pub struct Comparison<'a> {
    actual: &'a Image,
    expected: &'a Image,
    bound: u8,
    /// Each pixel's largest error in any channel.
    errors: Vec<u8>,
}

impl<'a> Comparison<'a> {
    /// Compares pictures in which each channel may be off by `bound`.
    ///
    /// # Panics
    /// If their sizes differ.
    #[track_caller]
    pub fn new(actual: &'a Image, expected: &'a Image, bound: u8) -> Self {
        assert_eq!(actual.size(), expected.size(), "the pictures differ in size");
        let error =
            |(a, b): ([u8; 4], [u8; 4])| (0..4).map(|i| a[i].abs_diff(b[i])).fold(0, u8::max);
        let pairs = actual.premultiplied().into_iter().zip(expected.premultiplied());
        Self { actual, expected, bound, errors: pairs.map(error).collect() }
    }

    /// How many pixels are past the bound.
    pub fn past(&self) -> usize {
        self.errors.iter().filter(|&&error| error > self.bound).count()
    }

    /// How many pixels are not transparent in one picture or the other.
    pub fn covered(&self) -> usize {
        let pairs = self.actual.pixels().iter().zip(self.expected.pixels());
        pairs.filter(|(a, b)| a[3] > 0 || b[3] > 0).count()
    }

    /// Panics if more than `allowed` pixels are past the bound, and then leaves both pictures and
    /// their difference under `image-failures` in the target folder.
    #[track_caller]
    pub fn assert_at_most(&self, allowed: usize, name: &str) {
        let past = self.past();
        if past <= allowed {
            return;
        }
        let folder = failure_folder(name);
        write_png(folder.join("actual.png"), self.actual);
        write_png(folder.join("expected.png"), self.expected);
        write_png(folder.join("difference.png"), &self.difference());

        let worst = (0..self.errors.len()).max_by_key(|&index| self.errors[index]).unwrap_or(0);
        let width = self.actual.size().x as usize;
        panic!(
            "{name}: {past} pixels are off by more than {}, and {allowed} may be. \
             The worst, at ({}, {}), is {:?} and should be {:?}. See {}",
            self.bound,
            worst % width,
            worst / width,
            self.actual.pixels()[worst],
            self.expected.pixels()[worst],
            folder.display(),
        );
    }

    /// Red where the bound is passed, and elsewhere grey by the error.
    fn difference(&self) -> Image {
        let size = self.actual.size();
        let shade = |at: UVec2| match self.errors[(at.y * size.x + at.x) as usize] {
            error if error > self.bound => Color::hex(0xFF0000),
            error => Color::hex(0x010101 * u32::from(error.saturating_mul(16))),
        };
        Image::from_fn(size, shade).expect("an image has this size already")
    }
}

fn failure_folder(name: &str) -> PathBuf {
    // A test runs from TARGET/PROFILE/deps.
    let program = std::env::current_exe().expect("a test knows its own path");
    let target = program.ancestors().nth(3).unwrap_or(Path::new("."));
    target.join("image-failures").join(name.replace(|c: char| !c.is_alphanumeric(), "-"))
}

/// Reads a picture, such as a screenshot. One that is missing fails the test.
#[track_caller]
pub fn read_png(path: impl AsRef<Path>) -> Image {
    let path = path.as_ref();
    let file = image::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let rgba = file.into_rgba8();
    Image::new(rgba.dimensions(), rgba.into_raw()).expect("the picture has a usable size")
}

/// Writes a picture, and the folders that lead to it.
#[track_caller]
pub fn write_png(path: impl AsRef<Path>, picture: &Image) {
    let (path, size) = (path.as_ref(), picture.size());
    path.parent().map_or(Ok(()), std::fs::create_dir_all).expect("the folder can be made");
    image::save_buffer(
        path,
        picture.pixels().as_flattened(),
        size.x,
        size.y,
        image::ColorType::Rgba8,
    )
    .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_pixel_fails_and_is_shown_but_colour_under_no_alpha_is_ignored() {
        let expected = Image::new([2, 1], vec![9, 9, 9, 0, 10, 20, 30, 255]).unwrap();
        let actual = Image::new([2, 1], vec![200, 0, 0, 0, 10, 29, 30, 255]).unwrap();
        let comparison = Comparison::new(&actual, &expected, 8);
        assert_eq!((comparison.past(), comparison.covered()), (1, 1));

        assert!(std::panic::catch_unwind(|| comparison.assert_at_most(0, "on purpose")).is_err());
        let folder = failure_folder("on purpose");
        assert_eq!(read_png(folder.join("actual.png")), actual);
        assert_eq!(
            read_png(folder.join("difference.png")).pixels(),
            [[0, 0, 0, 255], [255, 0, 0, 255]]
        );
        std::fs::remove_dir_all(folder).unwrap();
    }
}
