//! Tabs, pictures, a checkbox, a drop-down, a panel that scrolls, and a dialog.

use greenroom::{prelude::*, ui::*};
use serde::{Deserialize, Serialize};

const SWORD: Handle<Image> = Handle::new("sword.png");
const METALS: [(&str, Color); 2] = [("Iron", Color::hex(0xAAB4C8)), ("Gold", Color::hex(0xFFD866))];

pub(crate) fn game() -> Game {
    Game::new("Widgets").start(Smithy { ui: Ui::default(), order: Order::default() })
}

#[derive(Serialize, Deserialize)]
struct Smithy {
    ui: Ui,
    order: Order,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Order {
    tab: usize,
    metal: usize,
    is_sharp: bool,
    is_asking: bool,
}

/// A choice can be any type. Here it is the next state.
fn menu(now: Order) -> Widget<'static, Order> {
    let ingot = drawn(vec2(32.0, 32.0), move |canvas, area| {
        canvas.circle(area.center(), 12.0, METALS[now.metal].1);
    });
    let worth = progress((1 + now.metal + usize::from(now.is_sharp)) as f32 / 3.0);
    let forge = column([
        row([image(SWORD, vec2(63.0, 21.0)), ingot, worth.grow().anchor(Anchor::Center)]),
        drop_down("Metal", METALS.map(|it| it.0), now.metal, move |metal| Order { metal, ..now }),
        checkbox("Sharp", now.is_sharp, |is_sharp| Order { is_sharp, ..now }),
    ]);
    let wares =
        (1..=20).map(|nth| button(format!("Dagger {nth}"), Order { is_asking: true, ..now }));
    let page = if now.tab == 0 { forge } else { scroll(wares) };
    let shop = panel([tabs(["Forge", "Shop"], now.tab, move |tab| Order { tab, ..now }), page]);
    let refusal = || dialog([text("Sold out."), button("Oh", Order { is_asking: false, ..now })]);
    stack([shop.width(360.0).padding(12.0)].into_iter().chain(now.is_asking.then(refusal)))
}

impl Scene for Smithy {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SWORD);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.order = ctx.interact(&mut self.ui, menu(self.order)).unwrap_or(self.order);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        self.ui.draw(canvas, menu(self.order));
        Ok(())
    }
}
