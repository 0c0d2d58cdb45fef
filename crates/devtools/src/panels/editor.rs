//! Changes the values of the State panel, each through the command `state.set`.

use egui::{Button, CursorIcon, Key, Response, TextEdit, Ui};
use greenroom_state::Value;

use crate::{
    Inspect,
    palette::Transcript,
    theme::{FAINT, MONO},
    widgets::{faint, mono, well},
};

/// A drag is sent once the pointer has rested so long, and when it ends, so that it leaves only a
/// few changes in the history.
const REST_SECONDS: f64 = 0.2;
/// Longer JSON is not offered for editing. A command may be 64 KiB.
const MAX_JSON: usize = 4000;

#[derive(Default)]
pub(super) struct Editor {
    open: Option<Open>,
    drag: Option<Drag>,
    /// The path whose history has just been asked for.
    pub(super) plotted: Option<String>,
}

/// The form below one row.
struct Open {
    path: String,
    /// `None` if the value is too long.
    text: Option<String>,
    /// Text is edited as it is, and anything else as JSON.
    is_plain: bool,
    /// Each variant's name and JSON, once the type has been asked.
    variants: Option<Vec<(String, String)>>,
    is_new: bool,
}

struct Drag {
    path: String,
    start: Value,
    pixels: f32,
    number: String,
    sent: String,
    moved_at: f64,
}

impl Editor {
    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn close(&mut self) {
        self.open = None;
    }

    /// The number that a drag has come to, if it is of this path.
    pub(super) fn dragged(&self, path: &str) -> Option<&str> {
        self.drag.as_ref().filter(|drag| drag.path == path).map(|drag| &*drag.number)
    }

    /// A click flips a flag and opens the form of anything else, and a drag changes a number.
    pub(super) fn follow(
        &mut self,
        row: &Response,
        path: &str,
        value: &Value,
        commands: &mut Transcript,
    ) {
        match value.unwrapped() {
            Value::Bool(flag) if row.clicked() => set(commands, path, &(!flag).to_string()),
            number if row.secondary_clicked() && moved(number, 0.0).is_some() => {
                self.plotted = Some(path.into());
            }
            _ if row.clicked() || row.secondary_clicked() => self.toggle(path, value),
            number if moved(number, 0.0).is_some() => self.follow_drag(row, path, number, commands),
            _ => {}
        }
    }

    pub(super) fn toggle(&mut self, path: &str, value: &Value) {
        if self.open.take().is_some_and(|open| open.path == path) {
            return;
        }
        let (text, is_plain) = match value.unwrapped() {
            Value::Text(text) if !text.contains(char::is_control) => (Some(text.clone()), true),
            value => (serde_json::to_string(value).ok(), false),
        };
        let text = text.filter(|text| text.len() <= MAX_JSON);
        self.open = Some(Open { path: path.into(), text, is_plain, variants: None, is_new: true });
    }

    fn follow_drag(
        &mut self,
        row: &Response,
        path: &str,
        value: &Value,
        commands: &mut Transcript,
    ) {
        let row = row.clone().on_hover_cursor(CursorIcon::ResizeHorizontal);
        let (now, origin, pointer) =
            row.ctx.input(|it| (it.time, it.pointer.press_origin(), it.pointer.latest_pos()));
        if row.drag_started() {
            let number = moved(value, 0.0).unwrap_or_default();
            let (path, start, sent) = (path.into(), value.clone(), number.clone());
            self.drag = Some(Drag { path, start, pixels: 0.0, number, sent, moved_at: now });
        }
        let Some(drag) = self.drag.as_mut().filter(|drag| drag.path == path) else { return };
        if let Some((origin, pointer)) = origin.zip(pointer)
            && pointer.x - origin.x != drag.pixels
        {
            (drag.pixels, drag.moved_at) = (pointer.x - origin.x, now);
            drag.number = moved(&drag.start, drag.pixels).unwrap_or_default();
        }
        let is_over = !row.dragged();
        if drag.number != drag.sent && (is_over || now - drag.moved_at >= REST_SECONDS) {
            drag.sent.clone_from(&drag.number);
            set(commands, path, &drag.number);
        }
        self.drag.take_if(|_| is_over);
    }

    /// Shows the form, if it is this path's.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        path: &str,
        game: &dyn Inspect,
        commands: &mut Transcript,
    ) {
        let Some(open) = self.open.as_mut().filter(|open| open.path == path) else { return };
        let (mut json, mut is_plotted) = (None, false);
        ui.add_space(2.0);
        well(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.add(egui::Label::new(mono(path, FAINT)).wrap());
            json = open.show_field(ui);
            ui.horizontal_wrapped(|ui| {
                for (name, blank) in open.variants.get_or_insert_with(|| game.variants(path)) {
                    if ui.add(Button::new(mono(name, crate::theme::GREEN)).small()).clicked() {
                        json = Some(blank.clone());
                    }
                }
                is_plotted = ui.small_button("History").clicked();
            });
        });
        ui.add_space(2.0);
        if let Some(json) = &json {
            set(commands, path, json);
        }
        if is_plotted {
            self.plotted = Some(path.into());
        }
        self.open.take_if(|_| json.is_some() || is_plotted);
    }
}

impl Open {
    /// Gives the JSON once it is entered.
    fn show_field(&mut self, ui: &mut Ui) -> Option<String> {
        let Some(text) = &mut self.text else {
            ui.label(faint("It is too long to edit whole."));
            return None;
        };
        let field = TextEdit::singleline(text).id_salt(&self.path).font(MONO).char_limit(MAX_JSON);
        let mut field = field.desired_width(f32::INFINITY).margin(3).show(ui);
        if std::mem::take(&mut self.is_new) {
            // What is typed first replaces the value.
            let all = egui::text::CCursorRange::select_all(&field.galley);
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
            field.response.request_focus();
        }
        let is_entered = field.response.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
        is_entered.then(|| match self.is_plain {
            true => serde_json::Value::from(text.as_str()).to_string(),
            false => text.clone(),
        })
    }
}

/// It shows in the palette only if it is refused.
fn set(commands: &mut Transcript, path: &str, json: &str) {
    let quote = match path.contains(',') {
        true if path.contains('"') => "'",
        true => "\"",
        false => "",
    };
    commands.run_quietly(format!("state.set({quote}{path}{quote}, {json})"));
}

/// What a drag of so many pixels makes of a number. `None` if the value is not one that can be dragged.
fn moved(start: &Value, pixels: f32) -> Option<String> {
    let steps = (pixels / 4.0) as i128;
    let start = match *start {
        Value::Unsigned(number) => {
            return Some(i128::try_from(number).ok()?.saturating_add(steps).max(0).to_string());
        }
        Value::Signed(number) => return Some(number.saturating_add(steps).to_string()),
        Value::F32(number) if number.is_finite() => f64::from(number),
        Value::F64(number) if number.is_finite() => number,
        _ => return None,
    };
    // A hundred pixels change its first digit by one.
    let digit = if start == 0.0 { 0 } else { (start.abs().log10().floor() as i32).max(-3) };
    let number = start + f64::from(pixels) * 10_f64.powi(digit - 2);
    Some(format!("{number:.*}", (2 - digit).max(1) as usize))
}
