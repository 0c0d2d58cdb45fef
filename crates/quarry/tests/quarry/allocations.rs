//! The game side alone, with the test as its host.

use std::fs;

use greenroom::{media::DrawList, prelude::*};
use greenroom_abstractions::{
    Deliver, Inbox, InputEvent, IntoPlayable, Order, Outbox, Request, Source, View,
};
use greenroom_host::{Mixer, asset_cache};

use crate::rig::in_crate;

/// The sample's assets, with one map in the place of the first.
struct FirstLevel(&'static str);

impl Source for FirstLevel {
    fn read(&self, path: &str, deliver: Deliver) {
        let file = in_crate("assets").join(path.replace("rim.tmx", self.0));
        deliver(Ok(fs::read(file).expect("the asset is there").into()));
    }
}

/// The frames that allocate, of 600 in which two miners run to and fro.
fn allocating_frames(map: &'static str) -> (Vec<u32>, DrawList) {
    let mut game = quarry::game().into_playable().expect("the game is whole");
    let mut assets = asset_cache(FirstLevel(map));
    let (mut inbox, mut outbox, mut list) = <(Inbox, Outbox, DrawList)>::default();
    let view = View { pixels: uvec2(640, 360), scale: 1.0, between: 0.5 };

    let mut allocates = |frame: &u32| {
        let turns = [[Key::D, Key::Right], [Key::A, Key::Left]];
        match (frame, frame % 40) {
            (10, _) => _ = game.obey(&Order::Goto("level".into())).expect("the game runs"),
            (60, _) => inbox.input.push(InputEvent::Pressed(Key::Digit2.into())),
            (80.., phase @ (0 | 20)) => {
                let [now, before] = [phase / 20, 1 - phase / 20].map(|it| turns[it as usize]);
                inbox.input.extend(before.map(|key| InputEvent::Released(key.into())));
                inbox.input.extend(now.map(|key| InputEvent::Pressed(key.into())));
            }
            _ => {}
        }
        let counted = allocation_counter::measure(|| {
            game.tick(&inbox, &mut outbox).expect("the game runs");
            game.draw(view, &mut list).expect("it draws");
        });
        inbox.clear();
        for request in outbox.requests.drain(..) {
            if let Request::Assets(request) = request {
                assets.request(request);
            }
        }
        outbox = Outbox::default();
        assets.wait_until_idle();
        assets.poll(&mut inbox.assets, &mut Vec::new());
        counted.count_total > 0
    };
    // By then the clock has shown each digit, and each beetle has seen all of its ground.
    assert!((0..1800).filter(&mut allocates).count() > 0, "starting does allocate");
    let frames = (1800..2400).filter(allocates).collect();

    // The tune is in mono, so only a torch can make the two sides differ.
    let mut mixer = Mixer::offline(8000);
    mixer.follow(game.mix(), &assets);
    let hears_a_torch = mixer.render(0.2).iter().any(|[left, right]| (left - right).abs() > 0.002);
    assert_eq!(hears_a_torch, map == "shaft.tmx");
    (frames, list)
}

#[test]
fn a_steady_frame_allocates_nothing_on_the_game_side() {
    for (map, passes) in [("rim.tmx", 0), ("shaft.tmx", 2)] {
        let (frames, list) = allocating_frames(map);
        assert_eq!(list.passes.len(), passes, "each pane of the dark level has its light");
        assert_eq!(frames, [0; 0], "{map}");
    }
}
