//! The history of one value. The past is run again only when the developer asks.

mod chart;

use egui::{Button, Label, Ui};
use greenroom_abstractions::describe;

use crate::{
    HistoryPoint, Inspect, ValueHistory,
    palette::Transcript,
    theme::{AMBER, BLUE, FAINT, RED, TEXT},
    widgets::{faint, heading, mono, row, spans, well},
};

/// How many changes are listed below the chart.
const LISTED: usize = 4;
/// A longer value would leave no room for its writer.
const MAX_VALUE_CHARS: usize = 32;

#[derive(Default)]
pub(super) struct Plot(Option<Plotted>);

struct Plotted {
    path: String,
    /// The game's tick when it was worked out. It stays while the game is wound to and fro.
    tick: u64,
    history: Result<ValueHistory, String>,
}

impl Plot {
    pub(super) fn open(&mut self, path: String, game: &mut dyn Inspect) {
        let history = game.history(&path).map_err(|error| describe(error.as_ref()));
        self.0 = Some(Plotted { path, tick: game.status().tick, history });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, game: &mut dyn Inspect, commands: &mut Transcript) {
        let Some(plotted) = &self.0 else { return };
        let (mut closes, mut refreshes) = (false, false);
        heading(ui, &format!("History up to tick {}", plotted.tick));
        row(ui, mono(&plotted.path, TEXT), |ui| {
            closes = ui.small_button("Close").clicked();
            refreshes = ui.small_button("Refresh").clicked();
        });
        match &plotted.history {
            Ok(history) => {
                let now = (history.ticks + game.status().tick).checked_sub(plotted.tick);
                if let Some(point) = show_history(ui, history, now) {
                    commands.run_quietly(format!("seek({})", point.tick));
                }
            }
            Err(error) => _ = ui.add(Label::new(mono(error, RED)).wrap()),
        }
        ui.separator();
        if let Some(plotted) = self.0.take_if(|_| closes || refreshes).filter(|_| refreshes) {
            self.open(plotted.path, game);
        }
    }
}

/// Gives the point that has been clicked.
fn show_history<'a>(
    ui: &mut Ui,
    history: &'a ValueHistory,
    now: Option<u64>,
) -> Option<&'a HistoryPoint> {
    let (points, mut pointed) = (&history.points, None);
    if points.iter().any(|point| chart::number(point).is_some()) {
        well(ui, |ui| pointed = chart::show(ui, history, now));
    }
    let mut clicked = pointed.filter(|it| it.is_clicked).and_then(|it| points.get(it.index));
    // The list ends at the pointer, or else at the game's tick.
    let until_now = points.partition_point(|point| point.played <= now.unwrap_or(0));
    let end = pointed.map_or(until_now, |it| it.index + 1);
    let first = end.saturating_sub(LISTED);
    for (index, point) in points.iter().enumerate().skip(first).take(LISTED) {
        if show_point(ui, point, index + 1 == end) {
            clicked = Some(point);
        }
    }
    if points.len() == 1 {
        ui.label(faint("It has not changed."));
    }
    clicked
}

/// Says whether it has been clicked.
fn show_point(ui: &mut Ui, point: &HistoryPoint, is_chosen: bool) -> bool {
    let tick = format!("tick {}  ", point.tick);
    let value = point.value.as_ref().map_or_else(|| "absent".into(), ToString::to_string);
    let value = match value.char_indices().nth(MAX_VALUE_CHARS) {
        Some((end, _)) => format!("{}…  ", &value[..end]),
        None => value + "  ",
    };
    let writer = (&*point.by, if point.follows_gap { AMBER } else { TEXT });
    let text = spans([(&*tick, FAINT), (&*value, BLUE), writer]);
    let button = Button::selectable(is_chosen, text).small();
    ui.add(if is_chosen { button.wrap() } else { button.truncate() }).clicked()
}
