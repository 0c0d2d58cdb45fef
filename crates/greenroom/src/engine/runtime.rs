use std::{any::Any, sync::Arc};

use glam::Vec2;
use greenroom_abstractions::{
    Answer, AssetUpdate, Call, Hardware, Inbox, InputEvent, Mix, Order, Outbox, Panel, Panic,
    Phase, Playable, Result, SceneStatus, Settings, SharedError, Status, Supervisor, Tools, View,
    WindowState,
};
use greenroom_canvas::{Canvas, Sprite};
use greenroom_core::{Config, Lifecycle};
use greenroom_media::{Color, DrawList, Image, Name};
use greenroom_scene::Stage;
use greenroom_state::Snapshot;

use super::{Engine, ending::Ending, snapshot::PendingScenes};
use crate::{Context, GameError, Input};

/// A player's browser has no palette, and no recording of one's commands.
const HAS_PALETTE: bool = greenroom_abstractions::HAS_TOOLS || !cfg!(target_family = "wasm");

/// A game as its host plays it.
pub(crate) struct Runtime {
    engine: Engine,
    settings: Settings,
    progress: Progress,
    /// Whether it has ever ticked.
    has_begun: bool,
    black: Arc<Image>,
}

enum Progress {
    /// The architecture is starting. A restored game's scenes wait for it.
    Starting(Option<Box<PendingScenes>>),
    /// A restored game's scenes wait for their assets.
    Reacquiring,
    Running,
}

impl Runtime {
    pub(crate) fn new(mut context: Context, mut settings: Settings) -> Self {
        context.install_players(&mut settings);
        Self {
            engine: Engine::new(context),
            settings,
            progress: Progress::Starting(None),
            has_begun: false,
            black: Arc::new(Image::solid(Color::BLACK)),
        }
    }

    fn advance(&mut self, inbox: &Inbox) -> Result {
        self.has_begun = true;
        self.read_inbox(inbox)?;
        let engine = &mut self.engine;
        match &mut self.progress {
            Progress::Running => {
                if inbox.input.contains(&InputEvent::CloseRequested)
                    && let Some(on_close) = engine.context.catalog.on_close
                {
                    let call = Call::Callback("the function", "on_close");
                    let call = engine.context.trace(call, Some(Context::game_owner()));
                    on_close(engine.context.of(Context::game_owner()))?;
                    drop(call);
                    engine.settle()?;
                }
                engine.tick()?;
                Stage::tick(engine, engine.context.clock().real_dt())?;
                engine.late_tick()?;
                engine.context.advance_sounds();
            }
            Progress::Starting(pending) => {
                if engine.initialize()?.is_ready() {
                    let pending = pending.take();
                    self.progress =
                        if pending.is_some() { Progress::Reacquiring } else { Progress::Running };
                    pending.map_or(Ok(()), |pending| restore_scenes(engine, *pending))?;
                }
            }
            Progress::Reacquiring => {
                for (owner, _) in engine.context.stage.states() {
                    if engine.context.assets.poll(owner)?.is_pending() {
                        return Ok(());
                    }
                }
                Stage::reenter(engine)?;
                engine.context.timer_handlers.require(&engine.context.architecture.timers)?;
                (engine.restored, self.progress) = (None, Progress::Running);
            }
        }
        Ok(())
    }

    fn read_inbox(&mut self, inbox: &Inbox) -> Result {
        let ctx = &mut self.engine.context;
        // A restored game must find its input as it left it.
        if self.engine.restored.is_none() {
            ctx.advance_input(&inbox.input)?;
        }
        let reloaded = self.engine.update_assets(&inbox.assets);
        let ctx = &mut self.engine.context;
        reloaded.into_iter().for_each(|event| ctx.bus.send(event));
        inbox.saves.iter().for_each(|report| ctx.bus.send(report.clone()));
        inbox.save_lists.iter().for_each(|list| ctx.bus.send(list.clone()));
        inbox.messages.iter().for_each(|envelope| self.engine.receive(envelope));
        self.engine.settle()
    }

    /// Hands over what the game has to say, whether or not the call went well.
    fn with_outbox(
        &mut self,
        outbox: &mut Outbox,
        call: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let result = Panic::catch(|| call(self));
        self.engine.context.flush_copied();
        outbox.append(&mut self.engine.context.outbox);
        result
    }

    fn paint(&self, view: View, list: &mut DrawList) -> Result {
        let ctx = &self.engine.context;
        let seconds = ctx.clock().seconds() - f64::from(ctx.dt() * (1.0 - view.between));
        let mut canvas = Canvas::new(list, &ctx.assets.loaded, view.pixels, view.scale)
            .with_right_to_left(ctx.is_right_to_left())
            .with_cache(&ctx.canvas_cache)
            .with_time(seconds);
        if self.status().is_running {
            Stage::draw(&self.engine, &mut canvas, Canvas::reset)?;
            for paint in &ctx.catalog.system_draws {
                canvas.scoped(|canvas| paint(ctx, canvas))?;
            }
        }
        if let Some(transition) = ctx.stage.fade_style().and_then(|name| ctx.transition(name)) {
            (transition.draw)(&mut canvas, transition.name, ctx.stage.fade_alpha());
        } else if ctx.stage.fade_alpha() > 0.0 {
            let tint = Color::WHITE.with_alpha(ctx.stage.fade_alpha());
            canvas.sprite(&self.black, Sprite::at(Vec2::ZERO).size(canvas.size()).tint(tint));
        }
        Ok(canvas.finish()?)
    }

    /// Runs a capture, and adds to a panic the field that was being written.
    fn capture_with(
        &self,
        snapshot: &mut Snapshot,
        capture: impl FnOnce(&mut Snapshot) -> Result,
    ) -> Result {
        if self.engine.context.phase() != Phase::Ready {
            return Err(
                GameError::WrongTime("save in `destroy`: do it in a scene's `leave`").into()
            );
        }
        Panic::catch(|| capture(snapshot)).map_err(|error| match snapshot.interrupted_at() {
            Some(place) => GameError::Capture { place, cause: SharedError::new(error) }.into(),
            None => error,
        })
    }

    fn require_running(&self, otherwise: &'static str) -> Result {
        if self.status().is_running { Ok(()) } else { Err(GameError::WrongTime(otherwise).into()) }
    }
}

fn restore_scenes(
    engine: &mut Engine,
    PendingScenes { layout, mut scenes }: PendingScenes,
) -> Result {
    Ok(Stage::restore(engine, layout, |owner| {
        let index = scenes.iter().position(|(other, _)| *other == owner);
        Ok(scenes.swap_remove(index.ok_or_else(|| GameError::Incomplete(owner.to_string()))?).1)
    })?)
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.engine.stop_utilities();
        // A game's own `Drop` must not unwind into the host either.
        let empty = Context::new(Config::default(), Input::with_default_actions());
        let context = std::mem::replace(&mut self.engine.context, empty);
        let progress = std::mem::replace(&mut self.progress, Progress::Running);
        _ = Panic::catch(|| {
            drop((context, progress));
            Ok(())
        });
    }
}

// Each side of a dynamic library must catch its own panics, so every call into game code is caught.
impl Playable for Runtime {
    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn tick(&mut self, inbox: &Inbox, outbox: &mut Outbox) -> Result {
        let _call = self.engine.context.trace(Call::Host(Call::TICK, self.status().tick), None);
        self.with_outbox(outbox, |this| this.advance(inbox))
    }

    fn reload_assets(&mut self, edits: &[AssetUpdate], outbox: &mut Outbox) -> Result {
        self.with_outbox(outbox, |this| {
            let engine = &mut this.engine;
            let reloaded = engine.update_assets(edits);
            let announce = |engine: &mut Engine| {
                reloaded.into_iter().for_each(|event| engine.context.bus.send(event));
                Ok(())
            };
            // No transaction can begin during a switch, so the events wait for the next tick.
            match engine.context.stage.switching() {
                Some(_) => announce(engine),
                None => engine.transact(announce),
            }
        })
    }

    fn try_out(&mut self, view: View) -> Result {
        for depth in (1..=self.engine.context.stage.depth().max(1)).rev() {
            if self.engine.context.stage.depth() > depth {
                // In play, a scene that fails to leave only has its switch rolled back.
                _ = Panic::catch(|| Ok(Stage::truncate(&mut self.engine, depth)?));
            }
            self.tick(&Inbox::default(), &mut Outbox::default())?;
            self.draw(view, &mut DrawList::default())?;
        }
        Ok(())
    }

    fn draw(&self, view: View, list: &mut DrawList) -> Result {
        let _call = self.engine.context.trace(Call::Host(Call::DRAWING, self.status().tick), None);
        self.engine.context.between.set(view.between);
        let result = Panic::catch(|| self.paint(view, list));
        self.engine.context.between.set(1.0);
        result
    }

    fn shared(&mut self, name: &str, snapshot: &mut Snapshot) -> Result {
        Panic::catch(|| self.engine.shared(name, snapshot))
    }

    fn mix(&self) -> Mix<'_> {
        self.engine.context.mix()
    }

    fn window(&self) -> WindowState<'_> {
        self.engine.context.window_state(&self.settings.title)
    }

    fn hardware(&self) -> Option<&Hardware> {
        Some(&self.engine.context.input.devices.hardware)
    }

    fn status(&self) -> Status {
        let (ctx, mut status) = (&self.engine.context, Status::default());
        status.is_running = matches!(self.progress, Progress::Running);
        status.has_scene = status.is_running && ctx.stage.top().is_some();
        status.is_switching = ctx.stage.switching().is_some();
        status.tick = ctx.clock().tick();
        status
    }

    fn scenes(&self) -> Vec<SceneStatus> {
        self.engine
            .context
            .stage
            .states()
            .map(|(owner, state)| SceneStatus { owner, state })
            .collect()
    }

    fn obey(&mut self, order: &Order) -> Result<Answer> {
        if !HAS_PALETTE {
            return Err(GameError::WrongTime("take orders in a page without devtools").into());
        }
        let _call = Call::Host("a command", self.status().tick).enter();
        self.require_running("take orders before it runs")?;
        Panic::catch(|| self.engine.obey(order))
    }

    fn tools(&self) -> Tools {
        if HAS_PALETTE { self.engine.tools() } else { Tools::default() }
    }

    fn panel(&mut self, title: &str) -> Result<Panel> {
        let _call = Call::Host("a panel", self.status().tick).enter();
        if HAS_PALETTE { Panic::catch(|| self.engine.panel(title)) } else { Ok(Panel::default()) }
    }

    fn probe(&mut self, probes: &mut greenroom_abstractions::Probes) -> Result {
        if !greenroom_abstractions::HAS_TOOLS {
            return Ok(());
        }
        let _call = Call::Host("the invariants", self.status().tick).enter();
        self.require_running("be probed before it runs")?;
        Panic::catch(|| self.engine.probe(probes))
    }

    fn set_tracer(&mut self, tracer: Option<std::rc::Rc<dyn greenroom_abstractions::Tracer>>) {
        if greenroom_abstractions::HAS_TOOLS {
            self.engine.context.tracing.tracer = tracer;
        }
    }

    fn show_tracer(&self) {
        self.engine.context.show_tracer();
    }

    fn variants(&self, path: &str) -> Result<Vec<(String, String)>> {
        if !greenroom_abstractions::HAS_TOOLS {
            return Ok(Vec::new());
        }
        let _call = Call::Host("a panel", self.status().tick).enter();
        Panic::catch(|| self.engine.variants(path))
    }

    fn pick(&self, view: View, point: Vec2) -> Result<Option<String>> {
        if !greenroom_abstractions::HAS_TOOLS {
            return Ok(None);
        }
        let mut list = DrawList::default();
        self.draw(View { between: 1.0, ..view }, &mut list)?;
        Panic::catch(|| self.engine.pick(&list, view, point))
    }

    fn fit(&self, snapshot: &mut Snapshot) -> Result<Vec<String>> {
        if !greenroom_abstractions::HAS_TOOLS {
            return Ok(Vec::new());
        }
        let _call = Call::Callback("a migration step or a", "Deserialize").enter();
        Panic::catch(|| self.engine.fit(snapshot))
    }

    fn capture(&self, snapshot: &mut Snapshot) -> Result {
        let _call = Call::Host("a `Serialize`", self.status().tick).enter();
        self.require_running("be captured before it runs")?;
        self.capture_with(snapshot, |snapshot| match &self.engine.ending {
            Some(ending) => ending.capture(&self.engine, snapshot),
            None => self.engine.capture(snapshot),
        })
    }

    fn capture_models(&self, models: &[Name], snapshot: &mut Snapshot) -> Result {
        let is_chosen = |name| models.contains(&name);
        self.capture_with(snapshot, |snapshot| self.engine.capture_components(is_chosen, snapshot))
    }

    fn check(&self, snapshot: &Snapshot) -> Result {
        Panic::catch(|| self.engine.check(snapshot))
    }

    fn restore_models(&mut self, snapshot: &Snapshot) -> Result {
        Panic::catch(|| self.engine.restore_models(snapshot))
    }

    fn resume(&mut self, snapshot: &Snapshot) -> Result<Vec<String>> {
        let _call = Call::Callback("a migration step or a", "Deserialize").enter();
        if std::mem::replace(&mut self.has_begun, true) {
            return Err(GameError::WrongTime("resume from a snapshot once it has begun").into());
        }
        let mut migrations = Vec::new();
        let pending = Panic::catch(|| self.engine.resume(snapshot, &mut migrations))?;
        self.engine.context.input.restore_players();
        self.progress = Progress::Starting(Some(pending.into()));
        Ok(migrations)
    }

    fn roll_back(&mut self, snapshot: &Snapshot) -> Result<bool> {
        let _call = Call::Callback("a migration step or a", "Deserialize").enter();
        Ok(self.status().is_running && self.engine.restore_in_place(snapshot)?)
    }

    fn swap_utilities(&mut self, other: &mut dyn Playable) {
        if let Some(other) = (other as &mut dyn Any).downcast_mut::<Self>() {
            self.engine.swap_utilities(&mut other.engine);
        }
    }

    fn stop_utilities(&mut self) -> bool {
        self.engine.stop_utilities()
    }

    fn leave(&mut self, outbox: &mut Outbox) -> Result {
        self.engine.ending = Some(Ending::new(self.snapshot()));
        self.with_outbox(outbox, |this| Ok(Stage::shut_down(&mut this.engine)?))
    }

    fn shut_down(&mut self, outbox: &mut Outbox) -> Result {
        self.with_outbox(outbox, |this| {
            let scenes_left = Stage::shut_down(&mut this.engine);
            this.engine.destroy()?;
            Ok(scenes_left?)
        })
    }
}
