use std::{borrow::Cow, convert::Infallible};

use greenroom_canvas::Align;

use crate::{
    Widget,
    control::Control,
    widget::{Flow, Kind, Rows},
};

const USUAL_STEPS: u32 = 10;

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

/// A button that makes a choice.
pub fn button<'a, C>(label: impl Into<Cow<'a, str>>, choice: C) -> Widget<'a, C> {
    Widget::new(Kind::Button { label: label.into(), control: Control::Press(choice) })
        .align(Align::Center)
}

/// A value from 0 to 1, which left, right and the pointer change. The choice is given the new value.
pub fn slider<'a, C>(
    label: impl Into<Cow<'a, str>>,
    value: f32,
    choice: impl Fn(f32) -> C + 'a,
) -> Widget<'a, C> {
    let value = if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
    let control = Control::Slider { value, steps: USUAL_STEPS, choice: Box::new(choice) };
    Widget::new(Kind::Button { label: label.into(), control })
}

/// A value between two arrows. The choice is given -1 for left, and 1 for right or `confirm`.
pub fn stepper<'a, C>(
    label: impl Into<Cow<'a, str>>,
    value: impl Into<Cow<'a, str>>,
    choice: impl Fn(i32) -> C + 'a,
) -> Widget<'a, C> {
    let control = Control::Stepper(Box::new(choice));
    Widget::new(Kind::Button { label: label.into(), control }).detail(value)
}

/// A scrolling list of `count` rows, of which the player can choose one. Only the rows in view are
/// made, and only to be drawn.
pub fn list<'a, C>(
    count: usize,
    row: impl Fn(usize) -> RowWidget<'a> + 'a,
    choice: impl Fn(usize) -> C + 'a,
) -> Widget<'a, C> {
    Widget::new(Kind::List(Rows { choice: Some(Box::new(choice)), ..Rows::new(count, row) }))
}

/// A [`list`] that is only for reading, such as a log or the credits.
pub fn lines<'a, C>(count: usize, row: impl Fn(usize) -> RowWidget<'a> + 'a) -> Widget<'a, C> {
    Widget::new(Kind::List(Rows::new(count, row)))
}

/// A column with a background and padding.
pub fn panel<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Along(1), true, children)
}

/// Widgets from top to bottom, each as wide as the widest.
pub fn column<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Along(1), false, children)
}

/// Widgets from left to right, each as tall as the tallest.
pub fn row<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Along(0), false, children)
}

/// Widgets in rows of `columns`, each as large as the largest.
pub fn grid<'a, C>(
    columns: usize,
    children: impl IntoIterator<Item = Widget<'a, C>>,
) -> Widget<'a, C> {
    group(Flow::Grid(columns.clamp(1, 1 << 16)), false, children)
}

/// Widgets from back to front, each at its own [anchor](Widget::anchor). It [grows](Widget::grow).
pub fn stack<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Stacked, false, children).grow()
}

/// Empty room that [grows](Widget::grow), unless it is given a width or a height.
pub fn space<'a, C>() -> Widget<'a, C> {
    stack([])
}

fn group<'a, C>(
    flow: Flow,
    is_panel: bool,
    children: impl IntoIterator<Item = Widget<'a, C>>,
) -> Widget<'a, C> {
    Widget::new(Kind::Group { flow, is_panel, children: children.into_iter().collect() })
}
