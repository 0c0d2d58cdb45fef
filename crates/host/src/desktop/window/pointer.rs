//! From winit's mouse and touches to ours.

use glam::Vec2;
use greenroom_abstractions::InputEvent;
use winit::{
    dpi::PhysicalPosition,
    event::{ElementState, MouseScrollDelta, TouchPhase, WindowEvent},
};

use crate::platform::keys;

/// How far a touchpad scrolls for one line of a wheel, in logical pixels.
const PIXELS_A_LINE: f32 = 40.0;

pub(super) fn input(event: &WindowEvent, scale: f32) -> Option<InputEvent> {
    let place = |at: PhysicalPosition<f64>| Vec2::new(at.x as f32, at.y as f32) / scale;
    match *event {
        WindowEvent::MouseInput { state, button, .. } => keys::mouse(button).map(match state {
            ElementState::Pressed => InputEvent::Pressed,
            ElementState::Released => InputEvent::Released,
        }),
        WindowEvent::CursorMoved { position, .. } => {
            Some(InputEvent::PointerMoved(place(position)))
        }
        WindowEvent::Touch(touch) => Some(match touch.phase {
            TouchPhase::Started | TouchPhase::Moved => {
                InputEvent::Touched(touch.id, place(touch.location))
            }
            TouchPhase::Ended | TouchPhase::Cancelled => InputEvent::Lifted(touch.id),
        }),
        WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / scale / PIXELS_A_LINE,
        })),
        _ => None,
    }
}
