use greenroom_abstractions::SharedError;
use greenroom_media::Name;
use greenroom_state::Place;
use miette::{Diagnostic, NamedSource, SourceSpan};
use thiserror::Error;

/// A mistake in how a [`Game`](crate::Game) is put together or used.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum GameError {
    /// Everything that is wrong with the definition.
    #[error("the game cannot start")]
    #[diagnostic(code(greenroom::game::definition))]
    Definition(#[related] Vec<SharedError>),
    /// There is nothing to show.
    #[error("the game has no first scene")]
    #[diagnostic(code(greenroom::game::no_scene), help("give it one with `Game::start`"))]
    NoFirstScene,
    /// The loop could not keep such a rate.
    #[error("a game cannot tick {0} times a second")]
    #[diagnostic(code(greenroom::game::tick_rate), help("use a rate from 1 to 1000"))]
    TickRate(u32),
    /// Two scenes or two asynchronous commands have one name.
    #[error("the {kind} `{name}` is registered twice")]
    #[diagnostic(
        code(greenroom::game::duplicate),
        help("remove one, or rename it in its `schema`")
    )]
    Duplicate { kind: &'static str, name: Name },
    /// A scene, an asynchronous command or a system was named, and is not registered.
    #[error("there is no {kind} `{name}`")]
    #[diagnostic(
        code(greenroom::game::unregistered),
        help("register it with `Game::{kind}`; registered: [{}]", registered.join(", "))
    )]
    Unregistered { kind: &'static str, name: String, registered: Vec<&'static str> },
    /// Each of these systems must run before the next, and the last is the first.
    #[error("the order of the systems goes round in a circle: {}", .0.join(" -> "))]
    #[diagnostic(code(greenroom::game::order_cycle), help("take a step out of a `Game::order`"))]
    OrderCycle(Vec<&'static str>),
    /// A model, a system or a scene refused the state or the assets that it was given.
    #[error("`{owner}` cannot rebuild its derived data")]
    #[diagnostic(code(greenroom::game::rebuild))]
    Rebuild {
        owner: Name,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },
    /// No action has this name.
    #[error("there is no action `{name}`, only {bound:?}")]
    #[diagnostic(code(greenroom::game::no_action), help("define it with `Game::bind`"))]
    NoAction { name: Name, bound: Vec<Name> },
    /// A timer was set that nothing handles.
    #[error("`{owner}` has no handler for the timer `{name}`")]
    #[diagnostic(
        code(greenroom::game::no_timer),
        help("declare one in its `setup`, with `on_timer`")
    )]
    NoTimer { owner: Name, name: Name },
    /// A saved timer has no handler, so it would do nothing.
    #[error(
        "`{owner}` has no handler for its saved timer `{name}`; add `setup.rename_timer({name:?}, {new_name});` or `setup.remove_timer({name:?});` to its `setup`"
    )]
    #[diagnostic(
        code(greenroom::game::unclaimed_timer),
        help("`setup` runs again after a restore, and must then declare each timer that is set")
    )]
    UnclaimedTimer { owner: Name, name: Name, new_name: String },
    /// A saved model or system is not in the game, so its data would be lost.
    #[error(
        "nothing claims the saved `{key}`; if its type was renamed, give it `fn schema() -> Schema {{ Schema::new({name:?}, {version}) }}`, and if it is gone, add `.removed({name:?})` to the game"
    )]
    #[diagnostic(
        code(greenroom::game::unclaimed),
        help("state is found by its schema's name, which by default is its type's")
    )]
    Unclaimed { key: String, name: Name, version: u32 },
    /// A `Serialize` panicked.
    #[error("{place} cannot be captured")]
    #[diagnostic(code(greenroom::game::capture))]
    Capture {
        place: Place,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },
    /// A snapshot lacks a section that its own index lists.
    #[error("the snapshot has no `{0}`")]
    #[diagnostic(code(greenroom::game::snapshot), help("it is not the snapshot of a whole game"))]
    Incomplete(String),
    /// The host asked for something at the wrong time.
    #[error("the game cannot {0}")]
    #[diagnostic(code(greenroom::game::too_soon))]
    WrongTime(&'static str),
    /// A JSON asset does not fit the game's type for it.
    #[error("`{}` is not a `{expected}`: {cause}", text.name())]
    #[diagnostic(code(greenroom::game::json), help("make the file and the type agree"))]
    Json {
        expected: &'static str,
        cause: String,
        #[source_code]
        text: NamedSource<String>,
        #[label("here")]
        place: SourceSpan,
    },
}
