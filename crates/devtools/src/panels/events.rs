use egui::{Color32, Label, Ui};
use greenroom_abstractions::RuntimeEvent;
use serde_json::Value;

use crate::{
    theme::{AMBER, BLUE, FAINT, GREEN, RED, TEXT},
    widgets::{faint, filter, scrolling, spans},
};

/// An event as text.
struct Row {
    tick: u64,
    kind: String,
    fields: String,
    cause: Option<String>,
}

pub(super) fn show(ui: &mut Ui, query: &mut String, events: &[(u64, &RuntimeEvent)]) {
    let admits = filter(ui, query, "Filter by type or by any field");
    let rows = events.iter().rev().map(|&(tick, event)| Row::of(tick, event));
    let rows: Vec<_> = rows.filter(|row| admits(&row.text())).collect();
    ui.label(faint(format!("{} of the last {}, newest first", rows.len(), events.len())).small());
    let digits = events.iter().map(|(tick, _)| tick.to_string().len()).max().unwrap_or(0);
    scrolling("events").show(ui, |ui| {
        let mut above = None;
        for row in &rows {
            // A tick is written once, over all that happened in it.
            let is_new = above.replace(row.tick) != Some(row.tick);
            let tick = if is_new { row.tick.to_string() } else { String::new() };
            row.show(ui, &format!("{tick:>digits$}"));
        }
    });
}

impl Row {
    fn of(tick: u64, event: &RuntimeEvent) -> Self {
        let plain =
            |value: Value| if let Value::String(text) = value { text } else { value.to_string() };
        let mut fields = match serde_json::to_value(event) {
            Ok(Value::Object(fields)) => fields,
            _ => Default::default(),
        };
        let [kind, cause] = ["type", "cause"].map(|key| fields.remove(key).map(plain));
        fields.retain(|_, value| !value.is_null());
        let is_lone = fields.len() == 1 && fields.values().all(Value::is_string);
        let fields = fields.into_iter().map(|(key, value)| match is_lone {
            true => format!(" {}", plain(value)),
            false => format!(" {key}={}", plain(value)),
        });
        Self { tick, kind: kind.unwrap_or_default(), fields: fields.collect(), cause }
    }

    fn text(&self) -> String {
        format!("{}{} {}", self.kind, self.fields, self.cause.as_deref().unwrap_or_default())
    }

    fn color(&self) -> Color32 {
        match self.kind.split(':').next() {
            _ if self.cause.is_some() => RED,
            Some("transition") => GREEN,
            Some("asset") => BLUE,
            Some("phase" | "architecture") => FAINT,
            _ => AMBER,
        }
    }

    fn show(&self, ui: &mut Ui, tick: &str) {
        let cause = self.cause.iter().flat_map(|cause| [("\n", TEXT), (cause.trim_end(), TEXT)]);
        let text = [(&*self.kind, self.color()), (&*self.fields, TEXT)].into_iter().chain(cause);
        ui.horizontal_top(|ui| {
            ui.label(spans([(tick, FAINT)]));
            ui.add(Label::new(spans(text)).wrap());
        });
    }
}
