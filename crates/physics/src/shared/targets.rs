use greenroom_entities::Entity;

/// What a query may find. By default it is all but sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Targets {
    mask: u32,
    except: Option<Entity>,
    has_sensors: bool,
}

impl Targets {
    /// All but sensors.
    pub const SOLID: Self = Self { mask: u32::MAX, except: None, has_sensors: false };
    /// Sensors too.
    pub const ALL: Self = Self { has_sensors: true, ..Self::SOLID };

    /// Only what is on one of these layers.
    #[must_use]
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Not this entity's collider, nor any other of its body's.
    #[must_use]
    pub const fn except(self, entity: Entity) -> Self {
        Self { except: Some(entity), ..self }
    }

    pub(crate) fn admits(self, layers: u32, is_sensor: bool) -> bool {
        layers & self.mask != 0 && (self.has_sensors || !is_sensor)
    }

    /// Whether it leaves out an entity's collider, which moves with `holder`.
    pub(crate) fn excepts(self, entity: Entity, holder: Option<Entity>) -> bool {
        self.except.is_some_and(|except| entity == except || holder == Some(except))
    }
}

impl Default for Targets {
    fn default() -> Self {
        Self::SOLID
    }
}
