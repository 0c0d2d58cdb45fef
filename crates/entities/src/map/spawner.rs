use std::{collections::BTreeMap, fmt};

use greenroom_media::{MapObject, Name, Property, TileMap};
use greenroom_syntax::edit_distance;
use serde::de::DeserializeOwned;

use super::{
    misread::Misread,
    property::{Reader, Surroundings},
};
use crate::{Component, Components, Entities, Entity, SpawnError, Transform};

/// Spawns one object, whose properties have been read.
type Pending = Box<dyn FnOnce(&mut Entities) -> Entity>;
type Read<'a> = dyn FnMut(&MapObject, Reader<'_>) -> Result<Pending, Misread> + 'a;

/// Spawns an entity for each object of a map that has one of its classes.
///
/// ```
/// # use greenroom_entities::*;
/// # use greenroom_media::TileMap;
/// # use serde::{Deserialize, Serialize};
/// # #[derive(Serialize, Deserialize)] struct Health(u32); impl Component for Health {}
/// #[derive(Serialize, Deserialize)]
/// struct Lever { door: Entity }
/// impl Component for Lever {}
///
/// #[derive(Serialize, Deserialize)]
/// struct Door { locked: bool }
/// impl Component for Door {}
///
/// # fn example(world: &mut Entities, map: &TileMap) -> Result<(), SpawnError> {
/// Spawner::new()
///     .class::<Lever>("lever")
///     .class_with("door", |door: Door, _object| (door, Health(3)))
///     .spawn(world, "cave.tmx", map)?;
/// # Ok(()) }
/// ```
///
/// Each entity gets a [`Transform`] with its object's rotation, at the middle of its box. For a
/// point, a polygon or a polyline, that is its position.
///
/// | A property of this type | Is read into |
/// | --- | --- |
/// | bool, int, float, string | The same. An int may be an `f32`. |
/// | color | `Color` |
/// | file | A `Handle` or a `String`, as a path from the asset root |
/// | enum | An enum, by its variant's name in any letter case, or by its number |
/// | object | Its `Entity`, its middle as a `Vec2`, its points as a `Vec<Vec2>`, or its id as a `u32` |
/// | class | A struct, or a `Vec2` from `x` and `y` |
/// | list | A `Vec` |
///
/// An `Option` is `None` for a property that is absent, and for an object, a file, a string or a
/// colour that was left empty, as `#00000000` also is. A property that no field takes is an error, since it is most likely misspelt.
#[derive(Default)]
#[must_use = "nothing is spawned until `spawn`"]
pub struct Spawner<'a> {
    classes: BTreeMap<&'static str, Box<Read<'a>>>,
    ignored_classes: Vec<&'static str>,
    ignored_properties: Vec<&'static str>,
}

impl<'a> Spawner<'a> {
    /// A spawner with no classes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives each object of a class the component `C`, read from its properties.
    pub fn class<C: Component>(self, class: &'static str) -> Self {
        self.class_with(class, |component: C, _| component)
    }

    /// Reads the properties of each object of a class into a `P`, and gives it the components that
    /// `make` returns. `P` is `()` for a class that has no properties.
    pub fn class_with<P: DeserializeOwned, C: Components>(
        mut self,
        class: &'static str,
        mut make: impl FnMut(P, &MapObject) -> C + 'a,
    ) -> Self {
        let read = move |object: &MapObject, properties: Reader<'_>| {
            let transform = Transform::at(object.center()).with_rotation(object.rotation);
            let components = (transform, make(P::deserialize(properties)?, object));
            Ok(Box::new(|entities: &mut Entities| entities.spawn(components)) as Pending)
        };
        self.classes.insert(class, Box::new(read));
        self
    }

    /// Says that a class which is one letter away from a spawned one is not misspelt.
    pub fn ignore_class(mut self, class: &'static str) -> Self {
        self.ignored_classes.push(class);
        self
    }

    /// Lets objects have a property that no field takes, such as a designer's note.
    pub fn ignore_property(mut self, property: &'static str) -> Self {
        self.ignored_properties.push(property);
        self
    }

    /// Spawns a map's objects in its order, or on an error none. Gives each entity by its object's id.
    ///
    /// `name` is the map's path. Errors show it, and file properties start from its folder.
    pub fn spawn(
        mut self,
        entities: &mut Entities,
        name: impl Into<Name>,
        map: &TileMap,
    ) -> Result<BTreeMap<u32, Entity>, SpawnError> {
        let name = name.into();
        map.objects().try_for_each(|object| self.check_class(name, object))?;

        // An object may point to a later one, so the ids are worked out first.
        let chosen =
            Vec::from_iter(map.objects().filter(|it| self.classes.contains_key(&*it.class)));
        let spawned = BTreeMap::from_iter(chosen.iter().map(|it| it.id).zip(entities.upcoming()));
        let around = Surroundings {
            map: name,
            objects: map.objects().map(|object| (object.id, object)).collect(),
            entities: &spawned,
            ignored: &self.ignored_properties,
        };
        let read = |object: &MapObject| {
            let read = self.classes.get_mut(&*object.class).expect("it was chosen by its class");
            let property = &Property::Class(object.properties.clone());
            read(object, Reader { property, around: &around })
                .map_err(|it| it.of(name, describe(object)))
        };
        let pending = chosen.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        pending.into_iter().for_each(|spawn| _ = spawn(entities));
        Ok(spawned)
    }

    fn check_class(&self, map: Name, object: &MapObject) -> Result<(), SpawnError> {
        let class = &*object.class;
        if class.is_empty()
            || self.classes.contains_key(class)
            || self.ignored_classes.contains(&class)
        {
            return Ok(());
        }
        let near = self.classes.keys().find(|known| edit_distance(class, known, 1).is_some());
        near.map_or(Ok(()), |known| {
            Err(SpawnError::MisspeltClass {
                map,
                object: describe(object),
                class: class.into(),
                known,
            })
        })
    }
}

/// Tiled's Objects panel shows the id, the name and the class.
fn describe(MapObject { id, name, class, .. }: &MapObject) -> String {
    let name = if name.is_empty() { String::new() } else { format!(" {name:?}") };
    format!("object {id}{name} of the class `{class}`")
}

impl fmt::Debug for Spawner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.classes.keys()).finish()
    }
}
