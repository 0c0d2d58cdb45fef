//! Fills in the default values of classes, so that a game reads what the editor shows.

use greenroom_abstractions::LoadError;
use greenroom_media::{Properties, Property};

use super::{
    Reader,
    element::{Element, NESTING},
    properties::{Members, Value},
};
use crate::problem::Problem;

/// What a map of even one property takes. Classes within classes can make very many of those.
const MAP_BYTES: usize = 640;

impl Reader<'_> {
    /// The properties of an element, which is a `role` in the words of a project's `useAs`.
    pub(super) fn properties(
        &mut self,
        owner: Element,
        role: &str,
    ) -> Result<Properties, LoadError> {
        let (set, class) = (Members::of(owner, &self.project)?, owner.class().unwrap_or_default());
        self.with_defaults(set, class, role, 0).map_err(|problem| owner.error("", problem))
    }

    pub(super) fn with_defaults(
        &mut self,
        mut set: Members,
        class: &str,
        role: &str,
        depth: u64,
    ) -> Result<Properties, Problem> {
        if let Some(defaults) = self.project.defaults(class, role) {
            self.copies.spend((MAP_BYTES + defaults.bytes()) as u64)?;
            set.inherit(defaults);
        } else if role == "property" && !class.is_empty() {
            // An object's class may be a mere label, but a property's must come from a project.
            self.warnings.insert(format!(
                "the defaults of the class `{class:.40}` are unknown: keep its `.tiled-project` \
                 among the assets, in the map's folder or above"
            ));
        }
        let all = set.0.into_iter().map(|(name, it)| Ok((name, self.property(it, depth + 1)?)));
        all.collect::<Result<_, _>>().map(Properties)
    }

    fn property(&mut self, value: Value, depth: u64) -> Result<Property, Problem> {
        NESTING.check(depth)?;
        match value {
            Value::Scalar(property) => Ok(property),
            Value::Class(class, set) => {
                self.with_defaults(set, &class, "property", depth).map(Property::Class)
            }
            Value::List(items) => {
                let items = items.into_iter().map(|item| self.property(item, depth + 1));
                items.collect::<Result<_, _>>().map(Property::List)
            }
        }
    }
}
