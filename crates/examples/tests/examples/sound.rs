use greenroom_host::{Mixer, RendererChoice, Session};
use tempfile::TempDir;

use crate::{play, start};

/// The peak of each channel, in the half second after the script and any glide.
fn peaks(session: &mut Session, script: &str) -> [f32; 2] {
    play(session, script);
    let mixer = session.mixer().expect("it has been given one");
    mixer.render(0.2);
    let samples = mixer.render(0.5);
    [0, 1].map(|side| samples.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max))
}

#[test]
fn the_music_plays_until_it_is_turned_down_and_the_chime_rings_on_one_side() {
    let (example, saves) = (examples::find("sound").unwrap(), TempDir::new().unwrap());
    let Some(mut session) = start(example, RendererChoice::Auto, saves.path()) else { return };
    session.set_mixer(Mixer::offline(22_050));

    let [left, right] = peaks(&mut session, "wait(1)");
    assert!(left > 0.02 && right > 0.02, "the music peaks at {left} and {right}");
    assert_eq!(peaks(&mut session, &"press(down) ".repeat(4)), [0.0; 2]);
    let [left, right] = peaks(&mut session, "press(left)");
    assert!(left > 0.02 && right < 0.001, "the chime peaks at {left} and {right}");
}

#[test]
fn the_radio_is_heard_from_its_side_until_it_is_paused() {
    let (example, saves) = (examples::find("placed_sound").unwrap(), TempDir::new().unwrap());
    let Some(mut session) = start(example, RendererChoice::Auto, saves.path()) else { return };
    session.set_mixer(Mixer::offline(22_050));

    let [left, right] = peaks(&mut session, "wait(1)");
    assert!(left > 2.0 * right && right > 0.005, "it peaks at {left} and {right}");
    let [left, right] = peaks(&mut session, &"press(left) ".repeat(5));
    assert!(right > 2.0 * left && left > 0.005, "it peaks at {left} and {right}");
    assert_eq!(peaks(&mut session, "press(confirm)"), [0.0; 2]);
}
