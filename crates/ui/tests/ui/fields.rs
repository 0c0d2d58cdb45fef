use std::collections::BTreeMap;

use glam::{Vec2, vec2};
use greenroom_abstractions::{
    Composition,
    Edit::{self, *},
    InputEvent, Typing,
};
use greenroom_canvas::{Canvas, CanvasCache, TextStyle};
use greenroom_media::{DrawList, Rect};
use greenroom_ui::{Controls, Outcome, Signal, TextInput, Ui, Widget, button, column, text_field};
use proptest::{prelude::*, test_runner::RngSeed};
use unicode_segmentation::UnicodeSegmentation;

use crate::{WINDOW, in_corner};

const FAMILY: &str = "👩\u{200d}👩\u{200d}👧";

#[derive(Clone, Debug, PartialEq)]
enum Choice {
    Name(String),
    Done,
    Other,
}

fn menu(name: &str, max_length: usize) -> Widget<'_, Choice> {
    let field = text_field("", name, Choice::Name)
        .id("name")
        .max_length(max_length)
        .on_submit(Choice::Done);
    in_corner(column([field.height(30.0), button("", Choice::Other).height(30.0)]).width(200.0))
}

/// A game that keeps the text of one field.
#[derive(Default)]
struct Typist {
    ui: Ui,
    name: String,
    max_length: usize,
    composition: Composition,
    clipboard: Option<String>,
    wanted_at: Option<Rect>,
    cache: CanvasCache,
}

impl Typist {
    fn new(name: &str) -> Self {
        let mut typist = Self { name: name.into(), max_length: 256, ..Self::default() };
        typist.ui.edit("name");
        typist
    }

    fn tick(&mut self, typing: &[Typing], act: impl FnOnce(&mut Controls)) -> Outcome<Choice> {
        let (mut controls, assets) = (Controls::new(WINDOW, 1.0 / 60.0), BTreeMap::new());
        act(&mut controls);
        let carets = |text: &str, style: TextStyle| self.cache.carets(&assets, text, style);
        let mut text = TextInput::new(&carets);
        (text.typing, text.composition) = (typing, Some(&self.composition));
        let measure = |text: &str, style: TextStyle| self.cache.measure_text(&assets, text, style);
        let outcome = self.ui.update_with_text(
            menu(&self.name, self.max_length),
            &controls,
            &measure,
            &mut text,
        );
        (self.clipboard, self.wanted_at) = (text.copied.or(self.clipboard.take()), text.wanted_at);
        if let Some(Choice::Name(name)) = &outcome.choice {
            self.name.clone_from(name);
        }
        outcome
    }

    fn types(&mut self, typing: impl IntoIterator<Item = Typing>) -> &str {
        self.tick(&Vec::from_iter(typing), |_| {});
        &self.name
    }

    fn point(&mut self, at: Vec2, click: Signal) -> Option<Choice> {
        self.tick(&[], |it| (it.pointer, it.click) = (Some(at), click)).choice
    }

    fn compose(&mut self, text: &str) {
        InputEvent::composing(text, text.chars().count()).for_each(|it| self.composition.apply(it));
    }

    fn draw(&self) -> DrawList {
        let (mut list, assets) = (DrawList::default(), BTreeMap::new());
        let mut canvas =
            Canvas::new(&mut list, &assets, WINDOW.as_uvec2(), 1.0).with_cache(&self.cache);
        self.ui.draw(&mut canvas, menu(&self.name, self.max_length));
        canvas.finish().unwrap();
        list
    }
}

fn put(text: &str) -> Typing {
    Typing::Text(text.into())
}

fn key(edit: Edit) -> Typing {
    Typing::Edit { edit, select: false }
}

fn shift(edit: Edit) -> Typing {
    Typing::Edit { edit, select: true }
}

#[test]
fn the_caret_moves_and_deletes_by_cluster() {
    let mut typist = Typist::new(&format!("ae\u{301}{FAMILY}🇯🇵z"));
    assert_eq!(typist.types([key(Left), key(Left), key(Backspace)]), "ae\u{301}🇯🇵z");
    assert_eq!(typist.types([key(Delete), key(Left), put("-")]), "a-e\u{301}z");
    assert_eq!(
        typist.types([key(Home), key(Backspace), key(End), key(Delete), put("!")]),
        "a-e\u{301}z!"
    );
}

#[test]
fn a_selection_is_copied_cut_and_replaced() {
    let mut typist = Typist::new("Ada King Lovelace");
    typist.types([key(Copy)]);
    assert_eq!(typist.clipboard, None, "with no selection the clipboard keeps what it has");
    assert_eq!(typist.types([key(WordLeft), shift(WordLeft), key(Cut)]), "Ada Lovelace");
    assert_eq!(typist.clipboard.as_deref(), Some("King "));
    assert_eq!(typist.types([shift(End), key(Left), put("de "), key(DeleteWord)]), "Ada de ");
    assert_eq!(typist.types([key(BackspaceWord), key(SelectAll), key(Copy), put("Bo")]), "Bo");
    assert_eq!(typist.clipboard.as_deref(), Some("Ada "));
}

#[test]
fn the_arrows_go_the_way_that_they_point_in_right_to_left_text() {
    let mut typist = Typist::new("אבג");
    assert_eq!(typist.types([key(Left), put("ד"), key(Right), key(Right), put("ה")]), "אבהגד");
    assert_eq!(typist.types([key(WordRight), put("ו")]), "ואבהגד");
}

#[test]
fn a_click_places_the_caret_and_a_drag_selects() {
    let mut typist = Typist { ui: Ui::default(), ..Typist::new("mmmm") };
    let stop = |nth: f32| vec2(6.0 + 15.0 * nth, 15.0);
    assert_eq!((typist.types([put("x")]).len(), typist.wanted_at), (4, None));
    typist.point(stop(1.0), Signal::TAP);
    assert_eq!(typist.wanted_at, Some(Rect::new(Vec2::ZERO, vec2(200.0, 30.0))));
    assert_eq!(typist.types([put("."), key(Backspace), key(Delete), put("w")]), "mwmm");
    typist.point(stop(4.0), Signal::PRESS);
    typist.point(stop(2.0), Signal::HOLD);
    typist.point(stop(2.0), Signal::RELEASE);
    typist.point(vec2(50.0, 45.0), Signal::default());
    assert_eq!(typist.types([put("!")]), "mw!");
}

#[test]
fn the_last_letters_come_before_the_choice_that_ends_the_typing() {
    let mut typist = Typist::new("A");
    let first = typist.tick(&[put("l")], |it| it.confirm = Signal::TAP).choice;
    assert_eq!(
        [first, typist.tick(&[], |_| {}).choice],
        [Some(Choice::Name("Al".into())), Some(Choice::Done)]
    );
    assert!(!typist.ui.is_editing() && typist.wanted_at.is_none());

    let mut typist = Typist::new("A");
    typist.compose("nna");
    let choices = [Signal::TAP, Signal::default()].map(|it| typist.point(vec2(50.0, 45.0), it));
    assert_eq!(choices, [Some(Choice::Name("Anna".into())), Some(Choice::Other)]);
}

#[test]
fn a_composition_is_shown_but_not_kept_and_cancel_drops_it() {
    let mut typist = Typist::new("a");
    typist.types([]);
    let plain = typist.draw().sprites.len();
    typist.compose("ni");
    assert_eq!(typist.types([]), "a");
    assert_eq!(typist.draw().sprites.len(), plain + 3, "two letters and their underline");
    let cancel = [(); 2].map(|()| typist.tick(&[], |it| it.cancel = Signal::TAP).took_cancel);
    assert_eq!((cancel, typist.name.as_str()), ([true, false], "a"));
}

#[test]
fn the_caret_stays_in_view_in_a_long_text() {
    let mut typist = Typist::new(&"word ".repeat(40));
    for (edit, side) in [(End, 190.0..200.0), (Home, 0.0..10.0)] {
        typist.types([key(edit)]);
        let drawn = typist.draw();
        let caret = drawn.sprites.iter().find(|it| it.across.x == 2.0 && it.down.y > 20.0).unwrap();
        assert!(side.contains(&caret.origin.x), "{caret:?}");
    }
}

#[test]
fn a_megabyte_a_thousand_marks_and_control_characters_are_cut_down() {
    let mut typist = Typist { max_length: 4, ..Typist::new("ab") };
    assert_eq!(
        typist.types([key(Left), put(&FAMILY.repeat(60_000))]),
        format!("a{FAMILY}{FAMILY}b")
    );

    let (mut typist, marks) = (Typist::new(""), "\u{301}".repeat(1000));
    let capped = format!("e{}x", "\u{301}".repeat(31));
    assert_eq!(typist.types([put("e"), put(&marks), put(&marks), put("x")]), capped);

    let pasted = "\u{feff}A\0\u{1b}\u{7f}\u{202e}da\r\nB\tC\u{2028}D\r\n";
    assert_eq!(Typist::new("").types([put(pasted)]), "Ada B C D");

    let mut typist = Typist::new(&"x\n".repeat(500_000));
    assert_eq!(typist.tick(&[], |_| {}).choice, None, "a value of the game's is left alone");
    assert_eq!(typist.types([put("y"), key(Backspace)]).len(), Typing::MAX_CHARS - 2);
}

fn typing() -> impl Strategy<Value = Typing> {
    let texts = vec!["a", "b c", "\u{301}", "\u{200d}", "🇯", FAMILY, "אב", "क्षि", "\n", "\u{202e}"];
    let edits = vec![
        Left,
        Right,
        WordLeft,
        WordRight,
        Home,
        End,
        Backspace,
        Delete,
        BackspaceWord,
        DeleteWord,
        SelectAll,
        Cut,
    ];
    let edit = (prop::sample::select(edits), any::<bool>());
    prop_oneof![
        prop::sample::select(texts).prop_map(put),
        edit.prop_map(|(edit, select)| Typing::Edit { edit, select })
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_typing_leaves_a_short_clean_line_and_being_stored_changes_nothing(
        typing in prop::collection::vec(typing(), 1..30),
    ) {
        let [mut kept, mut stored] = [(); 2].map(|()| Typist { max_length: 6, ..Typist::new("") });
        for typing in typing {
            stored.ui = serde_json::from_str(&serde_json::to_string(&stored.ui).unwrap()).unwrap();
            let is_text = matches!(typing, Typing::Text(_));
            let before = kept.name.graphemes(true).count();
            let name = kept.types([typing.clone()]);
            prop_assert_eq!(name, stored.types([typing]));
            prop_assert!(!is_text || name.graphemes(true).count() <= before.max(6));
            let has_controls = name.contains(['\n', '\u{202e}']);
            prop_assert!(!has_controls);
        }
        prop_assert_eq!(kept.draw().sprites, stored.draw().sprites);
    }
}
