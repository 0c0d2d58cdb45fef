//! A player's keys, mouse and fingers.

use serde_json::{Value, json};

use super::Tab;

pub(crate) const ALT: u8 = 1;
pub(crate) const CONTROL: u8 = 2;
pub(crate) const META: u8 = 4;
pub(crate) const SHIFT: u8 = 8;

impl Tab {
    /// Sends `keyDown` or `keyUp` for a key whose name is its code, such as `ArrowUp`.
    pub(crate) fn key(&mut self, event: &str, code: &str) {
        self.key_with(0, event, code);
    }

    /// The same while some of [`ALT`], [`CONTROL`], [`META`] and [`SHIFT`] are held.
    pub(crate) fn key_with(&mut self, modifiers: u8, event: &str, code: &str) {
        let key = json!({ "type": event, "code": code, "key": code, "modifiers": modifiers });
        self.call("Input.dispatchKeyEvent", key);
    }

    #[track_caller]
    pub(crate) fn press(&mut self, code: &str) {
        self.key("keyDown", code);
        self.key("keyUp", code);
        self.let_it_tick();
    }

    /// Presses a key on which the layout has this letter.
    pub(crate) fn type_key(&mut self, code: &str, letter: &str) {
        let down = json!({ "type": "keyDown", "code": code, "key": letter, "text": letter });
        self.call("Input.dispatchKeyEvent", down);
        self.key("keyUp", code);
    }

    /// Has an input method work on this text. An empty one cancels that.
    pub(crate) fn compose(&mut self, text: &str) {
        let end = text.encode_utf16().count();
        let composition = json!({ "text": text, "selectionStart": end, "selectionEnd": end });
        self.call("Input.imeSetComposition", composition);
    }

    /// Has an input method put this in the place of its composition, or else of the selection.
    pub(crate) fn commit(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    pub(crate) fn click(&mut self, [x, y]: [u32; 2]) {
        for event in ["mousePressed", "mouseReleased"] {
            let click = json!({ "type": event, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", click);
        }
    }

    /// Clicks the middle of the page's element with this id.
    pub(crate) fn click_on(&mut self, id: &str) {
        let at = self.eval(&format!(
            "{{ const it = {id}.getBoundingClientRect(); [it.x + it.width / 2 | 0, it.y + it.height / 2 | 0] }}"
        ));
        self.click(serde_json::from_value(at).unwrap());
    }

    /// Sends `touchStart`, `touchMove` or `touchEnd` for fingers with these ids. With none, all end.
    pub(crate) fn touch(&mut self, event: &str, fingers: &[(u8, [u32; 2])]) {
        let points = fingers.iter().map(|(id, [x, y])| json!({ "id": id, "x": x, "y": y }));
        let touch = json!({ "type": event, "touchPoints": Value::from_iter(points) });
        self.call("Input.dispatchTouchEvent", touch);
    }

    #[track_caller]
    pub(crate) fn tap(&mut self, at: [u32; 2]) {
        self.touch("touchStart", &[(0, at)]);
        self.touch("touchEnd", &[]);
        self.let_it_tick();
    }
}
