use std::{fmt::Display, mem, rc::Rc};

use glam::Vec2;
use greenroom_abstractions::{AssetLookup, Handle};
use greenroom_media::Font;

use super::{
    TextStyle, Typesetter,
    layout::Layout,
    order::{Bits, Order, Part},
    unicode::Unicode,
};
use crate::{Canvas, CanvasCache};

impl Canvas<'_> {
    /// The size that text would take: the width of its longest line, and the height of all of them.
    pub fn measure_text(&self, text: impl Display, style: TextStyle) -> Vec2 {
        self.cache().measure_text(self.assets, text, style)
    }
}

impl CanvasCache {
    /// The most bytes of one text that are drawn or measured. The rest is cut off.
    pub const MAX_TEXT: usize = 256 << 10;

    /// Sets the fonts in which all text looks for what its own and the built-in one lack. Those that
    /// are not loaded are passed over.
    pub fn set_fallback_fonts(&self, fonts: &[Handle<Font>]) {
        let mut typesetter = self.typesetter.borrow_mut();
        (typesetter.fallback, typesetter.unicode) = (fonts.into(), Some(Unicode::FULL));
    }

    /// The size that text takes: the width of its longest line, and the height of all of them.
    pub fn measure_text(
        &self,
        assets: &dyn AssetLookup,
        text: impl Display,
        style: TextStyle,
    ) -> Vec2 {
        self.size_of(self.lay_out(assets, &text, &style), &style)
    }

    pub(super) fn size_of(&self, layout: Option<Rc<Layout>>, style: &TextStyle) -> Vec2 {
        self.release_fonts();
        layout.map_or(Vec2::ZERO, |layout| layout.size(style.line_spacing) * style.size)
    }

    /// The fonts of a layout are held until this, so that it can be drawn.
    pub(super) fn release_fonts(&self) {
        self.typesetter.borrow_mut().fonts.held.clear();
    }

    pub(super) fn lay_out(
        &self,
        assets: &dyn AssetLookup,
        text: &dyn Display,
        style: &TextStyle,
    ) -> Option<Rc<Layout>> {
        let order = self.begin_order(text, style)?;
        Some(self.typesetter.borrow_mut().set(order, assets, style, &mut |_| {}))
    }

    /// A `Display` is the game's own code, so the order is taken out, and nothing is borrowed while
    /// that runs.
    pub(super) fn begin_order(&self, text: &dyn Display, style: &TextStyle) -> Option<Order> {
        style.is_usable().then(|| {
            let mut order = mem::take(&mut self.typesetter.borrow_mut().order);
            order.clear();
            order.push(text);
            let (end, scale) = (order.text.len(), Bits::new(1.0));
            order.parts.push(Part { end, fonts: 0..0, scale, weight: style.weight, icon: None });
            order
        })
    }
}

impl Typesetter {
    /// Gives an order its fonts, of which `add_fonts` adds those of any spans, and lays it out.
    pub(super) fn set(
        &mut self,
        order: Order,
        assets: &dyn AssetLookup,
        style: &TextStyle,
        add_fonts: &mut dyn FnMut(&mut Self),
    ) -> Rc<Layout> {
        self.order = order;
        let (order, unicode) = (&mut self.order, style.unicode.or(self.unicode));
        (order.wrap, order.direction) =
            (Bits::new(style.wrap_ems()), unicode.map(|_| style.direction));
        self.fonts.held.clear();
        self.fonts.add(style.fonts, assets, &mut order.fonts);
        self.fonts.add_built_in(&mut order.fonts);
        self.fonts.add(&self.fallback, assets, &mut order.fonts);
        order.parts[0].fonts = 0..order.fonts.len();
        add_fonts(self);
        self.lay_out(unicode.unwrap_or(Unicode::LATIN), style.fonts)
    }
}
