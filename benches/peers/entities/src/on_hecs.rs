//! hecs at its best: unchecked queries, and whole columns into a buffer that is already there.

use std::marker::PhantomData;

use greenroom_entities::{Components, Transform};
use hecs::{
    Archetype, Entity, World,
    serialize::column::{self, SerializeContext, try_serialize, try_serialize_id},
};
use serde::{Serialize, Serializer, ser::SerializeTuple};

use crate::game::{Health, Lifetime, Mood, Sprite, Store, Velocity};

const BUFFER: usize = 16 << 20;

pub struct OnHecs<F> {
    world: World,
    buffer: Vec<u8>,
    format: PhantomData<F>,
}

impl<F> Default for OnHecs<F> {
    fn default() -> Self {
        Self { world: World::new(), buffer: vec![0; BUFFER], format: PhantomData }
    }
}

impl<F: Format> Store for OnHecs<F> {
    type Id = Entity;

    fn spawn(&mut self, components: impl Components + hecs::DynamicBundle) -> Entity {
        self.world.spawn(components)
    }

    fn despawn(&mut self, id: Entity) {
        assert!(self.world.despawn(id).is_ok());
    }

    fn move_all(&mut self, dt: f32) {
        for (at, velocity) in self.world.query_mut::<(&mut Transform, &Velocity)>() {
            at.position += velocity.0 * dt;
        }
    }

    fn capture(&mut self) -> &[u8] {
        F::write(&Columns(&self.world), &mut self.buffer)
    }

    #[cfg(test)]
    fn position(&self, id: Entity) -> glam::Vec2 {
        self.world.get::<&Transform>(id).expect("it has one").position
    }
}

pub trait Format {
    fn write<'a>(value: &impl Serialize, buffer: &'a mut Vec<u8>) -> &'a [u8];
}

pub struct Postcard;

impl Format for Postcard {
    fn write<'a>(value: &impl Serialize, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        postcard::to_slice(value, buffer).expect("the buffer is large enough")
    }
}

pub struct Bincode;

impl Format for Bincode {
    fn write<'a>(value: &impl Serialize, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        buffer.clear();
        bincode::serialize_into(&mut *buffer, value).expect("the components are plain data");
        buffer
    }
}

struct Columns<'a>(&'a World);

impl Serialize for Columns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        column::serialize(self.0, &mut Context, serializer)
    }
}

struct Context;

macro_rules! context {
    ($($id:literal $type:ty),*) => {
        impl SerializeContext for Context {
            fn component_count(&self, archetype: &Archetype) -> usize {
                archetype.component_types().len()
            }

            fn serialize_component_ids<S: SerializeTuple>(
                &mut self,
                archetype: &Archetype,
                mut out: S,
            ) -> Result<S::Ok, S::Error> {
                $(try_serialize_id::<$type, u8, _>(archetype, &$id, &mut out)?;)*
                out.end()
            }

            fn serialize_components<S: SerializeTuple>(
                &mut self,
                archetype: &Archetype,
                mut out: S,
            ) -> Result<S::Ok, S::Error> {
                $(try_serialize::<$type, _>(archetype, &mut out)?;)*
                out.end()
            }
        }
    };
}
context!(0 Transform, 1 Velocity, 2 Sprite, 3 Health, 4 Lifetime, 5 Mood);
