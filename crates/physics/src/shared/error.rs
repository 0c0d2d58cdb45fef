use greenroom_entities::Entity;
use greenroom_media::Name;
use miette::Diagnostic;
use thiserror::Error;

/// Why `Physics` refused a step, a map, a model or a query.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum PhysicsError {
    /// An entity's components cannot be simulated. Nothing has moved.
    #[error("the entity {entity} cannot be simulated: {problem}")]
    #[diagnostic(code(greenroom::physics::entity), help("{help}"))]
    Entity { entity: Entity, problem: String, help: String },
    /// A tile or an object cannot be a collider. The earlier map stays.
    #[error("{place} cannot collide: {problem}")]
    #[diagnostic(code(greenroom::physics::map), help("{help}"))]
    Map { place: String, problem: String, help: String },
    /// A model cannot give a collider that is in use its shape. The earlier model stays.
    #[error("the model `{model}` cannot collide: {problem}")]
    #[diagnostic(code(greenroom::physics::model), help("{help}"))]
    Model { model: Name, problem: String, help: String },
    /// A method was given a value that it cannot use.
    #[error("in `Physics::{method}`, {problem}")]
    #[diagnostic(code(greenroom::physics::argument), help("{help}"))]
    Argument { method: &'static str, problem: String, help: String },
    /// A `FollowCamera` was given a value that it cannot use. It stays where it was.
    #[error("the camera cannot follow: {problem}")]
    #[diagnostic(code(greenroom::physics::camera), help("{help}"))]
    Camera { problem: String, help: String },
    /// A body's motion grew past what a number holds, and it was stopped where it had been.
    #[error("the motion of the entity {entity} overflowed")]
    #[diagnostic(
        code(greenroom::physics::overflow),
        help("look for a huge impulse or spring, or joined bodies of very different mass")
    )]
    Overflow { entity: Entity },
}
