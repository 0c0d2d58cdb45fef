//! From saving a file of the template game to running its code, and the memory that a reload keeps.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot run has nothing else to do")]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/workshop.rs"]
mod workshop;

use std::{fs, time::Instant};

use workshop::{GAME, Workshop};

const EDITS: usize = 15;
const RELOADS: u32 = 200;

fn main() {
    let mut game = Workshop::new();
    let tell_id =
        "std::fs::write(\"pid\", std::process::id().to_string()).unwrap(); greenroom_host";
    game.edit("src/main.rs", &[("greenroom_host", tell_id)]);
    game.is_optimised = true;
    game.start(&[]).unwrap();
    game.exec("resume");

    time_edits(&mut game, "a changed function", "* SPEED", |_| "* SPEED * 1.01".into());
    let add_field = |nth| format!("struct Meadow {{ #[serde(default)] field_{nth}: f32,");
    time_edits(&mut game, "a new field", "struct Meadow {", add_field);
    weigh_reloads(&mut game);
    game.quit();
}

fn time_edits(game: &mut Workshop, what: &str, old: &str, new: impl Fn(usize) -> String) {
    let time = |nth| {
        let began = Instant::now();
        game.edit(GAME, &[(old, &new(nth))]);
        game.reloaded();
        began.elapsed()
    };
    let mut times: Vec<_> = (0..EDITS).map(time).collect();
    times.sort();
    let (least, median, most) = (times[0], times[EDITS / 2], times[EDITS - 1]);
    println!("{what}, from saving to running: median {median:.2?}, from {least:.2?} to {most:.2?}");
}

/// Only Linux gives the figures.
fn weigh_reloads(game: &mut Workshop) {
    let status = format!("/proc/{}/status", game.read("pid"));
    let kibibytes = |field: &str| -> Option<f64> {
        let status = fs::read_to_string(&status).ok()?;
        status.split_once(field)?.1.split_whitespace().next()?.parse().ok()
    };
    let fields = [("RssAnon:", "of its own"), ("RssFile:", "mapped, which the system can evict")];
    let before = fields.map(|(field, _)| kibibytes(field));
    let reload = format!("module.reload({})", game.library().display());
    (0..RELOADS).for_each(|_| _ = game.exec(&reload));

    println!("the library is {} KiB", game.library().metadata().unwrap().len() >> 10);
    for ((field, what), before) in fields.into_iter().zip(before) {
        if let Some((after, before)) = kibibytes(field).zip(before) {
            println!("a reload keeps {:.0} KiB {what}", (after - before) / f64::from(RELOADS));
        }
    }
}
