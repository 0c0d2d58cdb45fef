//! The session, as the plain snapshots that the overlay reads.

use greenroom_abstractions::{
    AssetData, Panel, Result, RuntimeEvent, SceneStatus, Signature, Status, Tools,
};
use greenroom_assets::AssetInfo;
use greenroom_devtools::{AssetRow, Assets, Frames, Inspect, JobRow, Journal, Timeline, Trouble};
use greenroom_media::{Atlas, Image};
use greenroom_pipeline::{Element, Pipelines};
use greenroom_state::Snapshot;

use crate::{Frame, commands, costs::Costs};

pub(super) struct Inspected<'a> {
    pub(super) frame: &'a mut Frame,
    pub(super) pipelines: &'a Pipelines<Frame>,
    pub(super) costs: &'a Costs,
    pub(super) profiler: &'a crate::profiler::Profiler,
}

impl Inspect for Inspected<'_> {
    fn journal(&self) -> &Journal {
        &self.frame.reports.journal
    }

    fn status(&self) -> Status {
        self.frame.game.status()
    }

    fn timeline(&self) -> Timeline {
        Timeline {
            is_paused: self.frame.game.is_paused(),
            behind: self.frame.timeline.ticks_behind(),
            ahead: self.frame.timeline.ticks_ahead(),
        }
    }

    fn track(&self) -> greenroom_devtools::Track {
        self.frame.track()
    }

    fn scenes(&self) -> Vec<SceneStatus> {
        self.frame.game.scenes()
    }

    fn tools(&self) -> Tools {
        self.frame.game.tools()
    }

    fn panel(&mut self, title: &str) -> Result<Panel> {
        self.frame.game.panel(title)
    }

    fn commands(&self) -> Vec<Signature> {
        commands::signatures(self.frame)
    }

    fn assets(&self) -> Assets {
        let snapshot = self.frame.assets.cache.snapshot();
        let max_side = self.frame.drawing.renderer.device().max_side;
        let row = |asset: AssetInfo| {
            let data = self.frame.assets.cache.data(asset.name);
            asset_row(asset, data, max_side)
        };
        Assets {
            bundles: snapshot.bundles.len(),
            sessions: snapshot.sessions.len(),
            rows: snapshot.assets.into_iter().map(row).collect(),
        }
    }

    fn events(&self) -> Vec<(u64, &RuntimeEvent)> {
        self.frame.reports.events.history().map(|stamped| (stamped.tick, &stamped.event)).collect()
    }

    fn frames(&self) -> Frames {
        let mut jobs = Vec::new();
        let mut outlines = self.pipelines.show();
        // What runs in every frame comes first.
        outlines.sort_by_key(|outline| outline.name == "init");
        for outline in outlines {
            jobs.push(JobRow { name: outline.name, ..JobRow::default() });
            add_jobs(&outline.elements, 1, &mut jobs);
        }
        let renderer = &self.frame.drawing.renderer;
        let device = renderer.device();
        Frames {
            millis: self.costs.latest().map(|cost| cost.millis).collect(),
            per_second: self.costs.per_second(),
            draw_calls: self.costs.latest().next_back().map_or(0, |cost| cost.draw_calls),
            textures: renderer.stats().textures,
            device: format!("{} on {}", device.renderer, device.description),
            jobs,
        }
    }

    fn times(&self) -> Vec<greenroom_devtools::TimeRow> {
        self.profiler.rows()
    }

    fn history(&mut self, path: &str) -> Result<greenroom_devtools::ValueHistory> {
        self.frame.changes(path).map(super::plotted::history)
    }

    fn variants(&self, path: &str) -> Vec<(String, String)> {
        self.frame.game.variants(path).unwrap_or_default()
    }

    fn pick(&self, point: glam::Vec2) -> Result<Option<String>> {
        self.frame.game.pick(self.frame.drawing.view, point)
    }

    fn capture(&self, snapshot: &mut Snapshot) -> Result {
        self.frame.game.capture(snapshot)
    }

    fn troubles(&self) -> Vec<Trouble<'_>> {
        self.frame.reports.troubles.all().collect()
    }
}

fn asset_row(asset: AssetInfo, data: Option<&AssetData>, max_side: u32) -> AssetRow {
    let image =
        data.and_then(|data| data.get::<Image>().or_else(|| data.get::<Atlas>()?.pages().first()));
    AssetRow {
        name: asset.name.to_string(),
        kind: asset.kind.map_or_else(|| format!("{:?}", asset.state).to_lowercase(), Into::into),
        bytes: asset.bytes,
        owners: asset.owners.iter().map(ToString::to_string).collect(),
        chain: asset.chain,
        error: asset.error,
        // Drawing a larger one would end the game, which may only be reading its pixels.
        preview: image.filter(|image| image.size().max_element() <= max_side).cloned(),
    }
}

fn add_jobs(elements: &[Element], depth: usize, rows: &mut Vec<JobRow>) {
    for element in elements {
        let name = element.name().to_owned();
        match element {
            Element::Job { micros, .. } => {
                rows.push(JobRow { depth, name, note: String::new(), micros: *micros });
            }
            Element::Group { module, link, elements, .. } => {
                rows.push(JobRow { depth, name, note: format!("{link}, {module}"), micros: None });
                add_jobs(elements, depth + 1, rows);
            }
        }
    }
}
