//! The text field, the ready menus and the touch controls, in whole games.

mod field;
mod options;
mod slots;
mod touch;

use greenroom::Button;
use greenroom_host::{InputEvent, Session};

/// Gives each event a tick of its own.
fn send(session: &mut Session, events: impl IntoIterator<Item = InputEvent>) {
    for event in events {
        session.input(event);
        session.step().expect("the game runs");
    }
}

fn tap(session: &mut Session, buttons: impl IntoIterator<Item: Into<Button>>) {
    for button in buttons.into_iter().map(Into::into) {
        send(session, [InputEvent::Pressed(button), InputEvent::Released(button)]);
    }
}
