//! Scrubbing, and marking a stretch to loop.

mod lanes;

use std::ops::Range;

use egui::{Button, Label, PointerButton, Sense, Ui};

use self::lanes::{Lanes, style};
use crate::{
    Track,
    palette::Transcript,
    theme::{FAINT, TEXT},
    widgets::{faint, heading, mono, row, spans},
};

/// How many ticks the lanes may show.
const ZOOMS: [(&str, Option<u64>); 3] = [("All", None), ("600", Some(600)), ("120", Some(120))];
/// How many marks are listed on each side of the present.
const LISTED: usize = 5;

#[derive(Default)]
pub(super) struct TimelinePanel {
    zoom: Option<u64>,
    /// The first position that is shown.
    scroll: u64,
    /// The position to which the pointer last wound the game, while it is down.
    wanted: Option<u64>,
    /// Where a loop is to begin, while its end is being chosen.
    loop_start: Option<u64>,
}

impl TimelinePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, track: &Track, commands: &mut Transcript) {
        row(ui, faint("Drag to scrub. Right-drag to loop."), |ui| {
            for (label, zoom) in ZOOMS.into_iter().rev() {
                if ui.add(Button::selectable(self.zoom == zoom, label).small()).clicked() {
                    self.zoom = zoom;
                }
            }
        });
        self.loop_start.take_if(|start| !(track.first..=track.last).contains(start));
        let shown = self.shown(track);
        self.show_lanes(ui, track, shown.clone(), commands);
        let [first, last] =
            [shown.start, shown.end].map(|it| format!("tick {}", track.tick_at(it)));
        ui.horizontal(|ui| {
            ui.add_space(lanes::NAMES);
            row(ui, mono(first, FAINT), |ui| _ = ui.label(mono(last, FAINT)));
        });
        ui.horizontal_wrapped(|ui| self.show_buttons(ui, track, commands));
        show_marks(ui, track, commands);
    }

    /// It scrolls only as far as it must, so that what is under the pointer stays there.
    fn shown(&mut self, track: &Track) -> Range<u64> {
        let width = self.zoom.unwrap_or(u64::MAX).min(track.last - track.first);
        let following = self.scroll.clamp(track.now.saturating_sub(width), track.now);
        self.scroll = following.clamp(track.first, track.last - width);
        self.scroll..self.scroll + width
    }

    fn show_lanes(
        &mut self,
        ui: &mut Ui,
        track: &Track,
        shown: Range<u64>,
        commands: &mut Transcript,
    ) {
        let (lanes, response) = Lanes::allocate(ui, shown);
        let pointed = response.interact_pointer_pos().map(|at| lanes.position_at(at));
        let is_held = |button| ui.input(|it| it.pointer.button_down(button));
        let scrubs = response.clicked() || is_held(PointerButton::Primary);
        if let Some(position) = pointed.filter(|&it| scrubs && self.wanted != Some(it)) {
            seek(track, position, commands);
        }
        self.wanted = pointed.filter(|_| scrubs);

        if response.drag_started_by(PointerButton::Secondary) {
            let origin = ui.input(|it| it.pointer.press_origin());
            self.loop_start = origin.map(|at| lanes.position_at(at));
        }
        let end = pointed.unwrap_or(track.now);
        let marked = self.loop_start.map(|start| start.min(end)..start.max(end));
        if response.drag_stopped_by(PointerButton::Secondary) {
            self.finish_loop(track, end, commands);
        }
        lanes.paint(ui, track, marked.or(track.looped.clone()));
    }

    fn show_buttons(&mut self, ui: &mut Ui, track: &Track, commands: &mut Transcript) {
        for (label, command, can) in [
            ("−1", "seek(-1)", track.first < track.now),
            ("+1", "seek(+1)", track.now < track.last),
        ] {
            if ui.add_enabled(can, Button::new(label)).clicked() {
                commands.run_quietly(command);
            }
        }
        if let Some(Range { start, end }) = track.looped {
            if ui.button("Stop the loop").clicked() {
                commands.run_quietly("loop.stop");
            }
            let [start, end] = [start, end].map(|it| track.tick_at(it));
            ui.label(faint(format!("Looping from {start} to {end}")));
        } else if self.loop_start.is_none() {
            self.loop_start = ui.button("Loop from here").clicked().then_some(track.now);
        } else if ui.button("Loop to here").clicked() {
            self.finish_loop(track, track.now, commands);
        }
    }

    fn finish_loop(&mut self, track: &Track, end: u64, commands: &mut Transcript) {
        if let Some(start) = self.loop_start.take().filter(|&start| start != end) {
            let [from, to] = [start.min(end), start.max(end)].map(|it| track.argument(it));
            commands.run_quietly(format!("loop({from}, {to})"));
        }
    }
}

/// Lists the marks nearest to the present. A click goes to one.
fn show_marks(ui: &mut Ui, track: &Track, commands: &mut Transcript) {
    let past = track.marks.partition_point(|mark| mark.position <= track.now);
    let nearest = &track.marks[past.saturating_sub(LISTED)..track.marks.len().min(past + LISTED)];
    let digits = nearest.iter().map(|it| track.tick_at(it.position).to_string().len()).max();
    let Some(digits) = digits else { return };
    heading(ui, "Marks nearby");
    for mark in nearest {
        let (name, color) = style(mark.kind);
        let tick = format!("{:>digits$} ", track.tick_at(mark.position));
        let text_color = if mark.position <= track.now { TEXT } else { FAINT };
        let text =
            spans([(&*tick, FAINT), (&format!("{name:7}"), color), (&mark.text, text_color)]);
        if ui.add(Label::new(text).truncate().sense(Sense::click())).clicked() {
            seek(track, mark.position, commands);
        }
    }
}

fn seek(track: &Track, position: u64, commands: &mut Transcript) {
    commands.run_quietly(format!("seek({})", track.argument(position)));
}
