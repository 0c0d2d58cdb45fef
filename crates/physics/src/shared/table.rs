use greenroom_entities::Entity;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value for some entities, in an order that a restore keeps.
pub(crate) struct Table<T> {
    rows: Vec<(Entity, T)>,
    /// By an entity's index: its row, if that row still names it.
    places: Vec<u32>,
}

impl<T> Table<T> {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<&T> {
        self.place(entity).map(|place| &self.rows[place].1)
    }

    /// The entity of this index, if it has a row.
    #[cfg(feature = "3d")]
    pub(crate) fn entity_at(&self, index: u32) -> Option<Entity> {
        let (entity, _) = self.rows.get(*self.places.get(index as usize)? as usize)?;
        Some(*entity).filter(|it| it.index() == index)
    }

    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.place(entity).map(|place| &mut self.rows[place].1)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.rows.iter().map(|(entity, value)| (*entity, value))
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.rows.iter_mut().map(|(_, value)| value)
    }

    /// Adds a row for an entity whose index has none.
    pub(crate) fn insert(&mut self, entity: Entity, value: T) -> &mut T {
        let index = entity.index() as usize;
        self.places.resize(self.places.len().max(index + 1), 0);
        self.places[index] = self.rows.len() as u32;
        &mut self.rows.push_mut((entity, value)).1
    }

    pub(crate) fn remove(&mut self, entity: Entity) -> Option<T> {
        let place = self.place(entity)?;
        let (_, value) = self.rows.swap_remove(place);
        if let Some((moved, _)) = self.rows.get(place) {
            self.places[moved.index() as usize] = place as u32;
        }
        Some(value)
    }

    /// The entities that fail a test, which is only made if fewer than all rows were `seen`.
    pub(crate) fn gone(&self, seen: usize, stays: impl Fn(Entity) -> bool) -> Vec<Entity> {
        let suspects = if seen < self.len() { &self.rows[..] } else { &[] };
        suspects.iter().map(|row| row.0).filter(|&entity| !stays(entity)).collect()
    }

    fn place(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(entity.index() as usize)? as usize;
        (self.rows.get(place)?.0 == entity).then_some(place)
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), places: Vec::new() }
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        for (entity, value) in Vec::deserialize(deserializer)? {
            table.insert(entity, value);
        }
        Ok(table)
    }
}
