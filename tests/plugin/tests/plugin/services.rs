//! Typed messages between the game and a service of its host.

use std::{cell::RefCell, rc::Rc};

use greenroom::{Message, prelude::*};
use greenroom_host::Mailbox;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rig::{Drive, Rig, assert_says, message};

#[derive(Serialize, Deserialize)]
struct Submit {
    score: u32,
}

impl Message for Submit {
    fn schema() -> Schema {
        Schema::new("board.submit", 1)
    }
}

#[derive(Serialize, Deserialize)]
struct Rank(usize);

impl Message for Rank {
    fn schema() -> Schema {
        Schema::new("board.rank", 1)
    }
}

/// Submits its age on `confirm`, and keeps the answers.
#[derive(Default, Serialize, Deserialize)]
struct Arena {
    ticks: u32,
    ranks: Vec<usize>,
}

impl Scene for Arena {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|arena, _, rank: &Rank| {
            arena.ranks.push(rank.0);
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks += 1;
        if ctx.input().pressed("confirm") {
            ctx.post(&Submit { score: self.ticks })
        } else {
            Ok(())
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Cheat;

impl Scene for Cheat {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.post(&Submit { score: 999 })?;
        bail!("caught")
    }
}

fn game() -> Game {
    Game::new("Arena").message::<Rank>().scene(Cheat).start(Arena::default())
}

/// A rig whose service answers from a thread, and the scores that it has been sent.
fn with_board() -> (Rig, Rc<RefCell<Vec<u32>>>) {
    let scores = Rc::<RefCell<Vec<u32>>>::default();
    let board = scores.clone();
    let rig = Rig::with_host(move |host| {
        let board = board.clone();
        host.service(move |submit: Submit, game: &Mailbox| {
            board.borrow_mut().push(submit.score);
            let (game, rank) = (game.clone(), Rank(board.borrow().len()));
            std::thread::spawn(move || game.post(&rank)).join().expect("it does not panic")
        })
    });
    (rig, scores)
}

#[test]
fn a_service_hears_each_message_once_and_its_answers_are_rewound_and_replayed() {
    let (rig, scores) = with_board();
    let mut flags = rig.flags();
    flags.record = Some(rig.path("run.jsonl"));
    let Some(Ok(mut session)) = rig.start(game, flags.clone()) else { return };
    session.run(&["press(confirm)", "wait(2)"]);
    session.replace(game).unwrap();
    assert_says(session.refusal("scene.push(cheat)"), &["caught"]);
    let shown = session.run(&["press(confirm)", "wait(2)", "state.dump"]);
    assert_eq!(shown["scenes"]["arena#1"]["ranks"], json!([1, 2]));

    assert_eq!(session.run(&["rewind(3)", "state.dump"])["scenes"]["arena#1"]["ranks"], json!([1]));
    assert_eq!(session.run(&["wait(3)", "state.dump"]), shown);
    let end = session.run(&["press(confirm)", "wait(1)", "state.dump"]);
    assert_eq!(end["scenes"]["arena#1"]["ranks"], json!([1, 2, 3]));

    flags.replay = flags.record.take();
    let mut replay = rig.start(game, flags).unwrap().unwrap();
    while !replay.is_over() {
        replay.step().unwrap();
    }
    assert_eq!(replay.run(&["state.dump"]), end);
    assert_eq!(*scores.borrow(), [1, 5, 8]);
}

#[test]
fn an_answer_is_not_lost_when_the_player_takes_over_from_a_rewind() {
    let (rig, _) = with_board();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["press(confirm)", "wait(4)", "rewind(4)", "press(left)"]);
    assert_eq!(session.state("/scenes/arena#1/ranks"), json!([1]));
}

#[test]
fn a_message_that_comes_unasked_waits_for_the_first_scene() {
    let rig = Rig::with_host(|host| {
        host.mailbox().post(&Rank(7)).expect("it is plain data");
        host
    });
    let Some(mut session) = rig.play(game) else { return };
    assert_eq!(session.run(&["wait(1)", "state.dump"])["scenes"]["arena#1"]["ranks"], json!([7]));
}

#[test]
fn a_service_that_fails_or_is_missing_does_not_stop_the_game() {
    let failing = Rig::with_host(|host| host.service(|_: Submit, _: &Mailbox| bail!("offline")));
    for rig in [failing, Rig::new()] {
        let Some(mut session) = rig.play(game) else { return };
        session.run(&["press(confirm)", "wait(1)"]);
        assert_eq!(session.state("/scenes/arena#1/ticks"), 2);
    }
    let quiet = |_: Submit, _: &Mailbox| Ok(());
    let rig = Rig::with_host(move |host| host.service(quiet).service(quiet));
    let Some(started) = rig.start(game, rig.flags()) else { return };
    assert_says(message(started), &["two services", "board.submit"]);
}
