use std::{fmt::Display, rc::Rc};

use glam::{Vec2, vec2};
use greenroom_abstractions::{AssetLookup, Handle};
use greenroom_media::{Atlas, Color, Font, Image};

use super::{
    TextStyle,
    layout::{ICON_ASCENT, Layout},
    order::{Bits, Part},
    unicode::Unicode,
};
use crate::{Canvas, CanvasCache, FrameRef, Sprite};

/// What an icon is to the rules for breaking lines and for direction.
const OBJECT: char = '\u{FFFC}';

/// A piece of [rich text](Canvas::rich_text). What it does not set, it takes from the [`TextStyle`].
#[derive(Clone, Copy)]
#[must_use]
pub struct Span<'a> {
    content: Content<'a>,
    color: Option<Color>,
    size: Option<f32>,
    weight: Option<u16>,
    fonts: &'a [Handle<Font>],
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Text(&'a str),
    Value(&'a dyn Display),
    Image(Handle<Image>),
    Frame(Handle<Atlas>, FrameRef<'a>),
}

impl<'a> Span<'a> {
    /// The most spans of one text that are drawn or measured. The rest are left out.
    pub const MAX: usize = 4096;

    /// Words, which are never markup.
    pub const fn text(text: &'a str) -> Self {
        Self::new(Content::Text(text))
    }

    /// Anything that is `Display`, such as a number.
    pub const fn value(value: &'a dyn Display) -> Self {
        Self::new(Content::Value(value))
    }

    /// An image that is as tall as the span's size. Only the span's own colour tints it.
    pub const fn icon(image: Handle<Image>) -> Self {
        Self::new(Content::Image(image))
    }

    /// A frame of an atlas, as an [`icon`](Self::icon).
    pub fn frame(atlas: Handle<Atlas>, frame: impl Into<FrameRef<'a>>) -> Self {
        Self::new(Content::Frame(atlas, frame.into()))
    }

    /// Sets the colour, which fades with the style's.
    pub const fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets the size of an em. A line grows to fit it.
    pub const fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the [weight](TextStyle::weight) of variable fonts.
    pub const fn weight(self, weight: u16) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Tries these fonts before those of the style.
    pub const fn fonts(self, fonts: &'a [Handle<Font>]) -> Self {
        Self { fonts, ..self }
    }

    const fn new(content: Content<'a>) -> Self {
        Self { content, color: None, size: None, weight: None, fonts: &[] }
    }

    fn tint(&self, style: &TextStyle, or: Color) -> Color {
        self.color.map_or(or, |color| color.with_alpha(color.a * style.color.a))
    }

    /// An icon's width over its height. One that is not there keeps a square free.
    fn aspect(&self, assets: &dyn AssetLookup) -> Option<f32> {
        let size = match self.content {
            Content::Text(_) | Content::Value(_) => return None,
            Content::Image(image) => image.get(assets).ok().map(|it| it.size().as_vec2()),
            Content::Frame(atlas, frame) => atlas.get(assets).ok().and_then(|atlas| {
                let index = match frame {
                    FrameRef::Index(index) => index,
                    FrameRef::Name(name) => atlas.index_of(name)?,
                };
                Some(atlas.frames().get(index as usize)?.full_size)
            }),
        };
        Some(size.map(|it| it.x / it.y).filter(|it| it.is_finite()).unwrap_or(1.0))
    }
}

impl<'a> From<&'a str> for Span<'a> {
    fn from(text: &'a str) -> Self {
        Self::text(text)
    }
}

impl CanvasCache {
    /// The size that spans take, as [`measure_text`](Self::measure_text) gives it.
    pub fn measure_rich_text(
        &self,
        assets: &dyn AssetLookup,
        spans: &[Span],
        style: TextStyle,
    ) -> Vec2 {
        self.size_of(self.lay_out_spans(assets, spans, &style), &style)
    }

    fn lay_out_spans(
        &self,
        assets: &dyn AssetLookup,
        spans: &[Span],
        style: &TextStyle,
    ) -> Option<Rc<Layout>> {
        let mut order = self.begin_order(&"", style)?;
        for span in spans.iter().take(Span::MAX) {
            let scale = span.size.map_or(1.0, |size| size / style.size);
            let is_usable = scale.is_finite() && scale > 0.0;
            match span.content {
                _ if !is_usable => {}
                Content::Text(text) => order.push(&text),
                Content::Value(value) => order.push(value),
                Content::Image(_) | Content::Frame(..) => order.push(&OBJECT),
            }
            order.parts.push(Part {
                end: order.text.len(),
                fonts: 0..0,
                scale: Bits::new(if is_usable { scale } else { 1.0 }),
                weight: span.weight.unwrap_or(style.weight),
                icon: span.aspect(assets).map(Bits::new),
            });
        }
        let style = TextStyle { unicode: Some(Unicode::FULL), ..*style };
        Some(self.typesetter.borrow_mut().set(order, assets, &style, &mut |typesetter| {
            let order = &mut typesetter.order;
            for (part, span) in order.parts[1..].iter_mut().zip(spans) {
                let start = order.fonts.len();
                typesetter.fonts.add(span.fonts, assets, &mut order.fonts);
                part.fonts = start..order.fonts.len();
            }
        }))
    }
}

impl Canvas<'_> {
    /// Draws spans as one text, which is shaped and wrapped as a whole.
    pub fn rich_text<'s>(&mut self, spans: &[Span], style: impl Into<TextStyle<'s>>) {
        let style = style.into();
        for &font in style.fonts.iter().chain(spans.iter().flat_map(|span| span.fonts)) {
            self.find(font.into());
        }
        if let Some(layout) = self.cache().lay_out_spans(self.assets, spans, &style) {
            self.glyphs(&layout, &style, &|part| spans[part - 1].tint(&style, style.color));
            self.icons(&layout, spans, &style);
        }
    }

    /// The size that spans would take, as [`measure_text`](Self::measure_text) gives it.
    pub fn measure_rich_text(&self, spans: &[Span], style: TextStyle) -> Vec2 {
        self.cache().measure_rich_text(self.assets, spans, style)
    }

    fn icons(&mut self, layout: &Layout, spans: &[Span], style: &TextStyle) {
        let block = layout.block(style);
        for line in &layout.lines {
            let origin = line.origin(block.x, style) - block * style.anchor;
            let shown = line.cells.clone().take_while(|&cell| cell < style.revealed);
            for cell in shown.map(|cell| layout.cells[cell]).filter(|cell| cell.is_icon) {
                let span = &spans[usize::from(cell.part) - 1];
                let size =
                    vec2((cell.right - cell.left) * style.size, span.size.unwrap_or(style.size));
                let pen = style.position + (origin + vec2(cell.left, 0.0)) * style.size;
                // On a whole pixel, as the glyphs beside it are.
                let pixels = if style.is_crisp { 1.0 } else { self.magnification() };
                let corner = ((pen - vec2(0.0, size.y * ICON_ASCENT)) * pixels).round() / pixels;
                if !corner.is_finite() {
                    continue;
                }
                let tint = span.tint(style, Color::WHITE.with_alpha(style.color.a));
                let sprite = Sprite::at(corner).anchor(Vec2::ZERO).size(size).tint(tint);
                match span.content {
                    Content::Image(image) => self.sprite(image, sprite),
                    Content::Frame(atlas, frame) => self.frame(atlas, frame, sprite),
                    Content::Text(_) | Content::Value(_) => {}
                }
            }
        }
    }
}
