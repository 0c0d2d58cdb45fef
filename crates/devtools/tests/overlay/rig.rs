use std::cell::Cell;

use glam::Vec2;
use greenroom_abstractions::{
    Button, InputEvent, Key, Mouse, Parameter, RuntimeEvent, Signature, View,
};
use greenroom_devtools::{AssetRow, Assets, Inspect, Journal, Keystroke, Overlay, Trouble};
use greenroom_state::{Schema, Snapshot};

/// A place that no card covers.
pub(crate) const OUTSIDE: Vec2 = Vec2::new(100.0, 400.0);

#[derive(Default)]
pub(crate) struct Game {
    journal: Journal,
    pub(crate) events: Vec<RuntimeEvent>,
    pub(crate) assets: Vec<AssetRow>,
    pub(crate) trouble: Option<String>,
    /// How often the Scenes panel has looked.
    pub(crate) looks: Cell<u32>,
}

impl Inspect for Game {
    fn journal(&self) -> &Journal {
        self.looks.update(|looks| looks + 1);
        &self.journal
    }

    fn commands(&self) -> Vec<Signature> {
        let command = |id: &str, parameters: &[&[&str]]| {
            let parameter = |choices: &&[&str]| Parameter {
                name: "which".into(),
                kind: "a name".into(),
                choices: choices.iter().map(|&choice| choice.into()).collect(),
            };
            let parameters = parameters.iter().map(parameter).collect();
            Signature { id: id.into(), help: "Helps.".into(), parameters }
        };
        vec![
            command("screenshot", &[&[]]),
            command("scene.goto", &[&["level", "welcome", "well, well", "鍵の間"]]),
            command("scene.pop", &[]),
            command("door", &[&["north, upper", "south"], &["open", "shut"]]),
        ]
    }

    fn assets(&self) -> Assets {
        Assets { rows: self.assets.clone(), ..Assets::default() }
    }

    fn events(&self) -> Vec<(u64, &RuntimeEvent)> {
        (0..).zip(&self.events).collect()
    }

    fn capture(&self, snapshot: &mut Snapshot) -> greenroom_abstractions::Result {
        let hero = serde_json::json!({ "name": "Ann", "a, b": 3 });
        snapshot.clear();
        Ok(snapshot.write("models/hero", &Schema::new("hero", 1), &hero)?)
    }

    fn troubles(&self) -> Vec<Trouble<'_>> {
        self.trouble.iter().map(|report| Trouble { title: "Refused", report }).collect()
    }
}

pub(crate) struct Rig {
    pub(crate) overlay: Overlay,
    pub(crate) game: Game,
    pub(crate) view: View,
    pub(crate) seconds: f64,
    /// What has reached the game.
    pub(crate) heard: Vec<InputEvent>,
}

impl Rig {
    pub(crate) fn closed() -> Self {
        let (overlay, game, seconds, heard) = Default::default();
        let view = View { pixels: [900, 500].into(), scale: 1.0, between: 0.0 };
        Self { overlay, game, view, seconds, heard }
    }

    pub(crate) fn open() -> Self {
        let mut rig = Self::closed();
        rig.tap(Key::Backquote);
        rig.frame();
        rig
    }

    pub(crate) fn frame(&mut self) {
        self.seconds += 1.0 / 60.0;
        self.overlay.update(&mut self.game, self.view, self.seconds);
    }

    pub(crate) fn input_event(&mut self, event: InputEvent) {
        self.overlay.hear(event, &mut self.heard);
    }

    pub(crate) fn tap(&mut self, button: impl Into<Button>) {
        let button = button.into();
        self.input_event(InputEvent::Pressed(button));
        self.input_event(InputEvent::Released(button));
    }

    pub(crate) fn click(&mut self, at: Vec2) {
        self.input_event(InputEvent::PointerMoved(at));
        self.frame();
        self.tap(Mouse::Left);
        self.frame();
    }

    /// Types, all within one frame. Arrows, `⇥`, `⏎`, `⌫` and `⎋` stand for their keys.
    pub(crate) fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.overlay.type_in(match key {
                '↑' => Key::Up.into(),
                '↓' => Key::Down.into(),
                '←' => Key::Left.into(),
                '⇥' => Key::Tab.into(),
                '⏎' => Key::Enter.into(),
                '⌫' => Key::Backspace.into(),
                '⎋' => Key::Escape.into(),
                _ => Keystroke::Text(key.into()),
            });
        }
    }

    /// The commands that it asks for in the next frame.
    pub(crate) fn commands(&mut self) -> Vec<String> {
        self.frame();
        std::iter::from_fn(|| self.overlay.next_request()).map(|it| it.line().into()).collect()
    }

    /// Where a label with this text in it is, once the picture has settled.
    pub(crate) fn find(&mut self, text: &str) -> Option<Vec2> {
        self.frame();
        self.overlay.refresh();
        self.frame();
        self.overlay.labels().find(|(label, _)| label.contains(text)).map(|(_, at)| at.center())
    }
}
