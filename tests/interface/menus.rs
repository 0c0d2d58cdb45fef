//! A menu in a scene, with the input of a real device.

use greenroom::{Button, prelude::*, ui::*};
use greenroom_abstractions::InputEvent::{
    self, Lifted, PointerMoved, Pressed, Released, Rescaled, Resized, Touched, Wheel,
};
use greenroom_host::RendererChoice;
use greenroom_tests::Comparison;
use serde::{Deserialize, Serialize};

use crate::rig::{LATIN, RENDERERS, Rig, white};

const SIZE: UVec2 = uvec2(200, 120);
const PLAY: Vec2 = vec2(50.0, 10.0);
const QUIT: Vec2 = vec2(50.0, 30.0);
const GROUND: Vec2 = vec2(150.0, 10.0);

/// Only its text shows, in blocks.
const BARE: Theme = {
    let mut theme = Theme::DARK;
    (theme.margin, theme.gap, theme.list_padding, theme.row_height) = (0.0, 0.0, 0.0, 20.0);
    (theme.fonts, theme.text_size, theme.text) = (&[LATIN], 20.0, Color::WHITE);
    theme.screen = Screen::pixel_art(SIZE.x, SIZE.y);
    theme.button = Look { skin: Skin::NONE, text: Color::BLACK };
    (theme.focused, theme.button_padding) = (theme.button, Vec2::ZERO);
    (theme.list, theme.thumb) = (Skin::NONE, Skin::NONE);
    (theme.selected_row, theme.focused_row) = (Skin::NONE, Skin::NONE);
    theme
};

/// Two buttons, and a list from 40 to 90.
fn menu() -> Widget<'static, String> {
    let rows = list(100_000, |row| text("B".repeat(1 + row % 3)), |row| format!("row {row}"));
    let parts = [button("PLAY", "play".into()), button("QUIT", "quit".into()), rows.height(50.0)];
    column(parts).width(100.0).anchor(Anchor::TopLeft).theme(&BARE)
}

#[derive(Serialize, Deserialize)]
struct Title(Ui);

/// The menu's choices, and in brackets the input that got past it.
#[derive(Default, Serialize, Deserialize)]
struct Heard(Vec<String>);

impl Model for Heard {}

impl Scene for Title {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(LATIN);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut heard = Vec::from_iter(ctx.interact(&mut self.0, menu()));
        let input = ctx.input();
        let actions = ["click", "confirm", "down", "cancel"].into_iter();
        let seen = actions.filter(|&action| input.held(action) || input.released(action));
        let wheel = (input.wheel() != 0.0).then_some("wheel");
        heard.extend(seen.chain(wheel).map(|action| format!("({action})")));
        ctx.model_mut::<Heard>()?.0.extend(heard);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::BLACK);
        self.0.draw(canvas, menu());
        Ok(())
    }
}

fn game(ui: fn() -> Ui) -> impl Fn() -> Game {
    move || Game::new("Menu").model(Heard::default()).start(Title(ui()))
}

fn start(ui: fn() -> Ui) -> Option<Rig> {
    Rig::start(game(ui), RendererChoice::Gl1, SIZE)
}

impl Rig {
    /// Gives each event a tick of its own.
    fn play(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        for event in events {
            self.session.input(event);
            self.session.step().expect("the game runs");
        }
    }

    fn tap(&mut self, button: impl Into<Button> + Copy) {
        self.play([Pressed(button.into()), Released(button.into())]);
    }

    fn click(&mut self, at: Vec2) {
        self.play([PointerMoved(at)]);
        self.tap(Mouse::Left);
    }

    fn heard(&mut self) -> Vec<String> {
        let state = self.session.exec("state.dump").expect("the state can be read");
        let mut heard = Vec::deserialize(&state["models"]["heard"]).expect("the model is there");
        heard.dedup();
        heard
    }
}

#[test]
fn the_mouse_reaches_the_menu_or_the_scene_and_never_both() {
    let Some(mut rig) = start(Ui::default) else { return };
    rig.click(QUIT);
    rig.play([PointerMoved(vec2(50.0, 45.0)), Wheel(-2.0)]);
    rig.tap(Mouse::Left);
    rig.click(GROUND);
    rig.play([Wheel(1.0)]);
    assert_eq!(rig.heard(), ["quit", "row 4", "(click)", "(wheel)"]);
}

#[test]
fn a_finger_taps_buttons_and_drags_the_list() {
    let Some(mut rig) = start(Ui::default) else { return };
    rig.play([Touched(7, PLAY), Lifted(7)]);
    rig.play([Touched(8, vec2(50.0, 85.0))]);
    rig.play([Touched(8, vec2(150.0, 25.0)); 30].into_iter().chain([Lifted(8)]));
    rig.play([Touched(9, vec2(50.0, 45.0)), Lifted(9), Touched(1, GROUND), Lifted(1)]);
    assert_eq!(rig.heard(), ["play", "row 3", "(click)"]);
}

#[test]
fn keys_a_gamepad_and_scripts_move_the_focus_and_only_the_rest_reaches_the_scene() {
    let Some(mut rig) = start(Ui::default) else { return };
    [Key::Enter, Key::Down, Key::Space].into_iter().for_each(|key| rig.tap(key));
    [Pad::Down, Pad::South].into_iter().for_each(|button| rig.tap(button));
    for command in ["press(down)", "press(confirm)", "press(cancel)"] {
        rig.session.exec(command).expect("the action is bound");
    }
    assert_eq!(rig.heard(), ["play", "quit", "row 0", "row 1", "(cancel)"]);
}

#[test]
fn buttons_during_play_leave_the_keys_to_the_scene() {
    let Some(mut rig) = start(Ui::pointer_only) else { return };
    rig.click(PLAY);
    [Key::Down, Key::Enter].into_iter().for_each(|key| rig.tap(key));
    assert_eq!(rig.heard(), ["play", "(down)", "(confirm)"]);
}

#[test]
fn the_pointer_follows_the_scale_factor() {
    let Some(mut rig) = start(Ui::default) else { return };
    // 450 by 270 pixels hold the screen twice over, from (25, 15).
    rig.play([Resized(vec2(300.0, 180.0)), Rescaled(1.5)]);
    rig.click((vec2(1.0, 21.0) * 2.0 + vec2(25.0, 15.0)) / 1.5);
    assert_eq!(rig.heard(), ["quit"]);
}

#[test]
fn a_reload_keeps_the_focus_and_a_press_that_has_begun() {
    let Some(mut rig) = start(Ui::default) else { return };
    rig.play([Touched(1, QUIT)]);
    rig.session.replace(game(Ui::default)).expect("the state fits");
    rig.play([Lifted(1)]);
    [Key::Down, Key::Enter].into_iter().for_each(|key| rig.tap(key));
    assert_eq!(rig.heard(), ["quit", "row 0"]);
}

#[test]
fn a_list_is_clipped_at_both_ends() {
    // Rows 0 to 3, moved up by 12.
    let first = [[13, 40, 8, 4], [13, 48, 8, 16], [23, 48, 8, 16]];
    let last = [[13, 68, 8, 16], [23, 68, 8, 16], [33, 68, 8, 16], [13, 88, 8, 2]];
    let expected = white(SIZE, &[&first[..], &last].concat());
    for renderer in RENDERERS {
        let Some(mut rig) = Rig::start(game(Ui::default), renderer, SIZE) else { continue };
        rig.play([Touched(1, vec2(50.0, 80.0)), Touched(1, vec2(50.0, 68.0))]);
        Comparison::new(&rig.screenshot(), &expected, 1)
            .assert_at_most(0, &format!("list on {renderer:?}"));
    }
}
