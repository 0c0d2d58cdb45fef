use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use greenroom_abstractions::{AssetData, Cue, Handle};
use greenroom_media::Sound;

use super::*;
use crate::{
    output::Output,
    placement::Placement,
    voice::{Mode, Voice},
};

const CHECK: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Socket {
    /// The sample rate of what is plugged in.
    device: Option<u32>,
    stream: Option<(Feed, u32)>,
    tries: usize,
}

impl Devices for Rc<RefCell<Socket>> {
    type Stream = ();

    fn open(&mut self, feed: Feed) -> Result<(), String> {
        let socket = &mut *self.borrow_mut();
        socket.tries += 1;
        let rate = socket.device.ok_or("nothing is plugged in")?;
        feed.set_sample_rate(rate);
        socket.stream = Some((feed, rate));
        Ok(())
    }
}

/// Plays a minute that climbs by 0.01 a second.
struct Rig {
    socket: Rc<RefCell<Socket>>,
    watcher: Watcher<Rc<RefCell<Socket>>>,
    _playing: (Output, crate::group::Groups, Option<Voice>),
}

impl Rig {
    fn new() -> Self {
        let ramp = (0..60_000).map(|index| [(index as f32 * 0.32768) as i16; 2]);
        let cue = Cue::of(Handle::new("ramp"));
        let assets = [(cue.sound.name(), AssetData::new(Sound::new(1000, ramp.collect())))];
        let (mut output, mut groups) = Output::offline(1000);
        let placed = (cue, Placement::of(&cue, &[]));
        let voice = Voice::start(&mut groups, &BTreeMap::from(assets), placed, Mode::Once, 0.0);

        let Output::Offline(manager) = &mut output else { unreachable!() };
        let renderer = manager.backend_mut().renderer.take().expect("it has started");
        let socket = Rc::new(RefCell::new(Socket { device: Some(1000), ..Socket::default() }));
        let watcher = Watcher::open(socket.clone(), renderer, 1000).expect("there is a device");
        Self { socket, watcher, _playing: (output, groups, voice) }
    }

    /// Lets so many tenths of a second pass, and gives the second of the ramp that is then heard.
    fn pass(&mut self, tenths: usize) -> Option<f32> {
        let step = |_| {
            let heard = self.socket.borrow().stream.as_ref().map(|(feed, rate)| {
                let mut samples = vec![0.0; *rate as usize / 10];
                feed.fill(&mut samples, 1);
                (samples[samples.len() - 1] * 1000.0).round() / 10.0
            });
            self.watcher.check(CHECK);
            heard
        };
        (0..tenths).map(step).fold(None, |_, heard| heard)
    }

    /// Puts another device, or none, in the place of this one, and gives the old stream's feed.
    fn plug(&mut self, device: Option<u32>) -> Option<Feed> {
        let socket = &mut *self.socket.borrow_mut();
        socket.device = device;
        socket.stream.take().map(|(feed, _)| feed)
    }
}

#[test]
fn sound_goes_on_at_the_same_pitch_on_a_device_with_another_rate() {
    let mut rig = Rig::new();
    assert_eq!(rig.pass(100), Some(10.0));
    assert_eq!(rig.socket.borrow().tries, 1, "a stream that works is left alone");
    rig.plug(Some(3000)).expect("it was playing").fail();
    assert_eq!(rig.pass(1), None);
    assert_eq!(rig.pass(20), Some(12.0));
}

#[test]
fn time_passes_while_there_is_no_device_and_the_tries_grow_fewer() {
    let mut rig = Rig::new();
    assert_eq!(rig.pass(10), Some(1.0));
    rig.plug(None).expect("it was playing").fail();
    assert_eq!(rig.pass(1 + 200), None);
    assert!(rig.socket.borrow().tries < 15);
    rig.plug(Some(2000));
    assert_eq!(rig.pass(50), Some(26.0));
}

#[test]
fn a_stream_that_stops_without_a_word_is_replaced() {
    let mut rig = Rig::new();
    assert_eq!(rig.pass(10), Some(1.0));
    let old = rig.plug(Some(1000)).expect("it was playing");
    assert_eq!(rig.pass(50), None);
    old.fail();
    assert_eq!(rig.pass(10), Some(2.0));
    assert_eq!(rig.socket.borrow().tries, 2, "the old stream's last words do not end the new one");
}

#[test]
fn an_error_now_and_then_is_borne_but_not_one_that_goes_on() {
    let mut rig = Rig::new();
    let (feed, _) = rig.socket.borrow().stream.clone().expect("it is playing");
    for (tenths_apart, tries) in [(2, 1), (1, 2)] {
        for _ in 0..10 {
            feed.falter();
            rig.pass(tenths_apart);
        }
        assert_eq!(rig.socket.borrow().tries, tries);
    }
    assert_eq!(rig.pass(10), Some(4.0));
}
