use std::path::Path;

use greenroom_abstractions::{InputEvent, Key};
use greenroom_state::Schema;
use miette::miette;

use super::{span::FULL_BYTES, *};
use crate::Recording;

const SCHEMA: Schema = Schema::new("all", 1);
const MICROSECOND: Duration = Duration::from_micros(1);

fn state(text: &str) -> Snapshot {
    let mut snapshot = Snapshot::default();
    snapshot.write("all", &SCHEMA, text).unwrap();
    snapshot
}

/// A game whose state is its number of ticks, and whose times are given.
struct Player {
    log: CrashLog,
    inbox: Inbox,
    ticks: u32,
    keyframes: u32,
    is_switching: bool,
    can_capture: bool,
}

impl Player {
    fn new() -> Self {
        let (log, inbox) = (CrashLog::new(60), Inbox::default());
        Self { log, inbox, ticks: 0, keyframes: 0, is_switching: false, can_capture: true }
    }

    fn play(&mut self, ticks: u32, tick: Duration, capture: Duration) {
        for _ in 0..ticks {
            if self.log.wants_keyframe(|| self.is_switching) {
                self.log.begin_keyframe();
                let state = self.can_capture.then(|| state(&self.ticks.to_string()));
                self.log.end_keyframe(state.ok_or(miette!("no")), AssetVersions::new(), capture);
                self.keyframes += 1;
            }
            if self.log.note_tick(&self.inbox) {
                self.log.note_tick_time(tick);
            }
            self.ticks += 1;
        }
    }

    fn report(&self) -> Vec<u8> {
        self.log.report(Header::new("game"), &Mask::default())
    }

    /// How many ticks the report reaches back.
    fn reach(&self) -> u32 {
        let entries = Recording::read(&self.report()[..], Path::new("it")).unwrap().entries;
        let [Entry::State(state), ticks @ ..] = &entries[..] else { unreachable!() };
        let began: String = state.read("all", &SCHEMA).unwrap().unwrap().value;
        assert_eq!(began.parse(), Ok(self.ticks - ticks.len() as u32), "no tick is lost");
        ticks.len() as u32
    }
}

#[test]
fn a_cheap_state_gives_five_to_ten_seconds() {
    let mut player = Player::new();
    player.play(300, MICROSECOND, MICROSECOND);
    for _ in 0..20 {
        player.play(97, MICROSECOND, MICROSECOND);
        assert!((300..=600).contains(&player.reach()));
    }
}

#[test]
fn keyframes_cost_a_hundredth_of_the_ticks_at_most() {
    for ticks_per_capture in [1, 10, 100, 500] {
        let mut player = Player::new();
        player.play(120_000, MICROSECOND, MICROSECOND * ticks_per_capture);
        assert!(player.keyframes > 2);
        assert!((player.keyframes - 1) * ticks_per_capture <= player.ticks / 100);
    }
}

#[test]
fn much_input_brings_a_keyframe_forward() {
    let mut player = Player::new();
    player.inbox.input = vec![InputEvent::Pressed(Key::A.into()); 50];
    player.play(3000, MICROSECOND, Duration::from_secs(1));
    assert!(player.reach() as usize * 50 * size_of::<InputEvent>() < 2 * FULL_BYTES);
}

#[test]
fn with_no_keyframe_it_is_given_up_and_then_begins_again() {
    for (is_switching, can_capture) in [(true, true), (false, false)] {
        let mut player = Player::new();
        player.inbox.input = vec![InputEvent::FocusLost; 50];
        player.play(10, MICROSECOND, MICROSECOND);
        (player.is_switching, player.can_capture) = (is_switching, can_capture);
        player.play(320, MICROSECOND, MICROSECOND);
        assert_eq!(player.reach(), 330);
        player.play(2000, MICROSECOND, MICROSECOND);
        assert_eq!(player.report().iter().filter(|&&byte| byte == b'\n').count(), 1);

        (player.is_switching, player.can_capture) = (false, true);
        player.play(310, MICROSECOND, MICROSECOND);
        assert!(player.reach() > 0);
    }
}

#[test]
fn a_folder_is_masked_inside_another_and_at_its_length() {
    let mut mask = Mask::default();
    ["/home/zoë", "/home/zoë/my games", "/home"].into_iter().for_each(|it| mask.add(it.into()));
    let text = "in `/home/zoë/my games/a.png`, and /home/zoë";
    let masked = mask.text(text);
    assert_eq!(masked, "in `/****/****/** *****/a.png`, and /****/****");
    assert!(Mask::matches(&masked, text) && !Mask::matches(&masked, &text.replace("png", "gif")));

    let mut input = Vec::from_iter(InputEvent::typed("é /home/zoë!"));
    mask.typing(&mut input);
    assert_eq!(input, Vec::from_iter(InputEvent::typed("é /****/***!")));
}
