//! The table of the commands that every game has.

use greenroom_abstractions::{Order, Parameter, Result, Signature};
use greenroom_devtools::Overlay;
use serde_json::json;

use super::winding;
use super::{CommandError, Outcome, control, editing, queries};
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
    /// The names of its moments.
    Ticks(&'static [&'static str], fn(&mut Session, &[String]) -> Result<Outcome>),
    Text(Kind, fn(&mut Session, &str) -> Result<Outcome>),
    /// It parts its arguments itself.
    Several(&'static [Kind], fn(&mut Session, &str) -> Result<Outcome>),
}

#[derive(Clone, Copy)]
enum Kind {
    Scene,
    Asset,
    Action,
    Slot,
    Panel,
    File,
    /// A name, and what it has to be.
    Other(&'static str, &'static str),
    Path,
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
    command("state.get", "Shows one value of the state.", Run::Text(Kind::Path, editing::get)),
    command("state.set", "Changes one value of the state.",
        Run::Several(&[Kind::Path, Kind::Other("json", "the new value, as JSON")], editing::set)),
    command("state.pick", "Gives the path of the entity that is seen at a point of the window.",
        Run::Several(&[Kind::Other("x", "a number"), Kind::Other("y", "a number")], editing::pick)),
    command("state.history", "Shows each change of a value that a rewind can reach, and who made it.",
        Run::Text(Kind::Path, super::measure::history)),
    command("profile", "Times each scene and system for so many frames, and measures the snapshot.",
        Run::Count("frames", super::measure::profile)),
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
    command("module.accept", "Takes the last refused build, and drops the state that does not fit it.",
        Run::Plain(control::accept_module)),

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
    command("seek", "Goes back or forward to a tick, and pauses.", Run::Ticks(&["tick"], winding::seek)),
    command("loop", "Plays a stretch again and again, with the same input.", Run::Ticks(&["from", "to"], winding::begin_loop)),
    command("loop.stop", "Lets the game run on past the loop's end.", Run::Plain(winding::end_loop)),
    command("timeline", "Shows the ticks within reach, the loop and the marks.", Run::Query(winding::show)),
    command("wait", "Lets frames pass.", Run::Count("frames", control::wait)),
    command("press", "Holds an action for one tick. `press(jump, 1)` is for player 1.", Run::Text(Kind::Action, control::press)),
    command("hold", "Holds an action for so many ticks. `hold(jump, 9, 1)` is for player 1.",
        Run::Several(&[Kind::Action, Kind::Other("ticks", "a whole number, 0 or more")], control::hold)),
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
        let of_kind = |kind: &Kind| {
            let (name, what) = kind.describe();
            one(name, what, frame.map(|frame| kind.choices(frame)).unwrap_or_default())
        };
        let parameters = match self.run {
            Run::Query(_) | Run::Plain(_) => Vec::new(),
            Run::Count(name, _) => one(name, "a whole number, 0 or more", Vec::new()),
            Run::Ticks(names, _) => {
                names.iter().flat_map(|name| one(name, winding::TICK, Vec::new())).collect()
            }
            Run::Text(kind, _) => of_kind(&kind),
            Run::Several(kinds, _) => kinds.iter().flat_map(of_kind).collect(),
        };
        Signature { id: self.id.into(), help: self.help.into(), parameters }
    }

    /// `text` is what its brackets hold.
    pub(super) fn run(&self, session: &mut Session, text: &str) -> Result<Outcome> {
        if let Run::Several(_, run) = self.run {
            return run(session, text);
        }
        let signature = self.signature(None);
        let arguments = super::parse::arguments(text, signature.parameters.len());
        let arguments = arguments.ok_or_else(|| CommandError::Usage(signature.usage()))?;
        match (&self.run, &arguments[..]) {
            (Run::Query(query), []) => query(session).map(Outcome::Done),
            (Run::Plain(run), []) => run(session),
            (Run::Count(_, run), [text]) if let Ok(count) = text.parse() => run(session, count),
            (Run::Ticks(_, run), _) => run(session, &arguments),
            (Run::Text(_, run), [text]) => run(session, text),
            _ => Err(CommandError::Usage(signature.usage()).into()),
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
            Self::Other(name, what) => (name, what),
            Self::Path => ("path", "the keys of `state.dump`, joined by dots"),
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
            Self::Other(..) | Self::File | Self::Path => Vec::new(),
        }
    }
}

pub(super) fn panels(frame: &Frame) -> Vec<String> {
    Overlay::PANELS.map(String::from).into_iter().chain(frame.game.tools().panels).collect()
}
