use std::path::{Path, PathBuf};

use glam::{UVec2, uvec2};
use greenroom_media::{Color, Image};
use miette::{IntoDiagnostic, Result, ensure};

use crate::cases::Case;

/// How a drawing differs from its reference, in premultiplied values.
pub(crate) struct Comparison {
    actual: Image,
    /// Red where a pixel is wrong, and blue where it differs but is exempt.
    difference: Vec<[u8; 4]>,
    /// How many pixels are off by more than the tolerance.
    pub(crate) wrong: usize,
    /// The largest error in any channel.
    pub(crate) worst: u8,
    /// How many pixels match only one of the case's alternatives.
    pub(crate) ties: usize,
    /// How many pixels of the reference are not transparent.
    pub(crate) covered: usize,
}

impl Comparison {
    pub(crate) fn new(actual: Image, case: &Case) -> Result<Self> {
        let (size, wanted) = (actual.size(), case.expected.size());
        ensure!(size == wanted, "{} measures {size}, and its reference {wanted}", case.name);

        let (ours, theirs, width) = (actual.pixels(), case.expected.pixels(), size.x as usize);
        let mut difference = vec![[0; 4]; ours.len()];
        let (mut wrong, mut worst, mut ties) = (0, 0, 0);
        let rows = (0..ours.len()).step_by(width).map(|start| start..start + width);
        for index in rows.filter(|row| ours[row.clone()] != theirs[row.clone()]).flatten() {
            if ours[index] == theirs[index] {
                continue;
            }
            if case.exempt.get(index) == Some(&true) {
                difference[index] = [0, 0, 255, 255];
                continue;
            }
            let mut error = distance(ours[index], theirs[index]);
            let at = uvec2((index % width) as u32, (index / width) as u32);
            if error > case.tolerance && case.ties.contains(at.as_vec2()) {
                let around =
                    (0..9).map(|near| (at + uvec2(near % 3, near / 3)).clamp(UVec2::ONE, size) - 1);
                let around = around.map(|near| theirs[near.y as usize * width + near.x as usize]);
                error = around.map(|near| distance(ours[index], near)).fold(error, u8::min);
            }
            if error > case.tolerance {
                let others = case.alternatives.iter().map(|other| other.pixels()[index]);
                error = others.map(|other| distance(ours[index], other)).fold(error, u8::min);
                ties += usize::from(error <= case.tolerance);
            }
            worst = worst.max(error);
            if error > case.tolerance {
                wrong += 1;
                difference[index] = [255, 0, 0, 255];
            }
        }
        let covered = theirs.iter().filter(|pixel| pixel[3] > 0).count();
        Ok(Self { actual, difference, wrong, worst, ties, covered })
    }

    /// Writes `NAME.actual.png` and `NAME.difference.png`, and returns the path of the latter.
    pub(crate) fn save(&self, folder: &Path, name: &str) -> Result<PathBuf> {
        let size = self.actual.size();
        let save = |kind, pixels: &[[u8; 4]]| {
            let file = folder.join(format!("{name}.{kind}.png"));
            std::fs::create_dir_all(file.parent().unwrap_or(folder)).into_diagnostic()?;
            image::save_buffer(
                &file,
                pixels.as_flattened(),
                size.x,
                size.y,
                image::ColorType::Rgba8,
            )
            .into_diagnostic()
            .map(|()| file)
        };
        save("actual", self.actual.pixels())?;
        save("difference", &self.difference)
    }
}

fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    let [a, b] = [a, b].map(|pixel| Color::from_bytes(pixel).premultiplied().to_bytes());
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}
