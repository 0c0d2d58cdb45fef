use std::time::Duration;

/// The most game time that one frame makes up for. After a longer stall the rest is let go, or a
/// slow machine would fall further behind with every frame.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

/// Turns the time between frames into whole ticks.
#[derive(Default)]
pub(crate) struct Pace {
    /// The part of a tick that has passed and not been run.
    owed: f64,
}

impl Pace {
    pub(crate) fn ticks_after(&mut self, elapsed: Duration, tick_rate: u32) -> u32 {
        let owed = self.owed + elapsed.min(MAX_CATCH_UP).as_secs_f64() * f64::from(tick_rate);
        self.owed = owed.fract();
        owed as u32
    }

    /// How far the display has come towards the next tick, from 0 to 1.
    pub(crate) fn between(&self) -> f32 {
        self.owed as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tick_rate_holds_at_any_frame_rate() {
        for frame_rate in [24, 60, 144, 1000] {
            let (mut pace, frame) = (Pace::default(), Duration::from_secs(1) / frame_rate);
            let ticks: u32 = (0..frame_rate * 10).map(|_| pace.ticks_after(frame, 60)).sum();
            assert!(
                (f64::from(ticks) + pace.owed - 600.0).abs() < 0.001,
                "{ticks} at {frame_rate} Hz"
            );
        }
    }

    #[test]
    fn a_stall_is_made_up_for_only_in_part_and_leaves_no_debt() {
        let mut pace = Pace::default();
        assert_eq!(pace.ticks_after(Duration::from_secs(3600), 60), 15);
        assert_eq!(pace.ticks_after(Duration::from_millis(5), 60), 0);
        assert!((pace.between() - 0.3).abs() < 1e-6);
    }
}
