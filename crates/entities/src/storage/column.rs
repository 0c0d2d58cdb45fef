use std::any::{Any, TypeId, type_name};

use greenroom_state::{SavedColumn, Schema, StateError, TableWriter};

use crate::Component;

/// A type of component, for code that is not generic over it.
#[derive(Clone, Copy)]
pub struct Kind {
    pub(crate) type_id: TypeId,
    pub(crate) type_name: &'static str,
    /// Its schema's name.
    pub(crate) name: &'static str,
    pub(crate) version: u32,
    pub(crate) schema: fn() -> Schema,
    new_values: fn() -> Box<dyn Values>,
}

impl Kind {
    pub(crate) fn of<C: Component>() -> Self {
        let schema = C::schema();
        Self {
            type_id: TypeId::of::<C>(),
            type_name: type_name::<C>(),
            name: schema.name(),
            version: schema.version(),
            schema: C::schema,
            new_values: || Box::new(Vec::<C>::new()),
        }
    }

    /// The type's name without its modules, as the game's code would most likely write it.
    pub(crate) fn short_name(&self) -> String {
        let paths = self.type_name.split_inclusive(['<', '>', ',', ' ']);
        paths.filter_map(|path| path.rsplit("::").next()).collect()
    }

    /// Orders kinds alike in every build. The type only parts two that a capture would refuse.
    pub(crate) fn key(&self) -> (&'static str, TypeId) {
        (self.name, self.type_id)
    }
}

/// One component of every entity in a table.
pub struct Column {
    pub(crate) kind: Kind,
    pub(crate) values: Box<dyn Values>,
}

impl Column {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, values: (kind.new_values)() }
    }

    #[inline]
    pub(crate) fn holds<C: Component>(&self) -> bool {
        self.kind.type_id == TypeId::of::<C>()
    }

    #[inline]
    pub(crate) fn typed<C: Component>(&self) -> &Vec<C> {
        (&*self.values as &dyn Any).downcast_ref().expect("the column holds this type")
    }

    #[inline]
    pub(crate) fn typed_mut<C: Component>(&mut self) -> &mut Vec<C> {
        (&mut *self.values as &mut dyn Any).downcast_mut().expect("the column holds this type")
    }
}

/// A `Vec` of some component. A row that is taken out is filled with the last one.
pub(crate) trait Values: Any {
    fn drop_row(&mut self, row: usize);
    fn move_row(&mut self, row: usize, to: &mut Column);
    fn write(&self, kind: &Kind, writer: &mut TableWriter) -> Result<(), StateError>;
    /// Appends the saved values, and gives the migration steps that they went through.
    fn read(&mut self, saved: &SavedColumn) -> Result<Vec<String>, StateError>;
}

impl<C: Component> Values for Vec<C> {
    fn drop_row(&mut self, row: usize) {
        self.swap_remove(row);
    }

    fn move_row(&mut self, row: usize, to: &mut Column) {
        to.typed_mut().push(self.swap_remove(row));
    }

    fn write(&self, kind: &Kind, writer: &mut TableWriter) -> Result<(), StateError> {
        writer.column(kind.name, kind.version, self)
    }

    fn read(&mut self, saved: &SavedColumn) -> Result<Vec<String>, StateError> {
        saved.read_into(&C::schema(), self)
    }
}
