//! A hall with a lever at its far end, and whatever a test plants there.

use std::path::Path;

use greenroom::{describe, prelude::*};
use greenroom_explore::{Finding, Kind, Options, Outcome};
use greenroom_host::{Flags, Host, RendererChoice};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tempfile::TempDir;

/// The steps to the lever.
const LENGTH: u32 = 2;

/// The ticks that walking to the lever and pulling it once take, at the most.
pub(super) const ONE_PULL: usize = LENGTH as usize + 1;

/// The budget of most searches.
pub(super) const TICKS: u64 = 3000;

pub(super) trait Plant: Default + Serialize + DeserializeOwned + 'static {
    fn pull(&mut self, _: &mut Context) -> Result {
        Ok(())
    }

    fn update(&mut self, _: &mut Context) -> Result {
        Ok(())
    }

    fn rebuild(&mut self) {}

    fn draw(&self, _: &Context) -> Result {
        Ok(())
    }

    fn leave(&mut self, _: &Context) -> Result {
        Ok(())
    }

    fn holds(&self) -> bool {
        true
    }

    fn install(game: Game) -> Game {
        game
    }
}

/// Whether the code is the mended one. As a utility it is no part of a recording.
struct Mended(bool);

impl Utility for Mended {}

pub(super) fn is_mended(ctx: &Context) -> bool {
    ctx.utility::<Mended>().is_ok_and(|mended| mended.0)
}

#[derive(Default, Serialize, Deserialize)]
struct Hall<P> {
    steps: u32,
    plant: P,
}

impl<P: Plant> Scene for Hall<P> {
    fn schema() -> Schema {
        Schema::new("hall", 1)
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.invariant("the plant is well", |hall, _| Ok(hall.plant.holds()));
        Ok(())
    }

    fn rebuild(&mut self, _: &Context) -> Result {
        self.plant.rebuild();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.steps == LENGTH && ctx.input().pressed("confirm") {
            self.plant.pull(ctx)?;
        }
        let step = i32::from(ctx.input().held("right")) - i32::from(ctx.input().held("left"));
        self.steps = self.steps.saturating_add_signed(step).min(LENGTH);
        self.plant.update(ctx)
    }

    fn draw(&self, ctx: &Context, _: &mut Canvas) -> Result {
        self.plant.draw(ctx)
    }

    fn leave(&mut self, ctx: &mut Context) -> Result {
        self.plant.leave(ctx)
    }
}

fn game<P: Plant>(is_mended: bool) -> Game {
    P::install(
        Game::new("Hall").size([64, 64]).utility(Mended(is_mended)).start(Hall::<P>::default()),
    )
}

/// A game, as a plain function.
pub(super) type Code = fn() -> Game;

pub(super) fn faulty<P: Plant>() -> Game {
    game::<P>(false)
}

pub(super) fn mended<P: Plant>() -> Game {
    game::<P>(true)
}

/// What a search found, and the folder with its recordings.
pub(super) struct Found {
    pub(super) outcome: Outcome,
    code: Code,
    folder: TempDir,
}

pub(super) fn explore(code: Code, ticks: u64) -> Found {
    let (mut options, folder) = (Options::default(), TempDir::new().expect("there is a folder"));
    (options.ticks, options.out) = (ticks, Some(folder.path().join("found")));
    let outcome = Host::new(code).explore(options).expect("the game starts");
    Found { outcome, code, folder }
}

#[track_caller]
pub(super) fn assert_sound(code: Code, ticks: u64) {
    let findings = explore(code, ticks).outcome.findings;
    assert_eq!(Vec::from_iter(findings.iter().map(ToString::to_string)), [""; 0]);
}

impl Found {
    /// There is one finding, of this kind, within so many ticks, and its report has these words.
    #[track_caller]
    pub(super) fn expect_one(self, kind: Kind, most_ticks: usize, words: &[&str]) -> Self {
        let reports = Vec::from_iter(self.outcome.findings.iter().map(ToString::to_string));
        let [Finding { fault, is_confirmed, .. }] = &self.outcome.findings[..] else {
            panic!("there should be one finding: {reports:#?}")
        };
        assert!(fault.kind == kind && *is_confirmed && fault.tick.is_some(), "{reports:?}");
        assert!(fault.trail.len() <= most_ticks, "{:?}", fault.trail.inputs());
        words.iter().for_each(|words| assert!(reports[0].contains(words), "{reports:?}"));
        self
    }

    /// A replay and a test of each recording fail with its cause, and pass in the mended code.
    #[track_caller]
    pub(super) fn expect_mended_by(self, mended: Code) {
        assert_eq!(self.outcome.files.len(), self.outcome.findings.len());
        for (file, finding) in self.outcome.files.iter().zip(&self.outcome.findings) {
            let tested = Host::new(self.code).test(file);
            for ended in self.replay(self.code, file).into_iter().chain([tested]) {
                let said = describe(ended.expect_err("the fault shows").as_ref());
                assert!(said.contains(&finding.fault.cause), "{said}\nis not\n{finding}");
            }
            self.replay(mended, file).transpose().expect("the mended game replays it");
            Host::new(mended).test(file).expect("the mended game passes");
        }
    }

    /// `None` on a machine that cannot draw.
    fn replay(&self, code: Code, file: &Path) -> Option<Result> {
        let mut flags = Flags::default();
        (flags.headless, flags.renderer) = (true, RendererChoice::Gl1);
        (flags.replay, flags.saves) = (Some(file.into()), Some(self.folder.path().join("saves")));
        let played = Host::new(code).start(flags).and_then(|mut session| {
            while !session.is_over() {
                session.step()?;
            }
            session.stop()
        });
        let code = played.as_ref().err().and_then(|error| error.code()).map(|it| it.to_string());
        (!code.is_some_and(|code| code.ends_with("no_device"))).then_some(played)
    }
}
