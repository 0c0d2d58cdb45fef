//! What makes a choice.

use std::borrow::Cow;

use greenroom_canvas::Align;

use super::share;
use crate::{RowWidget, Widget, control::Control, field::Field, rows::Rows, widget::Kind};

const USUAL_STEPS: u32 = 10;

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
    let value = share(value);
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

/// A box that is on or off. The choice is given the new value.
pub fn checkbox<'a, C>(
    label: impl Into<Cow<'a, str>>,
    is_on: bool,
    choice: impl FnOnce(bool) -> C,
) -> Widget<'a, C> {
    let control = Control::Check { is_on, choice: choice(!is_on) };
    Widget::new(Kind::Button { label: label.into(), control })
}

/// A row of tabs, which left, right and the pointer change. The choice is given the new tab's index,
/// and the game puts that tab's page below.
pub fn tabs<'a, C>(
    labels: impl IntoIterator<Item: Into<Cow<'a, str>>>,
    selected: usize,
    choice: impl Fn(usize) -> C + 'a,
) -> Widget<'a, C> {
    let labels = labels.into_iter().map(Into::into).collect();
    let control = Control::Tabs { labels, selected, choice: Box::new(choice) };
    Widget::new(Kind::Button { label: Cow::default(), control }).align(Align::Center)
}

/// A button that shows the selected option, and opens a list of them all. The choice is given an
/// option's index. `cancel`, or a click beside the list, closes it.
pub fn drop_down<'a, C>(
    label: impl Into<Cow<'a, str>>,
    options: impl IntoIterator<Item: Into<Cow<'a, str>>>,
    selected: usize,
    choice: impl Fn(usize) -> C + 'a,
) -> Widget<'a, C> {
    let options: Vec<Cow<str>> = options.into_iter().map(Into::into).collect();
    let (count, shown) = (options.len(), options.get(selected).cloned().unwrap_or_default());
    let rows = Rows { count, row: Box::new(options), choice: Some(Box::new(choice)) };
    let control = Control::DropDown { rows: (count > 0).then_some(rows), selected };
    Widget::new(Kind::Button { label: label.into(), control }).detail(shown)
}

/// One line of text, which the player edits after `confirm` or a click. The choice is given the new
/// text, which has no control characters, and the game keeps it. With no label it is all box.
pub fn text_field<'a, C>(
    label: impl Into<Cow<'a, str>>,
    value: impl Into<Cow<'a, str>>,
    choice: impl Fn(String) -> C + 'a,
) -> Widget<'a, C> {
    let control = Control::Field(Field::new(value.into(), Box::new(choice)));
    Widget::new(Kind::Button { label: label.into(), control })
}
