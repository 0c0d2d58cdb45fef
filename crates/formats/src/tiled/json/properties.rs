use greenroom_abstractions::LoadError;

use super::{Converter, Node, Object, Raw};
use crate::tiled::{element::NESTING, properties::GUESS};

impl<'a> Converter<'a> {
    /// The first children of an element: its list of properties, if it has one.
    pub(super) fn properties_of(&mut self, owner: &mut Object<'a>) -> Result<Vec<Node>, LoadError> {
        let types = owner.take("propertytypes");
        let Some(json) = owner.take("properties") else { return Ok(Vec::new()) };
        // Before Tiled 1.2 they were a table by name, with their types in another.
        if json.get().starts_with('{') {
            return self.members(json, types, 1);
        }
        let listed = self.listed("property", json, 1)?;
        Ok(vec![self.bare("properties", json, listed)?])
    }

    /// Properties, or the items of a list, each of which states its type.
    fn listed(
        &mut self,
        name: &'static str,
        json: Raw<'a>,
        depth: u64,
    ) -> Result<Vec<Node>, LoadError> {
        let mut nodes = Vec::new();
        for property in self.list(Some(json))? {
            let mut property = self.object(property)?;
            let value = property.take("value");
            let node = self.node(name, property, Vec::new())?;
            nodes.push(self.with_value(node, value, depth)?);
        }
        Ok(nodes)
    }

    /// A table of values by name, as the members of a class are.
    fn members(
        &mut self,
        json: Raw<'a>,
        types: Option<Raw<'a>>,
        depth: u64,
    ) -> Result<Vec<Node>, LoadError> {
        let (types, mut nodes) = (self.table(types)?, Vec::new());
        for (name, value) in self.object(json)?.fields {
            let mut node = self.bare("property", value, Vec::new())?;
            self.set(&mut node, "type", types.get(&name).copied())?;
            nodes.push(self.with_value(node.with("name", name), Some(value), depth)?);
        }
        Ok(vec![self.bare("properties", json, nodes)?])
    }

    fn with_value(
        &mut self,
        mut node: Node,
        value: Option<Raw<'a>>,
        depth: u64,
    ) -> Result<Node, LoadError> {
        let Some(json) = value else { return Ok(node) };
        NESTING.check(depth).map_err(|problem| self.error(json, problem))?;
        let guess = match json.get().as_bytes().first() {
            Some(b'{') => "class",
            Some(b'[') => "list",
            Some(b'"') => "string",
            Some(b't' | b'f') => "bool",
            _ if json.get().parse::<i64>().is_ok() => "int",
            _ => "float",
        };
        match guess {
            "class" => node.children = self.members(json, None, depth + 1)?,
            "list" => node.children = self.listed("item", json, depth + 1)?,
            _ => {}
        }
        self.set(&mut node, "value", value)?;
        Ok(node.with(GUESS, guess))
    }
}
