use greenroom::{RuntimeEvent, prelude::*};
use greenroom_host::{Host, MemorySource, Session, asset_cache};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    dungeon::{self, Alarm, Cellar, Hall, Journal, Trap, Void},
    rig::{Drive, Rig},
};

/// Asks for a switch whenever it can, of which three in eight fail.
#[derive(Default, Serialize, Deserialize)]
struct Restless {
    left: u32,
    failed: u32,
    /// How many handlers heard the last alarm.
    listeners: usize,
}

const ROUND: u32 = 8;

impl System for Restless {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|this, _, report: &SwitchReport| {
            this.failed += u32::from(report.error.is_some());
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.left += 1000 * u32::from(ctx.input().pressed("confirm"));
        self.listeners = std::mem::take(&mut ctx.model_mut::<Journal>()?.0).len();
        ctx.send(Alarm);
        if self.left == 0 || ctx.switching().is_some() {
            return Ok(());
        }
        self.left -= 1;
        ctx.switch(match self.left % ROUND {
            7 => Switch::push(Listener),
            6 => Switch::replace(Trap::Fails),
            5 => Switch::replace(Cellar { depth: 1 }),
            4 => Switch::goto(Void),
            3 => Switch::pop(),
            2 => Switch::goto(Listener),
            1 => Switch::push(Trap::Panics),
            _ => Switch::goto(Hall::default()),
        })?;
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Listener;

impl Scene for Listener {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(dungeon::GREEN);
        setup.on(|_, ctx, _: &Alarm| dungeon::note(ctx, "heard"));
        setup.on_timer("pulse", |_, _| Ok(()));
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.every("pulse", 60.0)
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.sprite(dungeon::GREEN, Vec2::ZERO);
        Ok(())
    }
}

fn switch_a_thousand_times(session: &mut Session) {
    let finished = |session: &mut Session| {
        let mut latest = session.events().history().rev();
        latest.find_map(|it| {
            if let RuntimeEvent::TransitionFinished { id, .. } = it.event { Some(id) } else { None }
        })
    };
    // A trap asks for a switch of its own, which takes an id and is dropped.
    let last = finished(session).map(|id| id + 1000 + 2 * 1000 / u64::from(ROUND));
    session.run(&["press(confirm)"]);
    while finished(session) < last {
        session.step().expect("the game plays on");
    }
    session.run(&["wait(3)"]);
}

fn census(session: &mut Session) -> [Value; 5] {
    let (assets, count) =
        (session.run(&["assets.list"]), |list: &Value| list.as_array().map(Vec::len).into());
    [
        session.assets().into(),
        count(&assets["sessions"]),
        session.run(&["renderer.show"])["stats"].clone(),
        count(&session.state("/engine/timers")),
        session.state("/systems/restless/listeners"),
    ]
}

#[test]
#[ignore = "a soak run"]
fn ten_thousand_switches_leave_nothing_behind() {
    let rig = Rig::new();
    let game = || dungeon::game().scene(Listener).system(Restless::default());
    let Some(_) = rig.play(game) else { return };
    // Allocations are counted on this thread, so the loads must happen on it.
    let files = MemorySource::default();
    for name in ["red.png", "green.png", "blue.png", "rules.json"] {
        files.insert(name, std::fs::read(rig.path(&format!("assets/{name}"))).unwrap());
    }
    let host = Host::new(game).asset_cache(asset_cache(files).without_threads()).rewind_memory(0);
    let mut session = host.start(rig.flags()).unwrap();

    // The first thousand fill what is bounded, such as the history of events.
    switch_a_thousand_times(&mut session);
    let baseline = census(&mut session);
    let memory =
        allocation_counter::measure(|| (0..10).for_each(|_| switch_a_thousand_times(&mut session)));

    assert_eq!(session.state("/systems/restless/failed"), 11 * 375);
    assert_eq!(census(&mut session), baseline);
    assert_eq!(baseline[4], 1, "only the clerk listens");
    // One leaked pointer a switch would be 80,000 bytes. The ticks since the last keyframe vary.
    assert!(memory.bytes_current < 16_000, "{} bytes were not given back", memory.bytes_current);
}
