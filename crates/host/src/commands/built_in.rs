//! The table of the commands that every game has.

use greenroom_abstractions::{Order, Parameter, Result, Signature};
use greenroom_devtools::Overlay;
use serde_json::json;

use super::{CommandError, Outcome, control, queries};
use crate::{Frame, Session};

pub(super) struct Command {
    pub(super) id: &'static str,
    help: &'static str,
    run: Run,
}

/// What a command takes, and what it does with that.
enum Run {
    /// It only looks.
    Query(fn(&mut Session) -> Result<serde_json::Value>),
    Plain(fn(&mut Session) -> Result<Outcome>),
    Count(&'static str, fn(&mut Session, u64) -> Result<Outcome>),
    Text(Kind, fn(&mut Session, &str) -> Result<Outcome>),
}

#[derive(Clone, Copy)]
enum Kind {
    Scene,
    Asset,
    Action,
    Slot,
    Panel,
    File,
}

const fn command(id: &'static str, help: &'static str, run: Run) -> Command {
    Command { id, help, run }
}

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("help", "Lists the commands.", Run::Query(queries::help)),

    command("scene.goto", "Replaces the whole stack with a scene.",
        Run::Text(Kind::Scene, |session, id| control::switch(session, Order::Goto(id.into())))),
    command("scene.push", "Covers the top scene with another.",
        Run::Text(Kind::Scene, |session, id| control::switch(session, Order::Push(id.into())))),
    command("scene.pop", "Uncovers the scene below the top.",
        Run::Plain(|session| control::switch(session, Order::Pop))),
    command("scene.current", "Shows the top scene and the stack.",
        Run::Query(|session| Ok(queries::current_scene(session)))),
    command("scene.rollback", "Shows the last switch that failed, and why.",
        Run::Query(|session| Ok(json!(session.frame.reports.journal.rollback)))),

    command("assets.list", "Shows every asset, bundle and asset session.", Run::Query(queries::assets)),
    command("assets.owners", "Shows who holds an asset, and through what.",
        Run::Text(Kind::Asset, |session, name| queries::owners(session, name).map(Outcome::Done))),
    command("assets.reload", "Reads an asset's file again.", Run::Text(Kind::Asset, control::reload_asset)),

    command("state.dump", "Shows the whole state of the game.", Run::Query(queries::state)),
    command("events", "Shows the latest runtime events.", Run::Query(queries::events)),
    command("stats", "Shows frame times, draw calls and memory.", Run::Query(|session| Ok(session.stats()))),
    command("troubles", "Shows each refused build, asset and pipeline that is not fixed yet.",
        Run::Query(|session| Ok(session.frame.reports.troubles.all().map(|it| it.report).collect()))),
    command("pipeline.show", "Shows the merged pipelines, with each job's time.", Run::Query(queries::pipelines)),
    command("renderer.show", "Shows the device, and what it holds.", Run::Query(queries::renderer)),
    command("renderer.switch", "Changes to the other renderer.", Run::Plain(control::switch_renderer)),
    #[cfg(feature = "hotreload")]
    command("module.reload", "Swaps in another build of the game, from a dynamic library.",
        Run::Text(Kind::File, control::reload_module)),

    command("save", "Saves the whole game.", Run::Text(Kind::Slot, control::save)),
    command("load", "Brings back a save.", Run::Text(Kind::Slot, control::load)),
    command("saves.list", "Shows each save, when it was made and whether it loads.",
        Run::Query(|session| Ok(json!(session.frame.saves.list(&*session.frame.game).slots)))),
    command("saves.delete", "Deletes a save.", Run::Text(Kind::Slot, control::delete_save)),
    command("pause", "Stops the ticks. The game is still drawn.", Run::Plain(|session| control::step(session, 0))),
    command("resume", "Starts the ticks again.", Run::Plain(control::resume)),
    command("step", "Runs so many ticks, and pauses.", Run::Count("ticks", control::step)),
    command("rewind", "Goes back, and plays the same input again until you press something.",
        Run::Count("ticks", control::rewind)),
    command("wait", "Lets frames pass.", Run::Count("frames", control::wait)),
    command("press", "Holds an action for one tick. `press(jump, 1)` is for player 1.", Run::Text(Kind::Action, control::press)),
    command("screenshot", "Writes the last frame as a PNG.", Run::Text(Kind::File, control::screenshot)),

    command("overlay.open", "Opens the overlay at a panel.", Run::Text(Kind::Panel, control::open_overlay)),
    command("overlay.close", "Closes the overlay.", Run::Plain(control::close_overlay)),
    command("overlay.read", "Lists the text that the overlay shows, with its places.", Run::Query(queries::labels)),
    command("quit", "Ends the game.", Run::Plain(control::quit)),
];

impl Command {
    /// With a frame, its parameter has the choices of this moment.
    pub(super) fn signature(&self, frame: Option<&Frame>) -> Signature {
        let one = |name: &str, kind: &str, choices| {
            vec![Parameter { name: name.into(), kind: kind.into(), choices }]
        };
        let parameters = match self.run {
            Run::Query(_) | Run::Plain(_) => Vec::new(),
            Run::Count(name, _) => one(name, "a whole number, 0 or more", Vec::new()),
            Run::Text(kind, _) => {
                let (name, what) = kind.describe();
                one(name, what, frame.map(|frame| kind.choices(frame)).unwrap_or_default())
            }
        };
        Signature { id: self.id.into(), help: self.help.into(), parameters }
    }

    pub(super) fn run(&self, session: &mut Session, arguments: &[String]) -> Result<Outcome> {
        match (&self.run, arguments) {
            (Run::Query(query), []) => query(session).map(Outcome::Done),
            (Run::Plain(run), []) => run(session),
            (Run::Count(_, run), [text]) if let Ok(count) = text.parse() => run(session, count),
            (Run::Text(_, run), [text]) => run(session, text),
            _ => Err(CommandError::Usage(self.signature(None).usage()).into()),
        }
    }
}

impl Kind {
    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Scene => ("id", "the name of a scene"),
            Self::Asset => ("name", "the path of a loaded asset"),
            Self::Action => ("action", "an action that the game has bound"),
            Self::Slot => ("slot", "the name of a save"),
            Self::Panel => ("panel", "the title of a panel"),
            Self::File => ("file", "a path"),
        }
    }

    fn choices(self, frame: &Frame) -> Vec<String> {
        let texts =
            |names: &[greenroom_media::Name]| names.iter().map(ToString::to_string).collect();
        match self {
            Self::Scene => texts(&frame.game.tools().scenes),
            Self::Asset => {
                frame.assets.cache.snapshot().assets.iter().map(|it| it.name.to_string()).collect()
            }
            Self::Action => texts(&frame.game.settings().actions),
            Self::Slot => frame.saves.slots().into_iter().map(|slot| slot.name).collect(),
            Self::Panel => panels(frame),
            Self::File => Vec::new(),
        }
    }
}

pub(super) fn panels(frame: &Frame) -> Vec<String> {
    Overlay::PANELS.map(String::from).into_iter().chain(frame.game.tools().panels).collect()
}
