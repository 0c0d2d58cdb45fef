use glam::Vec2;
use greenroom_abstractions::Result;
use greenroom_canvas::{Canvas, Paint, TextStyle};
use greenroom_media::{Color, Name};
use serde::{Deserialize, Serialize};

use super::{TouchControls, places::Circle};
use crate::{Context, Device, Input, System};

/// In radii of the stick: where a finger takes it, begins to push it, and has pushed it all the way.
const GRAB: f32 = 1.6;
const DEAD: f32 = 0.15;
const FULL: f32 = 0.7;
const LABEL_SIZE: f32 = 15.0;
const EDGE: Color = Color::WHITE.with_alpha(0.6);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct TouchInput {
    /// The finger that has the stick, which it keeps wherever it goes.
    steering: Option<u64>,
}

impl System for TouchInput {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let settings = ctx.utility::<TouchControls>()?;
        let buttons = settings.all_buttons().map(|it| it.name);
        buttons.chain(settings.stick.into_iter().flatten()).try_for_each(|it| ctx.input().check(it))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (settings, window) = (ctx.utility::<TouchControls>()?, ctx.window_size());
        if !settings.are_shown(ctx) {
            self.steering = None;
            return Ok(());
        }
        let (actions, places) = (settings.stick, settings.button_places(window));
        self.claim(ctx.input(), settings, window);
        // Touches go to the first player at the keyboard.
        let at_keyboard = |&player: &usize| ctx.devices(player).any(|it| it == Device::Keyboard);
        let player = ctx.players().find(at_keyboard).or(ctx.players().next()).unwrap_or(0);

        let push = self.push(ctx.input(), Circle::stick(window));
        for (action, push) in actions.into_iter().flatten().zip([-push.x, push.x, -push.y, push.y])
        {
            ctx.hold_action_for(player, action, (push - DEAD) / (FULL - DEAD))?;
        }
        for (nth, place) in places.enumerate() {
            let action = ctx.utility::<TouchControls>()?.all_buttons().nth(nth).map(|it| it.name);
            if let Some(action) = action.filter(|_| self.is_pressed(ctx.input(), place)) {
                ctx.hold_action_for(player, action, 1.0)?;
            }
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let (settings, window) = (ctx.utility::<TouchControls>()?, canvas.size());
        if !settings.are_shown(ctx) {
            return Ok(());
        }
        canvas.reset();
        if settings.stick.is_some() {
            let stick = Circle::stick(window);
            let push = self.push(ctx.input(), stick).clamp_length_max(FULL);
            disc(canvas, stick, false);
            let knob =
                Circle { center: stick.center + push * stick.radius, radius: stick.radius * 0.45 };
            disc(canvas, knob, true);
        }
        for (button, place) in settings.all_buttons().zip(settings.button_places(window)) {
            disc(canvas, place, self.is_pressed(ctx.input(), place));
            let style =
                TextStyle::at(place.center).fonts(settings.fonts).size(LABEL_SIZE).centered();
            let width = canvas.measure_text(button.label(ctx), style).x;
            canvas.text(
                button.label(ctx),
                style.size(LABEL_SIZE * (1.7 * place.radius / width).min(1.0)),
            );
        }
        Ok(())
    }
}

impl TouchInput {
    /// Gives the stick to a finger that comes down near it, and keeps a touch on any control from
    /// also being a click.
    fn claim(&mut self, input: &Input, settings: &TouchControls, window: Vec2) {
        let stick = Circle::stick(window);
        let is_on_button = |at| settings.button_places(window).any(|it| it.is_pressed_at(at));
        let is_on_stick = |at| {
            settings.stick.is_some()
                && stick.center.distance(at) < GRAB * stick.radius
                && !is_on_button(at)
        };
        self.steering.take_if(|finger| input.touches().iter().all(|it| it.0 != *finger));
        let grabbing = input.new_touches().iter().find(|it| is_on_stick(it.1));
        self.steering = self.steering.or(grabbing.map(|it| it.0));
        if input.new_touches().first().is_some_and(|it| is_on_stick(it.1) || is_on_button(it.1))
            && input.pressed("click")
        {
            input.take(Name::new("click"));
        }
    }

    /// Where the stick's finger is, in radii from its middle.
    fn push(&self, input: &Input, stick: Circle) -> Vec2 {
        let finger = fingers(input).find(|it| Some(it.0) == self.steering);
        finger.map_or(Vec2::ZERO, |(_, at)| {
            ((at - stick.center) / stick.radius).clamp_length_max(1.0)
        })
    }

    /// Any other finger presses a button, so a thumb can slide from one to the next.
    fn is_pressed(&self, input: &Input, button: Circle) -> bool {
        fingers(input).any(|(finger, at)| Some(finger) != self.steering && button.is_pressed_at(at))
    }
}

/// With those that came and went within this tick.
fn fingers(input: &Input) -> impl Iterator<Item = (u64, Vec2)> {
    input.touches().iter().chain(input.new_touches()).copied().filter(|it| it.1.is_finite())
}

fn disc(canvas: &mut Canvas, Circle { center, radius }: Circle, is_lit: bool) {
    let fill = if is_lit { Color::WHITE.with_alpha(0.35) } else { Color::BLACK.with_alpha(0.35) };
    canvas.circle(center, radius, fill);
    canvas.circle(center, radius, Paint::outline(EDGE, 2.0));
}
