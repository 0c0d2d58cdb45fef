//! The game from its title to its ending.

use crypt::{
    ROOMS,
    rules::Direction::{Right, Up},
};
use greenroom::prelude::*;
use greenroom_host::{InputEvent, Mixer, RendererChoice};
use serde_json::json;

use crate::rig::{FIRST_ROOM, Player, Rig, level};

#[test]
fn a_recorded_run_to_the_ending_replays_to_the_same_state_on_both_renderers() {
    let (rig, size) = (Rig::new(), Some(uvec2(32, 18)));
    let run = Some(rig.path("run.jsonl"));
    let Some(mut player) = rig.start(|flags| (flags.record, flags.size) = (run.clone(), size))
    else {
        return;
    };
    player.reach("welcome");
    player.tap([Key::Enter]);
    for (room, _) in ROOMS {
        player.reach_room(&room.name());
        player.win(&room.name());
    }
    player.reach("ending");
    let end = player.state("");
    player.0.stop().unwrap();

    for (room, _) in ROOMS {
        let record = json!({ "moves": level(&room.name()).best, "is_perfect": true });
        assert_eq!(end["models"]["progress"]["records"][room.name().as_str()], record);
    }
    for renderer in [RendererChoice::Gl1, RendererChoice::Gl2] {
        let replay = (run.clone(), renderer, size);
        let Some(mut player) = rig.start(|it| (it.replay, it.renderer, it.size) = replay) else {
            return;
        };
        while !player.0.is_over() {
            player.wait(1);
        }
        assert_eq!(player.state(""), end, "on {renderer:?}");
    }
}

#[test]
fn undo_goes_back_through_a_restart_and_repeats_while_it_is_held() {
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    player.begin();
    // The first of these is blocked.
    player.tap([Key::Right, Key::Up, Key::Up, Key::E]);
    assert_eq!(player.place(), Some((2, 2, Right, 3)));
    player.tap([Key::R, Key::R]);
    assert_eq!(player.place(), Some((2, 4, Up, 0)));
    player.tap([Key::Z]);
    assert_eq!(player.place(), Some((2, 2, Right, 3)));
    player.send([InputEvent::Pressed(Key::Z.into())]);
    player.until("the start", |player| player.place().is_none());
}

#[test]
fn undoing_a_win_stays_in_the_room_and_a_longer_win_keeps_the_record() {
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    player.begin();
    player.win(FIRST_ROOM);
    player.tap([Key::Z]);
    player.wait(120);
    assert_eq!(player.place(), Some((5, 1, Up, 6)));
    player.tap([Key::Down, Key::Up, Key::Up]);
    player.reach_room("rooms/quarter-turn.tmx");
    let records = json!({ FIRST_ROOM: { "moves": 7, "is_perfect": true } });
    assert_eq!(player.state("/models/progress/records"), records);
}

#[test]
fn two_rooms_may_be_skipped_and_no_more() {
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    player.tap([Key::Down, Key::Enter]);
    player.reach("select");
    player.tap([Key::Right, Key::Right, Key::Enter]);
    player.reach_room("rooms/backing-out.tmx");
    player.win("rooms/backing-out.tmx");
    player.reach_room("rooms/elbow-room.tmx");

    player.run("scene.goto(select)");
    // The fourth room is open now. The fifth, below the first, is not, and `Back` is below that.
    player.tap([Key::Down, Key::Enter]);
    player.reach("welcome");
}

#[test]
fn the_ending_follows_a_room_that_was_left_for_last() {
    let rig = Rig::new();
    let Some(mut player) = rig.start(|flags| flags.size = Some(uvec2(32, 18))) else { return };
    player.reach("welcome");
    player.tap([Key::Down, Key::Enter]);
    player.reach("select");
    player.tap([Key::Right, Key::Enter]);
    for (room, _) in ROOMS[1..].iter().chain(&ROOMS[..1]) {
        player.reach_room(&room.name());
        player.win(&room.name());
    }
    player.reach("ending");
}

#[test]
fn a_death_stops_the_moves_and_undo_brings_the_hero_back() {
    let rig = Rig::new();
    let wooden = r#"<object id="9" gid="20" x="16" y="64" width="16" height="16"/></objectgroup>"#;
    rig.edit(FIRST_ROOM, "</objectgroup>", wooden);
    let Some(mut player) = rig.play() else { return };
    player.begin();
    let poses = |player: &mut Player| {
        let cast = player.state("/scenes/playing#2/view/cast");
        [&cast["hero"], &cast["skeletons"][0][1]].map(|actor| actor["state"]["state"].clone())
    };
    assert_eq!(poses(&mut player), ["up.idle", "down.idle"]);
    player.tap([Key::Up, Key::Up]);
    assert_eq!(player.place(), Some((2, 3, Up, 1)));
    assert_eq!(poses(&mut player), ["up.fall", "right.strike"]);
    player.tap([Key::Z]);
    player.wait(15);
    assert_eq!(poses(&mut player), ["up.idle", "down.idle"]);
}

#[test]
fn the_tune_plays_until_it_is_turned_down_and_a_bump_is_heard() {
    let rig = Rig::new();
    let Some(mut player) = rig.play() else { return };
    player.0.set_mixer(Mixer::offline(8000));
    let peak = |player: &mut Player| {
        player.wait(1);
        let samples = player.0.mixer().unwrap().render(1.5);
        samples.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    };
    assert!(peak(&mut player) > 0.05);

    player.run("scene.push(options)");
    player.tap([Key::Left; 10]);
    player.run("scene.goto(playing)");
    peak(&mut player);
    assert!(peak(&mut player) < 0.001);
    player.tap([Key::Right]);
    assert!(peak(&mut player) > 0.05);
}

#[test]
fn wins_from_two_windows_are_merged_at_the_next_start() {
    let rig = Rig::new();
    let (Some(mut ahead), Some(mut behind)) = (rig.play(), rig.play()) else { return };
    for (player, rooms) in [(&mut ahead, &ROOMS[..2]), (&mut behind, &ROOMS[..1])] {
        player.begin();
        for (room, _) in rooms {
            player.reach_room(&room.name());
            player.win(&room.name());
        }
    }
    let mut player = rig.play().unwrap();
    player.wait(3);
    assert_eq!(player.state("/models/progress/records").as_object().unwrap().len(), 2);
    assert_eq!(player.run("saves.list").as_array().unwrap().len(), 1);
}
