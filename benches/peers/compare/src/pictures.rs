//! A frame that drew nothing is very fast, so every run's last frame is checked. Engines blend and
//! light differently, so what is compared is which pixels are not black.

use std::{fmt::Display, path::Path};

use anyhow::{Result, ensure};
use scenes::{SIZE, Scene};

/// The share of pixels that may differ, for edges that fall the other way.
const MAX_DISAGREEMENT: f64 = 0.01;

pub struct Picture {
    covered: Vec<bool>,
}

impl Picture {
    /// Refuses a picture that is not of the right size, or does not cover what the scene does.
    pub fn open(path: &Path, scene: Scene) -> Result<Self> {
        let image = image::open(path)?.into_rgb8();
        ensure!(image.dimensions() == SIZE.into(), "its size is {:?}", image.dimensions());
        let picture = Self { covered: image.pixels().map(|pixel| pixel.0 != [0; 3]).collect() };
        let expected = match scene {
            Scene::Sprites(1_000_000..) | Scene::Tiles(_) => 1.0,
            Scene::Sprites(_) | Scene::Particles => 0.82,
            Scene::Cubes => 0.19,
            Scene::Lights => 0.74,
            Scene::Foxes => 0.17,
        };
        let found = picture.coverage();
        ensure!(
            (found - expected).abs() < 0.02,
            "it covers {found:.3} of the window, not {expected}"
        );
        Ok(picture)
    }

    pub fn coverage(&self) -> f64 {
        self.covered.iter().filter(|&&covered| covered).count() as f64 / self.covered.len() as f64
    }

    pub fn agrees_with(&self, other: &Self, name: impl Display) -> Result<()> {
        let differing = self.covered.iter().zip(&other.covered).filter(|(a, b)| a != b).count();
        let share = differing as f64 / self.covered.len() as f64;
        ensure!(share <= MAX_DISAGREEMENT, "{differing} pixels differ from those of {name}");
        Ok(())
    }
}
