//! An asset type of one's own: a loader on the host, and a `Handle` in the game.

use std::{marker::PhantomData, sync::Arc};

use greenroom::{Asset, Bundle, IntoDiagnostic, Shared, Transfer, prelude::*};
use greenroom_host::{LoadContext, LoadError, Loader, Session};
use greenroom_tests::write_png;
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig, assert_says, message};

const ACE: Handle<Card> = Handle::new("ace.card");
const DECK: Handle<Deck> = Handle::new("all.deck");

/// Its file is its cost and the path of its picture: `3 art.png`.
#[derive(Serialize, Deserialize)]
struct Card {
    cost: u32,
    art: Shared<Image>,
}

/// Its file lists cards.
#[derive(Serialize, Deserialize)]
struct Deck(Vec<Shared<Card>>);

macro_rules! assets {
    ($($asset:ty: $kind:literal),*) => {$(
        impl Asset for $asset {
            const KIND: &'static str = $kind;
            const TRANSFER: Transfer<Self> = Transfer::SERDE;

            fn bytes(&self) -> usize {
                size_of::<Self>()
            }
        }
    )*};
}
assets!(Card: "card", Deck: "deck", Grown: "card", Renamed: "card", Retyped: "card");

struct CardLoader;

impl Loader for CardLoader {
    type Asset = Card;

    fn extensions(&self) -> &[&str] {
        &["card"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Card, LoadError> {
        let text = String::from_utf8_lossy(bytes);
        let (cost, art) = text.split_once(' ').unwrap_or_default();
        Ok(Card { cost: cost.parse().into_diagnostic()?, art: Shared(context.dependency(art)?) })
    }
}

struct DeckLoader;

impl Loader for DeckLoader {
    type Asset = Deck;

    fn extensions(&self) -> &[&str] {
        &["deck"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Deck, LoadError> {
        let text = String::from_utf8_lossy(bytes);
        let cards = Vec::from_iter(text.lines().map(|path| context.dependency(path).map(Shared)));
        cards.into_iter().collect::<Result<_, _>>().map(Deck)
    }
}

/// An asset with no `TRANSFER`, whose fields serde could not write.
struct Script(Arc<[u8]>);

impl Asset for Script {
    const KIND: &'static str = "script";

    fn bytes(&self) -> usize {
        self.0.len()
    }
}

struct ScriptLoader;

impl Loader for ScriptLoader {
    type Asset = Script;

    fn extensions(&self) -> &[&str] {
        &["script"]
    }

    fn load(&self, bytes: &[u8], _: &mut dyn LoadContext) -> Result<Script, LoadError> {
        Ok(Script(bytes.into()))
    }
}

fn rig() -> Rig {
    let rig =
        Rig::with_host(|host| host.loader(CardLoader).loader(DeckLoader).loader(ScriptLoader));
    paint(&rig, 0xFF0000);
    rig.write("assets/ace.card", "3 art.png");
    rig.write("assets/king.card", "10 art.png");
    rig.write("assets/all.deck", "ace.card\nking.card");
    rig.write("assets/intro.script", "say hello");
    rig
}

fn paint(rig: &Rig, rgb: u32) {
    write_png(rig.path("assets/art.png"), &Image::solid(Color::hex(rgb)));
}

/// Draws the ace, and pays for a card from the deck in each tick.
#[derive(Default, Serialize, Deserialize)]
struct Table {
    spent: u32,
}

impl Scene for Table {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(ACE);
        setup.load_bundle("cards");
        setup.command("costs", "", |_, ctx, ()| {
            let deck = ctx.asset(DECK)?.0.iter().map(|card| card.cost);
            Ok((ctx.asset(ACE)?.cost, Vec::from_iter(deck)))
        });
        setup.command("shares_art", "", |_, ctx, ()| {
            Ok(Arc::ptr_eq(&ctx.asset(ACE)?.art, &ctx.asset(DECK)?.0[1].art))
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let index = ctx.random().int(0..2) as usize;
        self.spent += ctx.asset(DECK)?.0[index].cost;
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.sprite(&ctx.asset(ACE)?.art, Vec2::ZERO);
        Ok(())
    }
}

fn game() -> Game {
    Game::new("Cards").bundle(Bundle::new("cards").with(DECK)).start(Table::default())
}

fn pixel(session: &mut Session) -> [u8; 4] {
    session.run(&["wait(1)"]);
    session.screenshot().expect("there is a frame").pixels()[0]
}

#[test]
fn a_game_that_plays_by_its_own_assets_survives_the_five_changes() {
    let Some(end) = rig().assert_survives_five_changes(game) else { return };
    assert!(end["scenes"]["table#1"]["spent"].as_u64() > Some(100));
}

#[test]
fn an_edit_of_the_file_or_of_its_image_arrives_and_a_broken_one_leaves_the_last_good() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    assert_eq!(session.run(&["costs"]).to_string(), "[3,[3,10]]");
    assert_eq!(session.run(&["shares_art"]), true);
    assert_eq!(pixel(&mut session), [255, 0, 0, 255]);

    rig.write("assets/ace.card", "4 art.png");
    assert_eq!(session.run(&["assets.reload(ace.card)", "costs"]).to_string(), "[4,[4,10]]");
    paint(&rig, 0x0000FF);
    session.run(&["assets.reload(art.png)"]);
    assert_eq!(pixel(&mut session), [0, 0, 255, 255]);

    rig.write("assets/ace.card", "many art.png");
    assert_says(session.refusal("assets.reload(ace.card)"), &["ace.card", "invalid digit"]);
    assert_eq!(session.run(&["costs"]).to_string(), "[4,[4,10]]");
}

// What `Card` may have become in a later build, while the host's loader still makes the old one.

#[derive(Serialize, Deserialize)]
struct Grown {
    #[serde(default)]
    flavour: String,
    art: Shared<Image>,
    cost: u64,
}

#[derive(Serialize, Deserialize)]
struct Renamed {
    price: u32,
    art: Shared<Image>,
}

#[derive(Serialize, Deserialize)]
struct Retyped {
    cost: u32,
    art: Shared<Sound>,
}

/// Holds `ace.card` as an `A`.
#[derive(Serialize, Deserialize)]
struct Holder<A>(#[serde(skip)] PhantomData<A>);

impl<A: Asset> Scene for Holder<A> {
    fn schema() -> Schema {
        Schema::new("holder", 1)
    }

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(Handle::<A>::named(ACE.name()));
        Ok(())
    }
}

fn holding<A: Asset>() -> Game {
    Game::new("Cards").start(Holder::<A>(PhantomData))
}

#[test]
fn new_code_reads_the_old_loaders_asset_by_its_fields_or_is_refused() {
    #[derive(Serialize, Deserialize)]
    struct Reader;

    impl System for Reader {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.command("cost", "", |_, ctx, ()| {
                Ok(ctx.asset(Handle::<Grown>::named(ACE.name()))?.cost)
            });
            Ok(())
        }
    }

    let rig = rig();
    let Some(mut session) = rig.play(holding::<Card>) else { return };
    session.run(&["wait(1)"]);
    let unfit = "`ace.card` does not fit this build's type for a card";
    assert_says(message(session.replace(holding::<Renamed>)), &[unfit, "`cost`", "plays on"]);
    assert_says(message(session.replace(holding::<Retyped>)), &[unfit, "`art`", "sound", "image"]);
    assert_says(message(session.replace(holding::<Deck>)), &["used as deck", "kind is card"]);

    session.replace(|| holding::<Grown>().system(Reader)).expect("the new type has every field");
    assert_eq!(session.run(&["cost"]), 3);
}

#[test]
fn derived_data_can_be_made_from_it() {
    struct Total(u32);

    impl FromAsset for Total {
        type Source = Deck;

        fn from_asset(_: Name, deck: &Arc<Deck>) -> Result<Self> {
            Ok(Self(deck.0.iter().map(|card| card.cost).sum()))
        }
    }

    #[derive(Serialize, Deserialize)]
    struct Till;

    impl Scene for Till {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            const TOTAL: Handle<Derived<Total>> = Handle::named(DECK.name());
            setup.load(TOTAL);
            setup.command("total", "", |_, ctx, ()| Ok(ctx.asset(TOTAL)?.0));
            Ok(())
        }
    }

    let rig = rig();
    let Some(mut session) = rig.play(|| Game::new("Cards").start(Till)) else { return };
    assert_eq!(session.run(&["total"]), 13);
    rig.write("assets/king.card", "20 art.png");
    assert_eq!(session.run(&["assets.reload(king.card)", "total"]), 23);
}

#[test]
fn an_asset_with_no_transfer_never_reaches_the_game_and_a_shared_one_is_not_state() {
    #[derive(Serialize, Deserialize)]
    struct Intro;

    impl Scene for Intro {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.load(Handle::<Script>::new("intro.script"));
            Ok(())
        }
    }

    let rig = rig();
    let Some(mut session) = rig.play(|| game().scene(Intro)) else { return };
    assert_says(session.refusal("scene.goto(intro)"), &["`intro.script`", "only the host"]);

    let card = Card { cost: 1, art: Shared(Arc::new(Image::solid(Color::WHITE))) };
    assert_says(message(serde_json::to_string(&card).into_diagnostic()), &["holds a `Handle`"]);
}
