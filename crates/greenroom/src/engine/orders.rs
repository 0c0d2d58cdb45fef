//! What a developer's commands ask of the game.

use std::rc::Rc;

use greenroom_abstractions::{Answer, Call, Order, Owner, Panel, Result, Signature, Tools};
use greenroom_abstractions::{HAS_TOOLS, Probes};
use greenroom_media::Name;
use greenroom_scene::{Switch, SwitchKind};
use greenroom_state::Snapshot;
use miette::miette;

use super::{Engine, catalog::Reader, scene_adapter::AnyScene};

/// Runs a command with its arguments, and gives its result as JSON.
type Run = Rc<dyn Fn(&mut Engine, &[String]) -> Result<String>>;
type Fill = Rc<dyn Fn(&mut Engine, &mut Panel) -> Result>;
type Probe = Rc<dyn Fn(&mut Engine, &mut Probes) -> Result>;
type Share = Rc<dyn Fn(&mut Engine, &mut Snapshot) -> Result>;

/// The commands, panels and shared data that the game has declared. Of two with one name, the later counts.
#[derive(Default)]
pub(crate) struct DeclaredTools {
    pub(crate) commands: Vec<(Owner, Signature, Run)>,
    pub(crate) panels: Vec<(Owner, String, Fill)>,
    /// Its invariants and hints.
    pub(crate) probes: Vec<(Owner, Probe)>,
    pub(crate) shares: Vec<(Owner, &'static str, Share)>,
}

impl DeclaredTools {
    pub(super) fn release(&mut self, owner: Owner) {
        self.commands.retain(|(other, ..)| *other != owner);
        if HAS_TOOLS {
            self.probes.retain(|(other, _)| *other != owner);
        }
        self.shares.retain(|(other, ..)| *other != owner);
        self.panels.retain(|(other, ..)| *other != owner);
    }
}

impl Engine {
    pub(super) fn obey(&mut self, order: &Order) -> Result<Answer> {
        let switch = match order {
            Order::Goto(name) => Switch::new(SwitchKind::Goto, Some(self.copy_of_prototype(name)?)),
            Order::Push(name) => Switch::new(SwitchKind::Push, Some(self.copy_of_prototype(name)?)),
            Order::Pop => Switch::pop(),
            Order::Set { path, json } if HAS_TOOLS => {
                return self.set(path, json).map(Answer::Json);
            }
            Order::Set { .. } => return Err(miette!("only a build with devtools sets values")),
            Order::Run { id, arguments } => {
                return self.run(id, arguments).map(Answer::Json);
            }
        };
        Ok(Answer::Switch(self.context.stage.request(switch)?))
    }

    pub(super) fn tools(&self) -> Tools {
        let (ctx, mut tools) = (&self.context, Tools::default());
        let mut scenes = Vec::from_iter(ctx.catalog.prototypes.keys().copied());
        scenes.sort_unstable();
        tools.scenes = scenes.into_iter().map(Into::into).collect();
        tools.loading = ctx.stage.switching().and_then(|route| route.to).zip(ctx.stage.progress());
        for (_, signature, _) in &self.declared_tools.commands {
            tools.commands.retain(|earlier| earlier.id != signature.id);
            tools.commands.push(signature.clone());
        }
        for (_, title, _) in &self.declared_tools.panels {
            if !tools.panels.contains(title) {
                tools.panels.push(title.clone());
            }
        }
        tools
    }

    pub(super) fn panel(&mut self, title: &str) -> Result<Panel> {
        let found = self.declared_tools.panels.iter().rfind(|(_, other, _)| other == title);
        let fill = found.ok_or_else(|| miette!("there is no panel `{title}`"))?.2.clone();
        let mut panel = Panel::default();
        fill(self, &mut panel).map(|()| panel)
    }

    pub(super) fn probe(&mut self, probes: &mut Probes) -> Result {
        probes.broken.clear();
        probes.hints.clear();
        (0..self.declared_tools.probes.len())
            .try_for_each(|index| self.declared_tools.probes[index].1.clone()(self, probes))
    }

    /// Runs a command and the handlers of the events that it sends, as one transaction.
    fn run(&mut self, id: &str, arguments: &[String]) -> Result<String> {
        let found =
            self.declared_tools.commands.iter().rfind(|(_, signature, _)| signature.id == id);
        let run = found.ok_or_else(|| miette!("there is no command `{id}`"))?.2.clone();
        let _call = Call::Callback("the palette command", Name::intern(id).as_str()).enter();
        self.transact(|engine| run(engine, arguments))
    }

    fn copy_of_prototype(&self, key: &str) -> Result<AnyScene> {
        let catalog = &self.context.catalog;
        let (schema, scene_type) = catalog.scenes.by_name(key)?;
        let snapshot = &catalog.prototypes[key];
        (scene_type.read)(Reader { snapshot, key, migrations: &mut Vec::new() }, schema)
    }
}
