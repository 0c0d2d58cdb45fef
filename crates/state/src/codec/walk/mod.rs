//! Visits the leaves of a snapshot straight from its bytes.

mod field;
mod tables;
mod values;

pub use field::{Field, Leaf, MapKey, Segment};

use crate::{Snapshot, StateError};
use values::{Name, Walk};

/// Visits every leaf of a snapshot, and the length of every collection, without building a tree.
///
/// Keep one: once its buffer has grown, a walk allocates nothing.
///
/// ```
/// # use greenroom_state::{Leaf, Schema, Snapshot, Walker};
/// let mut snapshot = Snapshot::default();
/// snapshot.write("models/speeds", &Schema::new("speeds", 1), &[1.0, f32::NAN])?;
///
/// let mut found = None;
/// Walker::default().walk(&snapshot, &mut |field, leaf| {
///     if matches!(leaf, Leaf::Float(number) if number.is_nan()) {
///         found = Some(field.to_string());
///     }
/// })?;
/// assert_eq!(found.as_deref(), Some("models.speeds.1"));
/// # Ok::<(), greenroom_state::StateError>(())
/// ```
#[derive(Default)]
pub struct Walker {
    /// Empty between walks, and kept for its memory.
    names: Vec<Name<'static>>,
}

type Visit<'a> = dyn FnMut(&Field<'_>, Leaf<'_>) + 'a;

impl Walker {
    /// Visits all sections, in order. The keys of maps are not visited, nor a table's links.
    pub fn walk(&mut self, snapshot: &Snapshot, visit: &mut Visit<'_>) -> Result<(), StateError> {
        snapshot.keys().try_for_each(|key| self.walk_section(snapshot, key, visit))
    }

    /// Visits the section with this key, if there is one.
    pub fn walk_section(
        &mut self,
        snapshot: &Snapshot,
        key: &str,
        visit: &mut Visit<'_>,
    ) -> Result<(), StateError> {
        let Some(body) = snapshot.body_of(key) else { return Ok(()) };
        let mut walk = Walk::new(std::mem::take(&mut self.names), visit);
        let section = Field::section(key);
        let walked = walk.body(body.0, &mut |walk, input| walk.value(input, &section, 0));
        // Collecting in place gives the same memory a new lifetime.
        walk.names.clear();
        self.names = walk.names.into_iter().map(|(_, hash)| ("", hash)).collect();
        walked.map_err(StateError::damaged)
    }
}
