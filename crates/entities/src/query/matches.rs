use std::{any::TypeId, slice};

use smallvec::SmallVec;

use super::{Fetch, ReadOnly};
use crate::{Component, storage::Table};

impl Table {
    #[inline]
    pub(crate) fn cursor<Q: ReadOnly>(&self, row: usize) -> Q::Cursor<'_> {
        let mut cursor = Q::start(&self.ids[row..]);
        self.columns.iter().for_each(|column| Q::share(&mut cursor, column, row));
        cursor
    }

    #[inline]
    pub(crate) fn cursor_mut<Q: Fetch>(&mut self, row: usize) -> Q::Cursor<'_> {
        let mut cursor = Q::start(&self.ids[row..]);
        self.columns.iter_mut().for_each(|column| _ = Q::take(&mut cursor, column, row));
        cursor
    }
}

/// The components that a table must have, or must lack.
#[derive(Default)]
struct Filter(SmallVec<[(TypeId, bool); 4]>);

impl Filter {
    fn passes(&self, table: &Table) -> bool {
        !table.ids.is_empty() && self.0.iter().all(|&(id, wanted)| table.has(id) == wanted)
    }
}

macro_rules! matches_type {
    ($(#[$doc:meta])* $name:ident<$bound:ident> $tables:ident $cursor:ident) => {
        $(#[$doc])*
        #[must_use = "a query does nothing until it is iterated"]
        pub struct $name<'a, Q: $bound> {
            tables: slice::$tables<'a, Table>,
            filter: Filter,
            cursor: Q::Cursor<'a>,
        }

        impl<'a, Q: $bound> $name<'a, Q> {
            #[inline]
            pub(crate) fn new(tables: slice::$tables<'a, Table>) -> Self {
                Self { tables, filter: Filter::default(), cursor: Q::start(&[]) }
            }

            /// Keeps the entities that have a `C`. Call it before iterating.
            pub fn with<C: Component>(mut self) -> Self {
                self.filter.0.push((TypeId::of::<C>(), true));
                self
            }

            /// Keeps the entities that have no `C`. Call it before iterating.
            pub fn without<C: Component>(mut self) -> Self {
                self.filter.0.push((TypeId::of::<C>(), false));
                self
            }
        }

        impl<'a, Q: $bound> Iterator for $name<'a, Q> {
            type Item = Q::Item<'a>;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                loop {
                    if let Some(item) = Q::next(&mut self.cursor) {
                        return Some(item);
                    }
                    std::hint::cold_path();
                    self.cursor = self.tables.find(|it| self.filter.passes(it))?.$cursor::<Q>(0);
                }
            }
        }
    };
}

matches_type! {
    /// The iterator of [`Entities::query`](crate::Entities::query).
    Matches<ReadOnly> Iter cursor
}

matches_type! {
    /// The iterator of [`Entities::query_mut`](crate::Entities::query_mut).
    MatchesMut<Fetch> IterMut cursor_mut
}
