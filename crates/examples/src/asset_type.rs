//! Adds an asset type and its loader. Edit `sword.card` or `sword.png` while this runs.

use greenroom::{Asset, IntoDiagnostic, Shared, Transfer, miette, prelude::*};
use greenroom_host::{Host, LoadContext, LoadError, Loader};
use serde::{Deserialize, Serialize};

const SWORD: Handle<Card> = Handle::new("sword.card");

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Asset type").start(Table)).loader(CardLoader)
}

#[derive(Serialize, Deserialize)]
struct Card {
    title: String,
    art: Shared<Image>,
}

impl Asset for Card {
    const KIND: &'static str = "card";
    // The game reads its own copy of the card, and shares the image.
    const TRANSFER: Transfer<Self> = Transfer::SERDE;

    fn bytes(&self) -> usize {
        self.title.len()
    }
}

/// Reads two lines: a title, and the path of an image.
struct CardLoader;

impl Loader for CardLoader {
    type Asset = Card;

    fn extensions(&self) -> &[&str] {
        &["card"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Card, LoadError> {
        let text = str::from_utf8(bytes).into_diagnostic()?;
        let (title, art) = text.split_once('\n').ok_or_else(|| miette!("a card has two lines"))?;
        Ok(Card { title: title.trim().into(), art: Shared(context.dependency(art.trim())?) })
    }
}

#[derive(Serialize, Deserialize)]
struct Table;

impl Scene for Table {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SWORD);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let card = ctx.asset(SWORD)?;
        canvas.background(Color::hex(0x303650));
        canvas.rect(Rect::new(vec2(160.0, 30.0), vec2(160.0, 210.0)), Color::hex(0x565E86));
        canvas.text(&card.title, TextStyle::at(vec2(240.0, 200.0)).centered());
        canvas.set_filter(Filter::Nearest);
        canvas.sprite(&card.art, Sprite::at(vec2(240.0, 110.0)).centered().scale(6.0));
        Ok(())
    }
}
