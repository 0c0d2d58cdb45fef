use std::collections::VecDeque;

use egui::{Label, Ui};
use serde_json::Value;

use super::readable::{Line, readable};
use crate::{
    theme::{AMBER, FAINT, GREEN, RED, TEXT},
    widgets::{mono, scrolling, shortened, spans},
};

const MAX_ENTRIES: usize = 30;

/// A command that the overlay wants run, because it was typed or its button was clicked.
#[derive(Debug)]
pub struct Request {
    line: String,
    ticket: u64,
}

impl Request {
    /// The command, such as `scene.goto(welcome)`.
    pub fn line(&self) -> &str {
        &self.line
    }
}

/// The commands that have been asked for, and what came of them.
#[derive(Default)]
pub(crate) struct Transcript {
    /// From the newest.
    entries: VecDeque<Entry>,
    requests: VecDeque<Request>,
    tickets: u64,
    /// The newest entry that has been shown.
    seen: u64,
}

struct Entry {
    ticket: u64,
    line: String,
    result: Option<Result<Vec<Line>, String>>,
}

impl Transcript {
    pub(crate) fn run(&mut self, line: impl Into<String>) {
        let line = line.into();
        self.run_quietly(line.clone());
        self.push(Entry { ticket: self.tickets, line, result: None });
    }

    /// Runs a command that is shown only if it fails.
    pub(crate) fn run_quietly(&mut self, line: impl Into<String>) {
        self.tickets += 1;
        self.requests.push_back(Request { line: line.into(), ticket: self.tickets });
    }

    pub(crate) fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    pub(crate) fn answer(
        &mut self,
        Request { line, ticket }: Request,
        result: Result<Value, String>,
    ) {
        let result = result.map(|value| readable(&value));
        match self.entries.iter_mut().find(|entry| entry.ticket == ticket) {
            Some(entry) => entry.result = Some(result),
            None if result.is_err() => self.push(Entry { ticket, line, result: Some(result) }),
            None => {}
        }
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
    }

    fn push(&mut self, entry: Entry) {
        self.entries.push_front(entry);
        self.entries.truncate(MAX_ENTRIES);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, max_height: f32) {
        let Some(newest) = self.entries.front().map(|entry| entry.ticket) else { return };
        let mut area = scrolling("results").max_height(max_height);
        if std::mem::replace(&mut self.seen, newest) != newest {
            area = area.vertical_scroll_offset(0.0);
        }
        ui.separator();
        area.show(ui, |ui| self.entries.iter().for_each(|entry| entry.show(ui)));
    }
}

impl Entry {
    fn show(&self, ui: &mut Ui) {
        let color = match self.result {
            None => AMBER,
            Some(Ok(_)) => GREEN,
            Some(Err(_)) => RED,
        };
        ui.add(Label::new(spans([("› ", color), (&*self.line, color)])).wrap());
        let text: egui::WidgetText = match &self.result {
            None => mono("running…", FAINT).into(),
            Some(Err(error)) => mono(shortened(error), TEXT).into(),
            Some(Ok(lines)) if lines.is_empty() => return,
            Some(Ok(lines)) => {
                let parts = lines.iter().flat_map(|(lead, value)| {
                    [("\n", FAINT), (lead.as_str(), FAINT), (value.as_str(), TEXT)]
                });
                spans(parts.skip(1)).into()
            }
        };
        ui.horizontal_top(|ui| {
            ui.add_space(14.0);
            ui.add(Label::new(text).wrap());
        });
        ui.add_space(2.0);
    }
}
