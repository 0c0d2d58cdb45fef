use std::borrow::Cow;

use glam::{Vec2, vec2};
use greenroom_canvas::{Align, Canvas, TextStyle};
use greenroom_media::{Color, Name, Rect};

use crate::{Skin, Theme, control::Control, rows::Rows};

/// A part of a menu, from which the player can make a choice of type `C`.
///
/// It is only a description, made anew for each tick and each frame. [`panel`](crate::panel),
/// [`button`](crate::button) and their like make one.
#[must_use]
pub struct Widget<'a, C> {
    pub(crate) kind: Kind<'a, C>,
    pub(crate) options: Options<'a>,
}

pub(crate) enum Kind<'a, C> {
    Text { text: Cow<'a, str>, is_heading: bool },
    Button { label: Cow<'a, str>, control: Control<'a, C> },
    List(Rows<'a, C>),
    Progress(f32),
    Drawn { size: Vec2, painter: Painter<'a> },
    Group { flow: Flow, role: Role, children: Vec<Widget<'a, C>> },
}

pub(crate) type Painter<'a> = Box<dyn Fn(&mut Canvas, Rect) + 'a>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Plain,
    Panel,
    Scroll,
    Dialog,
}

impl Role {
    /// Whether it has a background and padding.
    pub(crate) fn is_framed(self) -> bool {
        matches!(self, Self::Panel | Self::Dialog)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Flow {
    /// One after another, along X (0) or Y (1).
    Along(usize),
    Stacked,
    /// In cells of one size, this many to a row.
    Grid(usize),
}

#[derive(Default)]
pub(crate) struct Options<'a> {
    pub(crate) id: Option<Name>,
    pub(crate) theme: Option<&'a Theme>,
    /// Width and height.
    pub(crate) size: [Option<f32>; 2],
    pub(crate) grows: bool,
    pub(crate) anchor: Option<Anchor>,
    pub(crate) padding: Option<f32>,
    pub(crate) gap: Option<f32>,
    pub(crate) skin: Option<Skin>,
    pub(crate) is_disabled: bool,
    pub(crate) detail: Option<Cow<'a, str>>,
    pub(crate) painter: Option<Painter<'a>>,
    pub(crate) is_mirrored: Option<bool>,
    /// Whether the layout has found that it is taller than the window or its stack.
    pub(crate) is_squeezed: bool,
    text_size: Option<f32>,
    color: Option<Color>,
    pub(crate) align: Align,
}

/// Where a widget goes in the room that it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names explain themselves")]
#[rustfmt::skip]
pub enum Anchor {
    TopLeft, Top, TopRight,
    Left, #[default] Center, Right,
    BottomLeft, Bottom, BottomRight,
}

impl Anchor {
    /// How much of the spare room goes to the left of the widget, and above it.
    pub(crate) fn share(self) -> Vec2 {
        vec2(f32::from(self as u8 % 3), f32::from(self as u8 / 3)) / 2.0
    }
}

impl<'a, C> Widget<'a, C> {
    pub(crate) fn new(kind: Kind<'a, C>) -> Self {
        Self { kind, options: Options::default() }
    }

    /// Names a button or a list, for [`Ui`](crate::Ui)'s methods. Without a name it is known by its
    /// place among the others, so name those that can have others appear before them.
    pub fn id(self, id: impl Into<Name>) -> Self {
        self.with(|it| it.id = Some(id.into()))
    }

    /// Sets the theme of this widget and of all that it holds.
    pub fn theme(self, theme: &'a Theme) -> Self {
        self.with(|it| it.theme = Some(theme))
    }

    /// Sets the width, as far as there is room.
    pub fn width(self, width: f32) -> Self {
        self.with(|it| it.size[0] = length(width))
    }

    /// Sets the height.
    pub fn height(self, height: f32) -> Self {
        self.with(|it| it.size[1] = length(height))
    }

    /// Takes a share of the room that a row or a column has to spare, or gives up a share of what
    /// it lacks. In a stack or in the window, takes all of the room.
    pub fn grow(self) -> Self {
        self.with(|it| it.grows = true)
    }

    /// Places it in a stack or in the window. In a row or a column, places it across the flow
    /// where it would otherwise be stretched.
    pub fn anchor(self, anchor: Anchor) -> Self {
        self.with(|it| it.anchor = Some(anchor))
    }

    /// Sets the room around what a panel, a row, a column or a stack holds.
    pub fn padding(self, padding: f32) -> Self {
        self.with(|it| it.padding = length(padding))
    }

    /// Sets the room between the widgets of a panel, a row or a column.
    pub fn gap(self, gap: f32) -> Self {
        self.with(|it| it.gap = length(gap))
    }

    /// Sets the background of a panel or a list, or gives one to a row, a column or a stack.
    pub fn skin(self, skin: Skin) -> Self {
        self.with(|it| it.skin = Some(skin))
    }

    /// Whether a control can be used, as it can at first.
    pub fn enabled(self, enabled: bool) -> Self {
        self.with(|it| it.is_disabled = !enabled)
    }

    /// Shows a second text at the right of a button, such as the key that it rebinds. The label moves
    /// to the left.
    pub fn detail(self, text: impl Into<Cow<'a, str>>) -> Self {
        self.align(Align::Left).with(|it| it.detail = Some(text.into()))
    }

    /// Sets how many steps take a slider from 0 to 1. At first 10 do.
    pub fn steps(mut self, count: u32) -> Self {
        if let Kind::Button { control: Control::Slider { steps, .. }, .. } = &mut self.kind {
            *steps = count.max(1);
        }
        self
    }

    /// Sets how many letters a text field takes, each with its accents: at first 256. A longer value of
    /// the game's is kept, and can be shortened.
    pub fn max_length(mut self, clusters: usize) -> Self {
        if let Kind::Button { control: Control::Field(field), .. } = &mut self.kind {
            field.max_length = clusters;
        }
        self
    }

    /// Sets the choice that `confirm` makes in a text field, after that of its last change.
    pub fn on_submit(mut self, choice: C) -> Self {
        if let Kind::Button { control: Control::Field(field), .. } = &mut self.kind {
            field.submit = Some(choice);
        }
        self
    }

    /// Sets what a text field shows while it is empty.
    pub fn placeholder(self, text: impl Into<Cow<'a, str>>) -> Self {
        self.detail(text)
    }

    /// Sets the size of a text, a heading or a button's label.
    pub fn text_size(self, size: f32) -> Self {
        self.with(|it| it.text_size = Some(size))
    }

    /// Sets the colour of a text or a heading.
    pub fn color(self, color: Color) -> Self {
        self.with(|it| it.color = Some(color))
    }

    /// Aligns the lines of a text, a heading or a button's label.
    pub fn align(self, align: Align) -> Self {
        self.with(|it| it.align = align)
    }

    /// Has the game draw on a button, between its background and its label.
    pub fn decorate(self, draw: impl Fn(&mut Canvas, Rect) + 'a) -> Self {
        self.with(|it| it.painter = Some(Box::new(draw)))
    }

    /// Whether it and all that it holds are laid out from right to left, whatever the language is.
    /// A pad of arrows, for one, must never be.
    pub fn mirrored(self, mirrored: bool) -> Self {
        self.with(|it| it.is_mirrored = Some(mirrored))
    }

    fn with(mut self, change: impl FnOnce(&mut Options<'a>)) -> Self {
        change(&mut self.options);
        self
    }

    pub(crate) fn align_for(&self, is_mirrored: bool) -> Align {
        match self.options.align {
            Align::Left if is_mirrored => Align::Right,
            Align::Right if is_mirrored => Align::Left,
            align => align,
        }
    }

    pub(crate) fn text_style(&self, theme: &Theme) -> TextStyle<'static> {
        let Options { text_size, color, align, .. } = self.options;
        let usual = match self.kind {
            Kind::Text { is_heading: true, .. } => theme.heading_size,
            _ => theme.text_size,
        };
        let (size, color) = (text_size.unwrap_or(usual), color.unwrap_or(theme.text));
        TextStyle::default().fonts(theme.fonts).size(size).color(color).align(align)
    }
}

/// A number that is no length is as good as not given.
fn length(number: f32) -> Option<f32> {
    (0.0..=1e6).contains(&number).then_some(number)
}
