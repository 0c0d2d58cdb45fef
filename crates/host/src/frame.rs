use std::{any::Any, collections::BTreeMap};

use glam::UVec2;
use greenroom_abstractions::{
    AssetRequest, Bundle, Inbox, InputEvent, Outbox, Playable, RenderFrame, Renderer, Request,
    RuntimeEvent, View,
};
use greenroom_assets::{AssetCache, NoticeKind};
use greenroom_events::EventStream;
use greenroom_media::{DrawList, Name};

use crate::report;

/// How many runtime events are remembered.
const HISTORY: usize = 256;

/// What a pipeline run lends to each job on the main thread. No job touches the game's state.
pub struct Frame {
    pub(crate) game: Box<dyn Playable>,
    pub(crate) inbox: Inbox,
    pub(crate) outbox: Outbox,
    /// What the window has reported since the last frame.
    pub(crate) input: Vec<InputEvent>,
    pub(crate) assets: AssetCache,
    /// The bundles that the running game has defined.
    pub(crate) bundles: BTreeMap<Name, Bundle>,
    /// Whether a frame waits for its loads, which makes every run the same.
    pub(crate) waits_for_loads: bool,
    /// It is only missing while one renderer makes way for the next.
    pub(crate) renderer: Option<Box<dyn Renderer>>,
    pub(crate) draw_list: DrawList,
    /// Why the last frame is incomplete.
    pub(crate) draw_error: Option<String>,
    pub(crate) view: View,
    pub(crate) ticks_due: u32,
    pub(crate) events: EventStream,
    pub(crate) wants_other_renderer: bool,
    pub(crate) wants_to_quit: bool,
}

impl Frame {
    pub(crate) fn new(
        game: Box<dyn Playable>,
        assets: AssetCache,
        renderer: Box<dyn Renderer>,
        scale: f32,
    ) -> Self {
        let view = View { pixels: renderer.size(), scale, between: 0.0 };
        let mut inbox = Inbox::default();
        inbox.input.push(InputEvent::Resized(view.pixels.as_vec2() / scale));
        inbox.assets.extend(
            assets
                .loaded()
                .map(|(name, data)| greenroom_abstractions::AssetUpdate::Loaded(name, data)),
        );
        Self {
            game,
            inbox,
            outbox: Outbox::default(),
            input: Vec::new(),
            assets,
            bundles: BTreeMap::new(),
            waits_for_loads: false,
            renderer: Some(renderer),
            draw_list: DrawList::default(),
            draw_error: None,
            view,
            ticks_due: 0,
            events: EventStream::new(HISTORY),
            wants_other_renderer: false,
            wants_to_quit: false,
        }
    }

    /// The renderer, if it is an `R`. This is how a custom job reaches the device.
    pub fn renderer<R: Renderer>(&mut self) -> Option<&mut R> {
        (self.render_parts().0 as &mut dyn Any).downcast_mut()
    }

    /// What the game drew, once the job `draw_game` has run.
    pub fn draw_list(&mut self) -> &mut DrawList {
        &mut self.draw_list
    }

    /// The target's size, in pixels.
    pub fn size(&self) -> UVec2 {
        self.view.pixels
    }

    pub(crate) fn publish(&mut self, event: RuntimeEvent) {
        self.events.publish(self.game.status().tick, event);
    }

    /// Moves the asset cache's news to the game's inbox.
    pub(crate) fn poll_assets(&mut self, wait: bool) {
        if wait {
            self.assets.wait_until_idle();
        }
        let mut events = Vec::new();
        self.assets.poll(&mut self.inbox.assets, &mut events);
        events.into_iter().for_each(|event| self.publish(event));
        // A first load's failure is reported by the switch or the start-up that it stops.
        let failed_reloads =
            self.assets.notices().iter().filter(|notice| notice.kind == NoticeKind::ReloadFailed);
        failed_reloads.for_each(|notice| report::show(&notice.report));
    }

    /// Acts on all that the game has said.
    pub(crate) fn empty_outbox(&mut self) {
        let mut outbox = std::mem::take(&mut self.outbox);
        outbox.events.drain(..).for_each(|event| self.publish(event));
        outbox.problems.drain(..).for_each(|problem| report::show(&problem));
        for request in outbox.requests.drain(..) {
            match request {
                Request::Assets(request) => {
                    if let AssetRequest::Define(bundle) = &request {
                        self.bundles.insert(bundle.name, bundle.clone());
                    }
                    self.assets.request(request);
                }
                Request::SwitchRenderer => self.wants_other_renderer = true,
                Request::Quit => self.wants_to_quit = true,
                other => log::warn!("this host cannot act on the request {other:?}"),
            }
        }
        self.outbox = outbox;
    }
}

impl RenderFrame for Frame {
    fn render_parts(&mut self) -> (&mut dyn Renderer, &DrawList) {
        (self.renderer.as_deref_mut().expect("no job runs between two renderers"), &self.draw_list)
    }
}
