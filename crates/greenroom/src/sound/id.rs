use greenroom_entities::Entity;
use greenroom_media::Name;

/// What an owner calls one of its lasting sounds: a name such as `"rain"`, or a name with an entity
/// or a number, such as `("engine", car)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundId {
    pub(super) name: Name,
    pub(super) number: u64,
}

impl From<Name> for SoundId {
    fn from(name: Name) -> Self {
        Self { name, number: 0 }
    }
}

impl From<&'static str> for SoundId {
    fn from(name: &'static str) -> Self {
        Name::new(name).into()
    }
}

impl<N: Into<Name>> From<(N, usize)> for SoundId {
    fn from((name, number): (N, usize)) -> Self {
        Self { name: name.into(), number: number as u64 }
    }
}

impl<N: Into<Name>> From<(N, Entity)> for SoundId {
    fn from((name, entity): (N, Entity)) -> Self {
        Self { name: name.into(), number: entity.to_bits() }
    }
}
