//! What is written around a room: its title, the count of moves, a hint, and the controls.

use greenroom::{Input, prelude::*, ui::*};

use crate::{
    attempt::CurrentBoard,
    controls::{Device, Order, step},
    level::{Level, LevelFile},
    look::{BONE, GOLD, RED, SLATE, STEEL, THEME},
    progress,
    rules::{Board, Direction, Fate, Move},
};

type Part = Widget<'static, Order>;

pub(super) fn hud(ctx: &Context, room: LevelFile) -> Result<Part> {
    let (level, board) = (ctx.asset(room)?, ctx.query(CurrentBoard)?);
    let [left, right] = match *ctx.system::<Device>()? {
        Device::Pointer => buttons(),
        device => legend(ctx.input(), device),
    };
    let message = message(level, &board).align(Align::Center);
    let mut parts = vec![
        text(progress::title(room)).anchor(Anchor::TopLeft),
        counter(level, &board).anchor(Anchor::TopRight),
    ];
    // An upright window has its spare room above and below the map, and not beside it.
    if THEME.screen_for(ctx.window()) == THEME.screen {
        parts.extend([
            left.anchor(Anchor::Left),
            right.anchor(Anchor::Right),
            message.anchor(Anchor::Bottom),
        ]);
    } else {
        let controls = row([left.anchor(Anchor::Center), space(), right]).anchor(Anchor::Bottom);
        parts.extend([column([message]).padding(14.0).anchor(Anchor::Top), controls.width(138.0)]);
    }
    Ok(stack(parts).theme(&THEME))
}

fn counter(level: &Level, &Board { turns, .. }: &Board) -> Part {
    match level.best {
        Some(best) if turns <= best => text(format!("{turns} / {best} ★")).color(GOLD),
        Some(best) => text(format!("{turns} / {best} ★")).color(STEEL),
        None => text(turns.to_string()),
    }
}

fn message(level: &Level, board: &Board) -> Part {
    let (message, color) = match board.fate {
        None => (level.hint.as_str(), STEEL),
        Some(Fate::Impaled) => ("The spikes struck. Undo, or restart.", RED),
        Some(Fate::StruckFrom(_)) => ("You came too close. Undo, or restart.", RED),
        Some(Fate::Escaped) if level.best.is_some_and(|best| board.turns <= best) => {
            ("★ Not a move wasted ★", GOLD)
        }
        Some(Fate::Escaped) => ("You are through.", BONE),
    };
    text(message.to_owned()).color(color)
}

/// Buttons for a mouse, or for two thumbs.
fn buttons() -> [Part; 2] {
    let key = |label, order| button(label, order).width(17.0).height(22.0);
    let moves = [
        key("↺", Order::Move(Move::TurnLeft)),
        key("↑", step(Direction::Up)),
        key("↻", Order::Move(Move::TurnRight)),
        key("←", step(Direction::Left)),
        key("↓", step(Direction::Down)),
        key("→", step(Direction::Right)),
    ];
    let others = [("Pause", Order::Pause), ("Restart", Order::Restart), ("Undo", Order::Undo)];
    let others = others.map(|(label, order)| button(label, order).height(22.0));
    [grid(3, moves), column(others).width(50.0)]
}

/// The names of the keys, or of the gamepad's buttons.
fn legend(input: &Input, device: Device) -> [Part; 2] {
    let entry = |label, actions: &[&'static str], align| {
        let names: Vec<_> =
            actions.iter().map(|action| device.button_name(input, action)).collect();
        let lines = [text(label).color(SLATE), text(names.join(" ")).color(STEEL)];
        column(lines.map(|line| line.align(align))).gap(0.0)
    };
    let left = [
        entry("Step", &["step_left", "step_up", "step_down", "step_right"], Align::Left),
        entry("Turn ↺", &["turn_left"], Align::Left),
        entry("Turn ↻", &["turn_right"], Align::Left),
    ];
    let right = [
        entry("Undo", &["undo"], Align::Right),
        entry("Restart", &["restart"], Align::Right),
        entry("Pause", &["pause"], Align::Right),
    ];
    [left, right].map(|entries| column(entries).gap(6.0).width(50.0))
}
