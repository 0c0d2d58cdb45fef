use greenroom_media::Name;
use greenroom_state::StateError;
use miette::Diagnostic;
use thiserror::Error;

use crate::Entity;

/// Why an entity could not be read or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum EntityError {
    /// The id is stale.
    #[error("entity {0} does not exist")]
    #[diagnostic(
        code(greenroom::entities::gone),
        help("it was despawned, alone or with its parent: ask `contains` first")
    )]
    Gone(Entity),
    /// The entity lacks a component.
    #[error("entity {entity} has no `{component}`")]
    #[diagnostic(code(greenroom::entities::missing), help("`insert` it, or ask `has` first"))]
    Missing { entity: Entity, component: &'static str },
    /// An entity would be its own ancestor.
    #[error("entity {child} cannot be a child of {parent}, since it would be its own ancestor")]
    #[diagnostic(code(greenroom::entities::cycle), help("`detach` {parent} first"))]
    Cycle { child: Entity, parent: Entity },
}

/// Why components could not be registered, captured or restored.
#[derive(Clone, Debug, PartialEq, Eq, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum RegistryError {
    /// A component was used that a restore would not know.
    #[error(
        "the component `{type_name}` is not registered; add `.component::<{type_name}>()` to the game"
    )]
    #[diagnostic(
        code(greenroom::entities::unregistered),
        help("a restore finds each component's type by its name, among those that the game lists")
    )]
    Unregistered { type_name: String },
    /// Two types have one schema name.
    #[error("the components `{first}` and `{second}` are both named `{name}`")]
    #[diagnostic(
        code(greenroom::entities::duplicate),
        help("give one of them another name, in its `fn schema()`")
    )]
    Duplicate { name: &'static str, first: &'static str, second: &'static str },
    /// A saved component is not in the game, so its data would be lost.
    #[error(
        "nothing claims the saved component `{name}`; if its type was renamed, give it `fn schema() -> Schema {{ Schema::new({name:?}, {version}) }}`, and if it is gone, add `.removed({name:?})` to the game"
    )]
    #[diagnostic(
        code(greenroom::entities::unclaimed),
        help(
            "a component is found by its schema's name, among those that `Game::component` registered"
        )
    )]
    Unclaimed { name: String, version: u32 },
    /// An `Entities` lies too deep in the components of others.
    #[error("`Entities` are nested more than {limit} deep in one another's components")]
    #[diagnostic(code(greenroom::entities::too_deep), help("use one `Entities`, with parents"))]
    TooDeep { limit: usize },
    /// A component does not fit its data, or the data is damaged.
    #[error(transparent)]
    #[diagnostic(transparent)]
    State(#[from] StateError),
}

/// Why a map's objects could not be spawned.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum SpawnError {
    /// A property is missing, unknown or of the wrong type.
    #[error("`{map}`, {object}: the property `{field}` {problem}")]
    #[diagnostic(
        code(greenroom::entities::property),
        help("mend it in the map, or change the type that the object's class is read into")
    )]
    Property { map: Name, object: String, field: String, problem: String },
    /// The properties as a whole do not make the type.
    #[error("`{map}`, {object}: its set of properties {problem}")]
    #[diagnostic(
        code(greenroom::entities::properties),
        help("read a class into a struct with a named field for each property")
    )]
    Properties { map: Name, object: String, problem: String },
    /// An object's class is one slip away from a class that is spawned.
    #[error("`{map}`, {object}: nothing spawns the class `{class}`; did you mean `{known}`?")]
    #[diagnostic(
        code(greenroom::entities::class),
        help("if it is a class of its own, add `.ignore_class({class:?})` to the spawner")
    )]
    MisspeltClass { map: Name, object: String, class: String, known: &'static str },
}
