//! What runs when a game ends, and what does not when it only changes.

use std::{cell::RefCell, fs, path::PathBuf, rc::Rc};

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    rig::{self, Drive, Rig, assert_says, message},
    versions::Idle,
};

#[derive(Default, Serialize, Deserialize)]
struct Bank(u32);
impl Model for Bank {}

/// Earns a coin in each tick, and banks them and saves as it leaves.
#[derive(Default, Serialize, Deserialize)]
struct Mine(u32);

impl Scene for Mine {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on_timer("dig", |mine, _| {
            mine.0 += 1;
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.every("dig", 0.0)
    }

    fn leave(&mut self, ctx: &mut Context) -> Result {
        ctx.model_mut::<Bank>()?.0 += std::mem::take(&mut self.0);
        ctx.cancel_timer("dig");
        ctx.save("auto");
        Ok(())
    }
}

fn mine() -> Game {
    Game::new("Mine").model(Bank::default()).scene(Idle).start(Mine::default())
}

/// The bank's coins and the mine's, two ticks after a load.
fn saved(rig: &Rig) -> serde_json::Value {
    let mut session = rig.play(mine).expect("there was a device a moment ago");
    let state = session.run(&["load(auto)", "wait(2)", "state.dump"]);
    json!([state["models"]["bank"], state["scenes"]["mine#1"]])
}

#[test]
fn a_whole_save_in_leave_is_written_at_the_end_and_not_by_a_reload_or_a_rewind() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(mine) else { return };
    session.run(&["wait(7)", "rewind(2)"]);
    session.replace(mine).unwrap();
    assert!(!rig.path("saves").exists());
    session.stop().unwrap();
    assert_eq!(saved(&rig), json!([5, 2]));
}

#[test]
fn a_suspended_game_saves_as_if_it_ended_and_plays_on() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(mine) else { return };
    let before = session.run(&["wait(5)", "state.dump"]);
    session.suspend().unwrap();
    assert_eq!(saved(&rig), json!([5, 2]));
    assert_eq!(session.run(&["state.dump"]), before);
    assert_eq!(session.run(&["wait(1)", "state.dump"])["scenes"]["mine#1"], 6);
}

#[test]
fn a_game_that_ends_does_not_save_over_a_slot_that_it_has_yet_to_load() {
    #[derive(Serialize, Deserialize)]
    struct Hasty;
    impl Scene for Hasty {
        fn leave(&mut self, ctx: &mut Context) -> Result {
            // In a browser a load waits for its downloads, and here for a frame that never comes.
            ctx.load("AUTO");
            ctx.save("auto");
            ctx.save("other");
            Ok(())
        }
    }
    let rig = Rig::new();
    let Some(session) = rig.play(mine) else { return };
    session.stop().unwrap();
    rig.play(|| Game::new("Mine").start(Hasty)).unwrap().stop().unwrap();
    assert_eq!(saved(&rig), json!([0, 2]));
    assert!(rig.path("saves/slot-other.save").exists());
}

#[test]
#[cfg(unix)]
fn a_signal_lets_the_game_save() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    const FOLDER: &str = "PLAY_UNTIL_A_SIGNAL_IN";
    let rig = Rig::new();
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut flags = rig.flags();
        (flags.saves, flags.exec) = (Some(folder.into()), vec!["wait(3)".into()]);
        return greenroom_host::Host::new(mine).play(flags).unwrap();
    }

    let Some(_) = rig.play(mine) else { return };
    for signal in ["INT", "TERM", "HUP"] {
        _ = fs::remove_dir_all(rig.path("saves"));
        let mut child = Command::new("env");
        // The tests may themselves be run with a signal ignored.
        child.args(cfg!(target_os = "linux").then_some("--default-signal"));
        child.arg(std::env::current_exe().unwrap()).args(["--no-capture", "a_signal_lets"]);
        let mut child =
            child.env(FOLDER, rig.path("saves")).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(output.any(|line| line.unwrap().contains(r#"{"ok":null}"#)));
        // A terminal and a parent process may both pass it on.
        let kill = format!("kill -{signal} {0}; kill -{signal} {0}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(child.wait().unwrap().success(), "{signal}");
        assert!(saved(&rig)[0].as_u64() >= Some(3), "{signal}");
    }
}

/// Holds a file that only one may hold.
struct Lock {
    file: PathBuf,
    is_held: bool,
}

impl Utility for Lock {
    fn init(&mut self, _: &Context) -> Result {
        ensure!(fs::File::create_new(&self.file).is_ok(), "the lock is taken");
        self.is_held = true;
        Ok(())
    }

    fn destroy(&mut self, _: &Context) -> Result {
        ensure!(fs::remove_file(&self.file).is_ok(), "the lock is gone");
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Vault<const IS_SOUND: bool>;

impl<const IS_SOUND: bool> Scene for Vault<IS_SOUND> {
    fn schema() -> Schema {
        Schema::new("vault", 1)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let lock = ctx.utility::<Lock>()?;
        ensure!(lock.is_held && lock.file.exists(), "the game has lost its lock");
        ensure!(IS_SOUND, "a bug");
        Ok(())
    }
}

#[test]
fn the_running_game_always_has_what_its_utility_took() {
    let rig = Rig::new();
    let file = rig.path("lock");
    let locked = move || Game::new("Vault").utility(Lock { file: file.clone(), is_held: false });
    let (sound, buggy) = (locked.clone(), locked);
    let sound = move || sound().start(Vault::<true>);
    let Some(mut session) = rig.play(sound.clone()) else { return };

    session.run(&["wait(5)", "save(game)", "load(game)", "wait(5)", "rewind(3)", "wait(1)"]);
    session.replace(sound).unwrap();
    session.run(&["wait(1)"]);
    assert_says(message(session.replace(move || buggy().start(Vault::<false>))), &["a bug"]);
    session.run(&["wait(1)"]);
    session.stop().unwrap();
    assert!(!rig.path("lock").exists());
}

#[test]
fn only_the_end_runs_leave_and_destroy() {
    thread_local!(static CALLS: Rc<RefCell<Vec<&'static str>>> = Rc::default());
    fn called(name: &'static str) -> Result {
        CALLS.with(|calls| calls.borrow_mut().push(name));
        Ok(())
    }
    #[derive(Serialize, Deserialize)]
    struct Store;
    impl Model for Store {
        fn destroy(&mut self, _: &mut Context) -> Result {
            called("destroy")
        }
    }
    #[derive(Serialize, Deserialize)]
    struct Shop;
    impl Scene for Shop {
        fn leave(&mut self, _: &mut Context) -> Result {
            called("leave")
        }
        fn dispose(&mut self, _: &Context) -> Result {
            called("dispose")
        }
    }

    let (rig, game) = (Rig::new(), || Game::new("Shop").model(Store).start(Shop));
    let Some(Ok(mut session)) = rig::start(game, rig.flags()) else { return };
    session.run(&["wait(5)", "save(game)", "load(game)", "wait(2)", "rewind(1)"]);
    session.replace(game).unwrap();
    session.stop().unwrap();
    assert_eq!(CALLS.with(|calls| calls.take()), ["leave", "dispose", "destroy"]);
}
