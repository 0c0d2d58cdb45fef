/// A shake of a gamepad's two motors. It takes the place of the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// How hard the heavy, slow motor runs, from 0 to 1.
    pub strong: f32,
    /// How hard the light, fast motor runs, from 0 to 1.
    pub weak: f32,
    /// How long it lasts, up to [`MAX_SECONDS`](Self::MAX_SECONDS).
    pub seconds: f32,
}

impl Rumble {
    /// The longest that one rumble lasts. Browsers allow no more.
    pub const MAX_SECONDS: f32 = 5.0;

    /// Stops the motors.
    pub const STOP: Self = Self::new(0.0, 0.0);

    /// Runs both motors at this strength, from 0 to 1.
    pub const fn new(strength: f32, seconds: f32) -> Self {
        Self { strong: strength, weak: strength, seconds }
    }

    /// The same with each number in its range. NaN counts as 0.
    #[must_use]
    pub fn clamped(self) -> Self {
        let clamp = |value: f32, max: f32| if value > 0.0 { value.min(max) } else { 0.0 };
        Self {
            strong: clamp(self.strong, 1.0),
            weak: clamp(self.weak, 1.0),
            seconds: clamp(self.seconds, Self::MAX_SECONDS),
        }
    }
}
