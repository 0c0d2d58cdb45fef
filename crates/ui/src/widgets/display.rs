//! What is only looked at.

use std::{borrow::Cow, convert::Infallible};

use glam::Vec2;
use greenroom_abstractions::Handle;
use greenroom_canvas::{Align, Canvas, Sprite};
use greenroom_media::{Image, Rect};

use super::share;
use crate::{Widget, rows::Rows, widget::Kind};

/// What a row of a list shows. The list makes the choice, so a row holds no buttons.
pub type RowWidget<'a> = Widget<'a, Infallible>;

/// Text, which wraps to the room that it has.
pub fn text<'a, C>(text: impl Into<Cow<'a, str>>) -> Widget<'a, C> {
    Widget::new(Kind::Text { text: text.into(), is_heading: false })
}

/// Large, centred text.
pub fn heading<'a, C>(text: impl Into<Cow<'a, str>>) -> Widget<'a, C> {
    Widget::new(Kind::Text { text: text.into(), is_heading: true }).align(Align::Center)
}

/// A [`list`](crate::list) that is only for reading, such as a log or the credits.
pub fn lines<'a, C>(count: usize, row: impl Fn(usize) -> RowWidget<'a> + 'a) -> Widget<'a, C> {
    Widget::new(Kind::List(Rows::new(count, row)))
}

/// A bar that is filled from 0 to 1.
pub fn progress<'a, C>(value: f32) -> Widget<'a, C> {
    Widget::new(Kind::Progress(share(value)))
}

/// An image that the scene has loaded, at this size. In less room it shrinks, and keeps its shape.
pub fn image<'a, C>(image: Handle<Image>, size: Vec2) -> Widget<'a, C> {
    drawn(size, move |canvas, area| {
        let fitted = size * (area.size() / size).min_element().min(1.0);
        canvas.sprite(image, Sprite::at((area.center() - fitted / 2.0).round()).size(fitted));
    })
}

/// Room of this size that the game draws in. `draw` is given its area, and is clipped to that.
pub fn drawn<'a, C>(size: Vec2, draw: impl Fn(&mut Canvas, Rect) + 'a) -> Widget<'a, C> {
    let size = if size.is_finite() { size.clamp(Vec2::ZERO, Vec2::splat(1e6)) } else { Vec2::ZERO };
    Widget::new(Kind::Drawn { size, painter: Box::new(draw) })
}
