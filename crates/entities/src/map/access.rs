use std::borrow::Cow;

use greenroom_media::Property;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};

use super::{
    misread::Misread,
    property::{Reader, Surroundings},
};

/// A member of a class by its name, or an item of a list by its position.
type Member<'m> = (Cow<'m, str>, &'m Property);

/// Hands members to a visitor, and adds their names to its errors.
pub(super) struct Members<'m, I> {
    rest: I,
    current: Option<Member<'m>>,
    around: &'m Surroundings<'m>,
}

impl<'m, I: Iterator<Item = Member<'m>>> Members<'m, I> {
    pub(super) fn new(members: I, around: &'m Surroundings<'m>) -> Self {
        Self { rest: members, current: None, around }
    }

    /// Visits them as a list, all of which must be taken.
    pub(super) fn visit_all<'de, V: Visitor<'de>>(
        mut self,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        let value = visitor.visit_seq(&mut self)?;
        self.rest.next().map_or(Ok(value), |_| Err(Misread::new("has too many items")))
    }

    fn read<'de, S: DeserializeSeed<'de>>(
        &self,
        (name, property): Member<'m>,
        seed: S,
    ) -> Result<S::Value, Misread> {
        seed.deserialize(Reader { property, around: self.around }).map_err(|it| it.inside(&name))
    }
}

impl<'de, 'm, I: Iterator<Item = Member<'m>>> MapAccess<'de> for Members<'m, I> {
    type Error = Misread;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        self.current = self.rest.next();
        let name = self.current.as_ref().map(|(name, _)| &**name);
        name.map(|name| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Misread> {
        let member = self.current.take().expect("serde asks for a key before its value");
        self.read(member, seed)
    }
}

impl<'de, 'm, I: Iterator<Item = Member<'m>>> SeqAccess<'de> for Members<'m, I> {
    type Error = Misread;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        self.rest.next().map(|member| self.read(member, seed)).transpose()
    }
}
