use glam::Vec3;
use miette::Diagnostic;
use thiserror::Error;

use crate::{Color, Emitter, EmitterSettings, EmitterShape, ParticleLook};

/// A setting that an [`Emitter`] cannot have.
#[derive(Clone, Debug, Error, Diagnostic)]
#[error("an emitter's `{setting}` {problem}")]
#[diagnostic(code(greenroom::media::emitter))]
pub struct EmitterError {
    /// The setting's name.
    pub setting: &'static str,
    problem: String,
}

impl EmitterSettings {
    pub(super) fn check(&self) -> Result<(), EmitterError> {
        self.check_lists()?;
        self.check_numbers()?;
        self.check_crowd()
    }

    fn check_lists(&self) -> Result<(), EmitterError> {
        fn is_in_order<T>(curve: &[(f32, T)]) -> bool {
            curve.is_sorted_by_key(|it| it.0) && curve.iter().all(|it| (0.0..=1.0).contains(&it.0))
        }
        let frames = match &self.look {
            ParticleLook::Image(_) => 1,
            ParticleLook::Frames { atlas, frames, .. } => {
                let are_there = frames.iter().all(|&it| (it as usize) < atlas.frames().len());
                require(are_there, "frames", || "must be in its atlas".into())?;
                frames.len()
            }
        };
        let [scale, color, bursts] = [self.scale.len(), self.color.len(), self.bursts.len().max(1)];
        let lists = [("frames", frames), ("scale", scale), ("color", color), ("bursts", bursts)];
        for (setting, length) in lists {
            let limit = || format!("must have from 1 to {} entries", Emitter::MAX_LIST);
            require((1..=Emitter::MAX_LIST).contains(&length), setting, limit)?;
        }
        let order = || "must have its times in order, from 0 to 1".into();
        require(is_in_order(&self.scale), "scale", order)?;
        require(is_in_order(&self.color), "color", order)
    }

    fn check_numbers(&self) -> Result<(), EmitterError> {
        const FAR: f32 = 1e9;
        let within = |setting, numbers: &[f32], least: f32, most: f32| {
            let stray = numbers.iter().find(|number| !(least..=most).contains(number));
            stray.map_or(Ok(()), |stray| {
                require(false, setting, || format!("must be from {least} to {most}, not {stray}"))
            })
        };
        let shape = match self.shape {
            EmitterShape::Box(size) => size,
            EmitterShape::Circle(it) | EmitterShape::Ring(it) | EmitterShape::Sphere(it) => {
                Vec3::splat(it)
            }
        };
        within("life", &self.life, 0.001, Emitter::MAX_LIFE)?;
        within("duration", &[self.duration], 0.01, 3600.0)?;
        within("rate", &[self.rate], 0.0, 1e7)?;
        within("shape", &shape.to_array(), 0.0, FAR)?;
        within("spread", &[self.spread.to_degrees().round()], 0.0, 180.0)?;
        within("drag", &[self.drag], 0.0, FAR)?;
        within("size", &self.size, 0.0, FAR)?;
        for (setting, numbers) in [
            ("direction", &self.direction.to_array()[..]),
            ("speed", &self.speed),
            ("gravity", &self.gravity.to_array()),
            ("swirl", &[self.swirl]),
            ("turbulence", &[self.turbulence]),
            ("rotation", &self.rotation),
            ("spin", &self.spin),
        ] {
            within(setting, numbers, -FAR, FAR)?;
        }
        self.scale.iter().try_for_each(|&(_, scale)| within("scale", &[scale], 0.0, FAR))?;
        for &(_, Color { r, g, b, a }) in &self.color {
            within("color", &[r, g, b, a], 0.0, 1.0)?;
        }
        let are_filled = self.bursts.iter().all(|burst| burst.1 > 0);
        require(are_filled, "bursts", || "must each have a `count` of at least 1".into())?;
        let is_timely = self.bursts.iter().all(|burst| (0.0..self.duration).contains(&burst.0));
        let late = || format!("must come before its `duration`, which is {}", self.duration);
        require(is_timely, "bursts", late)
    }

    fn check_crowd(&self) -> Result<(), EmitterError> {
        let life = self.longest_life();
        let in_bursts: f32 = self.bursts.iter().map(|burst| burst.1 as f32).sum();
        let (steady, sudden) = (self.rate * life, in_bursts * (life / self.duration).ceil());
        let (setting, alive) = (if steady > sudden { "rate" } else { "bursts" }, steady + sudden);
        require(alive <= Emitter::MAX_PARTICLES as f32, setting, || {
            let limit = Emitter::MAX_PARTICLES;
            format!("would keep {alive:.0} particles alive, and the limit is {limit}")
        })
    }
}

fn require(
    holds: bool,
    setting: &'static str,
    problem: impl FnOnce() -> String,
) -> Result<(), EmitterError> {
    if holds { Ok(()) } else { Err(EmitterError { setting, problem: problem() }) }
}
