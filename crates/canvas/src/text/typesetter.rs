use std::{
    collections::{HashMap, HashSet},
    mem,
    rc::Rc,
};

use super::{
    fonts::{FontId, FontIds, FontStack},
    layout::Layout,
    shaper::Shaper,
};

/// How many bytes of new text make a generation, and what each text counts for besides its own.
const GENERATION: usize = 128 << 10;
const OVERHEAD: usize = 64;

/// Everything that a layout depends on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Order {
    pub(super) text: String,
    pub(super) fonts: Vec<FontId>,
    wrap_bits: u32,
}

/// Lays text out, and remembers the result until a whole generation has passed without its use.
#[derive(Default)]
pub(crate) struct Typesetter {
    /// The latest order. Its buffers are used again, so a look-up allocates nothing.
    pub(super) order: Order,
    young: HashMap<Order, Rc<Layout>>,
    old: HashMap<Order, Rc<Layout>>,
    fresh_bytes: usize,
    ids: FontIds,
    warned: HashSet<char>,
}

impl Typesetter {
    /// Lays out the text of the order.
    pub(super) fn lay_out(&mut self, fonts: FontStack, wrap: f32) -> Rc<Layout> {
        self.order.wrap_bits = wrap.to_bits();
        self.order.fonts.clear();
        self.order.fonts.extend(fonts.ids(&mut self.ids));
        if let Some(layout) = self.young.get(&self.order) {
            return layout.clone();
        }
        let (order, layout) = self.old.remove_entry(&self.order).unwrap_or_else(|| {
            self.make_room();
            let shaper = Shaper::new(fonts, &mut self.warned);
            let layout = Layout::new(&self.order.text, wrap, fonts.line_metrics(), shaper);
            (self.order.clone(), Rc::new(layout))
        });
        self.young.insert(order, layout.clone());
        layout
    }

    fn make_room(&mut self) {
        if self.fresh_bytes > GENERATION {
            (self.old, self.fresh_bytes) = (mem::take(&mut self.young), 0);
        }
        self.fresh_bytes += self.order.text.len() + OVERHEAD;
    }
}
