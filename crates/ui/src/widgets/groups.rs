//! What arranges other widgets.

use crate::{
    Widget,
    widget::{Flow, Kind, Role},
};

/// A column with a background and padding.
pub fn panel<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Along(1), Role::Panel, children)
}

/// A column that scrolls when it is too tall for its [height](Widget::height), or for what the widgets
/// around it leave. The focus is kept in view.
pub fn scroll<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Along(1), Role::Scroll, children)
}

/// A panel that dims all that comes before it and keeps the input from that, so put it last in a
/// [`stack`]. When it is gone, the focus is back where it was.
pub fn dialog<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Along(1), Role::Dialog, children)
}

/// Widgets from top to bottom, each as wide as the widest.
pub fn column<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Along(1), Role::Plain, children)
}

/// Widgets from left to right, each as tall as the tallest.
pub fn row<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Along(0), Role::Plain, children)
}

/// Widgets in rows of `columns`, each as large as the largest.
pub fn grid<'a, C>(
    columns: usize,
    children: impl IntoIterator<Item = Widget<'a, C>>,
) -> Widget<'a, C> {
    group(Flow::Grid(columns.clamp(1, 1 << 16)), Role::Plain, children)
}

/// Widgets from back to front, each at its own [anchor](Widget::anchor). It [grows](Widget::grow).
pub fn stack<'a, C>(children: impl IntoIterator<Item = Widget<'a, C>>) -> Widget<'a, C> {
    group(Flow::Stacked, Role::Plain, children).grow()
}

/// Empty room that [grows](Widget::grow), unless it is given a width or a height.
pub fn space<'a, C>() -> Widget<'a, C> {
    stack([])
}

fn group<'a, C>(
    flow: Flow,
    role: Role,
    children: impl IntoIterator<Item = Widget<'a, C>>,
) -> Widget<'a, C> {
    Widget::new(Kind::Group { flow, role, children: children.into_iter().collect() })
}
