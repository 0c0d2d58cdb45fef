use std::f32::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};

const COS: fn(f32) -> f32 = cfg_select! { feature = "portable-math" => libm::cosf, _ => f32::cos };
const EXP2: fn(f32) -> f32 =
    cfg_select! { feature = "portable-math" => libm::exp2f, _ => f32::exp2 };

/// How a change is spread over its time. `In` starts slowly, `Out` ends slowly, and `InOut` does
/// both. `Back` and `Elastic` go past their ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "these are the usual names")]
#[rustfmt::skip]
pub enum Ease {
    #[default]
    Linear,
    InSine,    OutSine,    InOutSine,
    InQuad,    OutQuad,    InOutQuad,
    InCubic,   OutCubic,   InOutCubic,
    InQuart,   OutQuart,   InOutQuart,
    InExpo,    OutExpo,    InOutExpo,
    InCirc,    OutCirc,    InOutCirc,
    InBack,    OutBack,    InOutBack,
    InElastic, OutElastic, InOutElastic,
    InBounce,  OutBounce,  InOutBounce,
}

/// The `In` form of each family, in the order of the variants. The other two are mirrored from it.
const CURVES: [fn(f32) -> f32; 9] = [
    |t| 1.0 - COS(t * FRAC_PI_2),
    |t| t * t,
    |t| t * t * t,
    |t| t * t * t * t,
    |t| (EXP2(10.0 * t) - 1.0) / 1023.0,
    |t| 1.0 - (1.0 - t * t).sqrt(),
    |t| t * t * (2.70158 * t - 1.70158),
    |t| (EXP2(10.0 * t) - 1.0) / 1023.0 * COS((1.0 - t) * TAU / 0.3),
    bounce,
];

impl Ease {
    /// How much of the change is done when this share of its time has passed. It is exactly 0 up to
    /// 0, and exactly 1 from 1 on.
    pub fn at(self, time: f32) -> f32 {
        if time.is_nan() || time <= 0.0 {
            return 0.0;
        }
        let index = (self as usize).checked_sub(1).filter(|_| time < 1.0);
        let Some(index) = index else { return time.min(1.0) };
        let curve = CURVES[index / 3];
        match index % 3 {
            0 => curve(time),
            1 => 1.0 - curve(1.0 - time),
            _ if time < 0.5 => curve(2.0 * time) / 2.0,
            _ => 1.0 - curve(2.0 - 2.0 * time) / 2.0,
        }
    }
}

/// Three hops, each a quarter as high as the next, and the rise of a fourth.
fn bounce(time: f32) -> f32 {
    let hops = [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)];
    let height = |(middle, half): (f32, f32)| {
        let off = 2.75 * time - middle;
        half * half - off * off
    };
    hops.into_iter().map(height).fold(0.0, f32::max)
}
