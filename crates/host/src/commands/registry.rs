use greenroom_abstractions::{Answer, InputEvent, Order, RenderFrame, Result, SaveOutcome};
use greenroom_assets::AssetInfo;
use greenroom_media::Name;
use greenroom_state::Snapshot;
use miette::IntoDiagnostic;
use serde_json::{Map, Value, json};

use super::{CommandError, parse::parse, settle::Outcome};
use crate::Session;

struct Command {
    /// Its id, then its argument in brackets if it has one.
    usage: &'static str,
    help: &'static str,
    run: fn(&mut Session, &str) -> Result<Outcome>,
}

const COMMANDS: &[Command] = &[
    Command { usage: "help", help: "Lists the commands.", run: help },
    Command {
        usage: "scene.goto(id)",
        help: "Replaces the whole stack with a scene.",
        run: |session, id| switch(session, Order::Goto(id.into())),
    },
    Command {
        usage: "scene.push(id)",
        help: "Covers the top scene with another.",
        run: |session, id| switch(session, Order::Push(id.into())),
    },
    Command {
        usage: "scene.pop",
        help: "Uncovers the scene below the top.",
        run: |session, _| switch(session, Order::Pop),
    },
    Command {
        usage: "scene.current",
        help: "Shows the top scene and the stack.",
        run: |session, _| Ok(Outcome::Done(current_scene(session))),
    },
    Command {
        usage: "assets.list",
        help: "Shows every asset, bundle and asset session.",
        run: list_assets,
    },
    Command {
        usage: "assets.owners(name)",
        help: "Shows who holds an asset, and through what.",
        run: owners,
    },
    Command {
        usage: "assets.reload(name)",
        help: "Reads an asset's file again.",
        run: reload_asset,
    },
    Command {
        usage: "pipeline.show",
        help: "Shows the merged pipelines, with each job's time.",
        run: |session, _| {
            serde_json::to_value(session.pipelines.show()).into_diagnostic().map(Outcome::Done)
        },
    },
    Command {
        usage: "renderer.show",
        help: "Shows the device, and what it holds.",
        run: show_renderer,
    },
    Command {
        usage: "renderer.switch",
        help: "Changes to the other renderer.",
        run: |session, _| session.switch_renderer()?.and_then(|()| show_renderer(session, "")),
    },
    Command { usage: "state.dump", help: "Shows the whole state of the game.", run: dump_state },
    #[cfg(feature = "hotreload")]
    Command {
        usage: "module.reload(file)",
        help: "Swaps in another build of the game, from a dynamic library.",
        run: |session, file| {
            Ok(Outcome::Done(json!({ "migrations": session.reload(file.as_ref())? })))
        },
    },
    Command {
        usage: "troubles",
        help: "Shows each refused build, asset and pipeline that is not fixed yet.",
        run: |session, _| Ok(Outcome::Done(session.frame.troubles.reports().collect())),
    },
    Command {
        usage: "save(slot)",
        help: "Saves the whole game.",
        run: |session, slot| {
            session.frame.save(slot, None).map(|outcome| Outcome::Done(json!(outcome)))
        },
    },
    Command { usage: "load(slot)", help: "Brings back a save.", run: load },
    Command { usage: "pause", help: "Stops the ticks. The game is still drawn.", run: pause },
    Command { usage: "resume", help: "Starts the ticks again.", run: resume },
    Command { usage: "step(ticks)", help: "Runs so many ticks, and pauses.", run: step },
    Command {
        usage: "rewind(ticks)",
        help: "Goes back, and plays the same input again until you press something.",
        run: rewind,
    },
    Command { usage: "wait(frames)", help: "Lets frames pass.", run: wait },
    Command { usage: "press(action)", help: "Holds an action for one tick.", run: press },
    Command {
        usage: "screenshot(file)",
        help: "Writes the last frame as a PNG.",
        run: |session, file| {
            session.save_screenshot(file.as_ref()).map(|()| Outcome::Done(file.into()))
        },
    },
    Command { usage: "quit", help: "Ends the game.", run: quit },
];

impl Command {
    fn id(&self) -> &'static str {
        self.usage.split_once('(').map_or(self.usage, |(id, _)| id)
    }
}

/// Begins the command on a line.
pub(super) fn begin(session: &mut Session, line: &str) -> Result<Outcome> {
    let (id, argument) = parse(line)?;
    let command = COMMANDS.iter().find(|command| command.id() == id);
    let command = command
        .ok_or_else(|| CommandError::unknown("command", id, COMMANDS.iter().map(Command::id)))?;
    if argument.is_some() == (command.usage == id) {
        return Err(CommandError::Usage(command.usage).into());
    }
    (command.run)(session, argument.unwrap_or_default())
}

pub(super) fn current_scene(session: &Session) -> Value {
    let scenes = session.frame.game.scenes();
    let stack: Vec<_> = scenes.iter().map(|scene| scene.owner.name).collect();
    scenes.last().map_or(
        Value::Null,
        |top| json!({ "id": top.owner.name, "state": top.state, "stack": stack }),
    )
}

fn help(_: &mut Session, _: &str) -> Result<Outcome> {
    Ok(Outcome::Done(
        COMMANDS
            .iter()
            .map(|command| json!({ "usage": command.usage, "help": command.help }))
            .collect(),
    ))
}

fn switch(session: &mut Session, order: Order) -> Result<Outcome> {
    if session.frame.pause.is_some() {
        return Err(CommandError::Paused.into());
    }
    let Answer::Switch(id) = session.frame.obey(order)?;
    Ok(Outcome::Switch(id))
}

fn list_assets(session: &mut Session, _: &str) -> Result<Outcome> {
    serde_json::to_value(session.frame.assets.snapshot()).into_diagnostic().map(Outcome::Done)
}

pub(super) fn find_asset(session: &Session, name: &str) -> Result<AssetInfo, CommandError> {
    let snapshot = session.frame.assets.snapshot();
    let known = snapshot.assets.iter().map(|asset| asset.name.as_str());
    snapshot.asset(name).cloned().ok_or_else(|| CommandError::unknown("loaded asset", name, known))
}

fn owners(session: &mut Session, name: &str) -> Result<Outcome> {
    let asset = find_asset(session, name)?;
    let owners: Vec<_> = asset.owners.iter().map(ToString::to_string).collect();
    Ok(Outcome::Done(json!({ "name": asset.name, "owners": owners, "chain": asset.chain })))
}

fn reload_asset(session: &mut Session, name: &str) -> Result<Outcome> {
    session.frame.assets.reload(name)?;
    Ok(Outcome::Reload(name.to_owned()))
}

fn show_renderer(session: &mut Session, _: &str) -> Result<Outcome> {
    let renderer = session.frame.render_parts().0;
    Ok(Outcome::Done(
        json!({ "device": renderer.device(), "size": renderer.size(), "stats": renderer.stats() }),
    ))
}

/// A section `models/score` becomes `{"models": {"score": ...}}`.
fn dump_state(session: &mut Session, _: &str) -> Result<Outcome> {
    let (mut snapshot, mut dump) = (Snapshot::default(), Value::Object(Map::new()));
    session.frame.game.capture(&mut snapshot)?;
    for key in snapshot.keys() {
        let place = key.splitn(2, '/').fold(&mut dump, |parent, part| &mut parent[part]);
        *place = serde_json::to_value(snapshot.value(key)?).into_diagnostic()?;
    }
    Ok(Outcome::Done(dump))
}

fn wait(session: &mut Session, frames: &str) -> Result<Outcome> {
    let frames =
        frames.parse().map_err(|_| CommandError::Usage("wait(frames), with a whole number"))?;
    Ok(Outcome::Frame(session.frames.saturating_add(frames)))
}

fn press(session: &mut Session, action: &str) -> Result<Outcome> {
    let actions = &session.frame.game.settings().actions;
    let known = actions.iter().copied().find(|known| *known == action);
    let action: Name = known.ok_or_else(|| {
        CommandError::unknown("action", action, actions.iter().map(|it| it.as_str()))
    })?;
    session.input(InputEvent::Action(action));
    // A paused game takes the one tick.
    session.frame.pause = session.frame.pause.map(|_| 1);
    Ok(Outcome::Input)
}

fn load(session: &mut Session, slot: &str) -> Result<Outcome> {
    match session.frame.load(slot)? {
        SaveOutcome::Empty => {
            Err(CommandError::Failed(format!("nothing is saved in the slot `{slot}`")).into())
        }
        outcome => Ok(Outcome::Done(json!(outcome))),
    }
}

fn pause(session: &mut Session, _: &str) -> Result<Outcome> {
    session.frame.pause = Some(0);
    Ok(Outcome::Paused)
}

fn resume(session: &mut Session, _: &str) -> Result<Outcome> {
    session.frame.forgive();
    session.frame.pause = None;
    Ok(Outcome::Done(Value::Null))
}

fn step(session: &mut Session, ticks: &str) -> Result<Outcome> {
    session.frame.pause = Some(count(ticks, "step(ticks), with a whole number")?);
    Ok(Outcome::Paused)
}

fn rewind(session: &mut Session, ticks: &str) -> Result<Outcome> {
    session.frame.rewind(count(ticks, "rewind(ticks), with a whole number")?)?;
    Ok(Outcome::Done(json!({ "tick": session.frame.game.status().tick })))
}

fn count(text: &str, usage: &'static str) -> Result<u64, CommandError> {
    text.parse().map_err(|_| CommandError::Usage(usage))
}

fn quit(session: &mut Session, _: &str) -> Result<Outcome> {
    session.frame.wants_to_quit = true;
    Ok(Outcome::Done(Value::Null))
}
