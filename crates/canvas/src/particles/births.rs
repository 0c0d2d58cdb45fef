//! When each particle is born, and the numbers that make it differ from the others.

use greenroom_media::EmitterSettings;

use super::{Kind, Place, Play};

/// A [`Play`], or a stream that has no state.
pub(super) struct Source {
    pub(super) seed: u64,
    pub(super) began: f64,
    pub(super) end: f64,
    /// Where it stands, unless it follows a path.
    pub(super) place: Option<Place>,
}

impl Play {
    pub(super) fn source(&self, settings: &EmitterSettings) -> Source {
        let (end, place) = match self.kind {
            Kind::Once(place) => (self.began + f64::from(settings.duration), Some(place)),
            Kind::Stream(end) => (end, None),
        };
        Source { seed: self.seed, began: self.began, end, place }
    }
}

impl Source {
    /// Calls `born` with the time and the dice of each particle that may be alive, until it says no.
    #[inline]
    pub(super) fn births(
        &self,
        settings: &EmitterSettings,
        now: f64,
        mut born: impl FnMut(f64, Dice) -> bool,
    ) -> bool {
        let (from, seed) =
            (self.began.max(now - f64::from(settings.longest_life())), mix(self.seed));
        let is_due = |time: f64| time <= now && time < self.end;

        // Streams keep to one clock, so one that starts and stops has the right rate.
        let zero = if self.place.is_some() && self.end.is_finite() { self.began } else { 0.0 };
        let (rate, duration) = (f64::from(settings.rate), f64::from(settings.duration));
        let steady = ((from - zero) * rate).ceil() as i64..=((now - zero) * rate) as i64;
        let gap = rate.recip();
        let steady = steady.map(|number| (zero + number as f64 * gap, number as u64));
        let mut steady = steady.take_while(|&(time, _)| rate > 0.0 && is_due(time));

        let cycle = |time: f64| ((time - self.began) / duration).floor() as i64;
        let cycles =
            (cycle(from)..=cycle(now.min(self.end))).take_while(|_| !settings.bursts.is_empty());
        let sudden = cycles.flat_map(|cycle| {
            settings.bursts.iter().zip(1..).map(move |(&(time, count), index): (_, u64)| {
                let time = self.began + cycle as f64 * duration + f64::from(time);
                (time, count, mix(mix(cycle as u64) ^ index))
            })
        });
        let sudden = sudden.filter(|&(time, ..)| time >= from && is_due(time));
        let mut sudden = sudden.flat_map(|(time, count, first)| {
            (0..count).map(move |number| (time, first.wrapping_add(number.into())))
        });

        let mut bear =
            |(time, number): (f64, u64)| born(time, Dice(mix(seed.wrapping_add(number))));
        steady.all(&mut bear) && sudden.all(&mut bear)
    }
}

/// One particle's random numbers. Each has a fixed use, so editing one setting leaves the rest alone.
#[derive(Clone, Copy)]
pub(super) struct Dice(u64);

#[derive(Clone, Copy)]
pub(super) enum Roll {
    Life,
    Speed,
    Heading,
    Tilt,
    X,
    Y,
    Z,
    Size,
    Rotation,
    Spin,
    Frame,
    Phase,
}

impl Dice {
    /// From 0 up to 1.
    #[inline]
    pub(super) fn unit(self, roll: Roll) -> f32 {
        let (word, part) = (roll as u64 / 3, roll as u64 % 3);
        let bits = if word == 0 { self.0 } else { mix(self.0.wrapping_add(word)) };
        ((bits >> (part * 21)) & 0x1F_FFFF) as i32 as f32 / (1 << 21) as f32
    }

    #[inline]
    pub(super) fn between(self, [least, most]: [f32; 2], roll: Roll) -> f32 {
        least + (most - least) * self.unit(roll)
    }
}

/// SplitMix64's step.
#[inline]
pub(super) fn mix(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
