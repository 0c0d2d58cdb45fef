//! `greenroom test`, and the recording that a new game comes with. The tutorial's test runs both too.

#[expect(unreachable_pub, reason = "it is a library of its own in a game")]
#[path = "../../template/src/lib.rs"]
mod template;

use std::{env, fs, path::Path, process::Output};

use greenroom::Key;
use greenroom_host::{Flags, Host, InputEvent};
use greenroom_tests::or_skip;

use crate::{
    rig::{Folder, Run, assert_says},
    tutorial::point,
    workshop::{GAME, Workshop},
};

const TEMPLATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/template");
pub(crate) const WALK: &str = "tests/recordings/walk.jsonl";

impl Workshop {
    /// Runs `greenroom test`, which takes a call of two seconds for a hang.
    pub(crate) fn test(&self, arguments: &[&str]) -> Run {
        self.run("test", arguments)
    }

    /// The same for any command that ends by itself.
    pub(crate) fn run(&self, name: &str, arguments: &[&str]) -> Run {
        let mut command = self.command();
        let output = command.arg(name).args(arguments).env("GREENROOM_PATIENCE", "2").output();
        let Output { status, stdout, stderr } = output.unwrap();
        let [out, err] = [stdout, stderr].map(|it| String::from_utf8(it).unwrap());
        Run { status: status.code(), out, err }
    }
}

fn flags() -> Flags {
    let mut flags = Flags::default();
    flags.assets = Some(Path::new(TEMPLATE).join("assets"));
    flags
}

#[test]
fn the_template_passes_its_recording_and_has_nothing_to_add() {
    let mut tester = Host::new(template::game).tester(flags()).unwrap();
    let replayed = tester.test(&Path::new(TEMPLATE).join(WALK)).unwrap().replayed;
    assert!(replayed.ticks > 60 && replayed.ticks_with_fields == replayed.ticks);
    assert!(replayed.migrations.is_empty());
}

/// With `UPDATE_RECORDING=1`, what it records takes the stored one's place.
#[test]
#[ignore = "makes the template's recording"]
fn a_walk_collects_two_coins() {
    let (folder, mut flags) = (Folder::new(), flags());
    (flags.record, flags.saves) = (Some(folder.path("walk.jsonl")), Some(folder.path("saves")));
    let Some(mut session) = or_skip(Host::new(template::game).start(flags)) else { return };
    while session.exec("state.get(models.score.coins)").unwrap() != 2 {
        let meadow = session.exec("state.get(scenes.meadow)").unwrap();
        let coin = meadow["coins"].get(0).unwrap_or(&meadow["hero"]);
        let [x, y] = [0, 1].map(|axis| point(coin)[axis] - point(&meadow["hero"])[axis]);
        let (distance, keys) = if x.abs() > y.abs() {
            (x, [Key::Left, Key::Right])
        } else {
            (y, [Key::Up, Key::Down])
        };
        let key = keys[usize::from(distance > 0.0)].into();
        session.input(InputEvent::Pressed(key));
        session
            .exec(&format!("wait({})", (distance.abs() / 260.0 * 60.0).ceil().max(1.0)))
            .unwrap();
        session.input(InputEvent::Released(key));
        assert!(session.exec("state.get(engine.clock.tick)").unwrap().as_u64() < Some(600));
    }
    session.stop().unwrap();

    // An update of the bare input leaves out the checksums that each line has in case of a crash.
    let lines = fs::read_to_string(folder.path("walk.jsonl")).unwrap();
    let input = lines.split_inclusive('\n').filter(|line| !line.starts_with("{\"expect"));
    folder.file("walk.jsonl", String::from_iter(input));
    let mut tester = Host::new(template::game).tester(self::flags()).unwrap();
    assert!(tester.update(&folder.path("walk.jsonl")).unwrap().is_updated);
    if env::var_os("UPDATE_RECORDING").is_some() {
        fs::copy(folder.path("walk.jsonl"), Path::new(TEMPLATE).join(WALK)).unwrap();
    }
}

#[test]
fn test_says_when_there_is_nothing_to_test_before_it_builds() {
    let folder = Folder::new();
    folder.run("test").exits(1).says(&["greenroom new"]);
    folder.run("new .").exits(0);
    folder.run("test absent.jsonl").exits(1).prints("").says(&["absent.jsonl", "cannot find"]);
    fs::remove_file(folder.path(WALK)).unwrap();
    folder.run("test --update").exits(1).prints("").says(&["there are no recordings in"]);
}

#[test]
#[ignore = "builds a game"]
fn a_recording_that_hangs_aborts_or_exits_hides_no_other() {
    let game = Workshop::new();
    let faults = r#"
        while ctx.input().pressed("confirm") { std::hint::spin_loop() }
        if ctx.input().pressed("cancel") { std::process::abort() }
        if ctx.input().pressed("leave") { std::process::exit(0) }
        print!("a tick");
        self.hero +="#;
    game.edit(GAME, &[("self.hero +=", faults), (".size([", ".bind(\"leave\", [Key::Q]).size([")]);
    let walk = game.read(WALK);
    for action in ["confirm", "cancel", "leave"] {
        let tick = format!(r#"{{"tick":{{"input":[{{"Action":"{action}"}}]}}}}"#);
        game.write(&format!("tests/recordings/{action}.jsonl"), &(walk.clone() + &tick));
    }
    let run = game.test(&["--update"]);
    run.exits(1).says(&["is stuck in", "meadow", "ended before the recording did"]);
    assert_says(&run.out, "walk.jsonl: ");
    assert!(run.out.ends_with("1 passed, 3 failed\n") && !run.out.contains("a tick"), "{run:?}");
}
