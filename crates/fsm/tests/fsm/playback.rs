use greenroom_fsm::Playhead;
use greenroom_media::{
    Clip, ClipFrame,
    Playback::{self, Loop, Once, PingPong},
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{clip, seeded};

/// The first eight frames shown, at five ticks a frame.
fn shown(count: u32, playback: Playback, reverse: bool) -> String {
    let (clip, mut playhead) = (Clip { playback, reverse, ..clip(0..count) }, Playhead::default());
    let mut frames = String::new();
    for _ in 0..8 {
        frames.extend(playhead.frame(&clip).and_then(|index| char::from_digit(index, 10)));
        (0..5).for_each(|_| playhead.advance(&clip, 0.02));
    }
    frames
}

#[test]
fn each_playback_shows_its_frames_in_order() {
    assert_eq!(shown(3, Loop, false), "01201201");
    assert_eq!(shown(3, Loop, true), "21021021");
    assert_eq!(shown(3, Once, false), "01222222");
    assert_eq!(shown(3, Once, true), "21000000");
    assert_eq!(shown(4, PingPong, false), "01232101");
    assert_eq!(shown(4, PingPong, true), "32101232");
    assert_eq!(shown(2, PingPong, false), "01010101");
    assert_eq!(shown(1, PingPong, false), "00000000");
    assert_eq!(shown(0, PingPong, false), "");
}

#[test]
fn a_negative_step_rewinds() {
    for (playback, frame, finished) in [(Loop, 2, true), (Once, 0, false)] {
        let (clip, mut playhead) = (Clip { playback, ..clip(0..3) }, Playhead::default());
        playhead.advance(&clip, 0.35);
        assert!(playhead.finished());
        playhead.advance(&clip, -0.4);
        assert_eq!((playhead.frame(&clip), playhead.finished()), (Some(frame), finished));
    }
}

#[test]
fn a_loop_still_moves_after_a_huge_step() {
    let (clip, mut playhead) = (clip(0..3), Playhead::default());
    playhead.advance(&clip, f32::MAX);
    let before = playhead.frame(&clip).unwrap();
    playhead.advance(&clip, 0.1);
    assert_eq!(playhead.frame(&clip), Some((before + 1) % 3));
}

fn clip_of(seconds: impl Strategy<Value = f32>) -> impl Strategy<Value = Clip> {
    let parts = (vec(seconds, 1..6), select(&[Loop, Once, PingPong][..]), any::<bool>());
    parts.prop_map(|(seconds, playback, reverse)| {
        let frames = (0..).zip(seconds).map(|(index, seconds)| ClipFrame { index, seconds });
        Clip { frames: frames.collect(), playback, reverse }
    })
}

fn eighths() -> impl Strategy<Value = f32> {
    (0..20_u8).prop_map(|count| f32::from(count) / 8.0)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn many_steps_equal_one_long_one(clip in clip_of(eighths()), steps in vec(eighths(), 1..20)) {
        let (mut stepped, mut leapt) = (Playhead::default(), Playhead::default());
        steps.iter().for_each(|&step| stepped.advance(&clip, step));
        leapt.advance(&clip, steps.iter().sum());
        prop_assert_eq!(stepped, leapt);
    }

    #[test]
    fn any_times_at_all_give_a_frame(
        clip in clip_of(prop::num::f32::ANY),
        steps in vec(prop::num::f32::ANY, 1..6),
    ) {
        let mut playhead = Playhead::default();
        for step in steps {
            playhead.advance(&clip, step);
            prop_assert!(playhead.frame(&clip).is_some());
            // NaN and infinity would not come back.
            prop_assert!(serde_json::from_value::<Playhead>(serde_json::json!(playhead)).is_ok());
        }
    }
}
