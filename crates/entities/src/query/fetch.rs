//! What a query asks for. Each term has a cursor, which is an iterator over its column of one table.
//! A table without that column leaves the cursor empty, and so gives no rows.

use std::{
    any::{TypeId, type_name},
    slice,
};

use crate::{Component, Entity, component::for_tuples, storage::Column};

/// What a query gives for each entity: `&C`, `&mut C`, [`Entity`], an `Option` of one of these, or a
/// tuple of up to 12.
#[diagnostic::on_unimplemented(
    message = "a query cannot ask for `{Self}`",
    note = "ask for `&C` or `&mut C` of a component, `Entity`, an `Option` or a tuple of these"
)]
pub trait Fetch {
    /// The same, borrowed from the entities.
    type Item<'a>;

    #[doc(hidden)]
    type Cursor<'a>;

    #[doc(hidden)]
    fn visit_types(visit: &mut impl FnMut(TypeId, &'static str));

    /// A cursor over these rows, which has no columns yet.
    #[doc(hidden)]
    fn start(ids: &[Entity]) -> Self::Cursor<'_>;

    /// Takes the column from `row` on, or gives it back for the next term.
    #[doc(hidden)]
    fn take<'a>(
        cursor: &mut Self::Cursor<'a>,
        column: &'a mut Column,
        row: usize,
    ) -> Option<&'a mut Column>;

    #[doc(hidden)]
    fn next<'a>(cursor: &mut Self::Cursor<'a>) -> Option<Self::Item<'a>>;
}

/// A [`Fetch`] with no `&mut` in it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` changes a component, or is not a query",
    note = "`query_mut` and `fetch_mut` can give `&mut`"
)]
pub trait ReadOnly: Fetch {
    #[doc(hidden)]
    fn share<'a>(cursor: &mut Self::Cursor<'a>, column: &'a Column, row: usize);
}

macro_rules! reference {
    ($cursor:ident $iter:ident $($mut:tt)?) => {
        impl<C: Component> Fetch for &$($mut)? C {
            type Item<'a> = &'a $($mut)? C;
            type Cursor<'a> = slice::$cursor<'a, C>;

            #[inline]
            fn visit_types(visit: &mut impl FnMut(TypeId, &'static str)) {
                visit(TypeId::of::<C>(), type_name::<C>());
            }

            #[inline]
            fn start(_: &[Entity]) -> Self::Cursor<'_> {
                Default::default()
            }

            #[inline]
            fn take<'a>(
                cursor: &mut Self::Cursor<'a>,
                column: &'a mut Column,
                row: usize,
            ) -> Option<&'a mut Column> {
                if !column.holds::<C>() {
                    return Some(column);
                }
                *cursor = column.typed_mut()[row..].$iter();
                None
            }

            #[inline]
            fn next<'a>(cursor: &mut Self::Cursor<'a>) -> Option<Self::Item<'a>> {
                cursor.next()
            }
        }
    };
}
reference!(Iter iter);
reference!(IterMut iter_mut mut);

impl<C: Component> ReadOnly for &C {
    #[inline]
    fn share<'a>(cursor: &mut Self::Cursor<'a>, column: &'a Column, row: usize) {
        if column.holds::<C>() {
            *cursor = column.typed()[row..].iter();
        }
    }
}

impl Fetch for Entity {
    type Item<'a> = Self;
    type Cursor<'a> = slice::Iter<'a, Self>;

    #[inline]
    fn visit_types(_: &mut impl FnMut(TypeId, &'static str)) {}

    #[inline]
    fn start(ids: &[Entity]) -> Self::Cursor<'_> {
        ids.iter()
    }

    #[inline]
    fn take<'a>(
        _: &mut Self::Cursor<'a>,
        column: &'a mut Column,
        _: usize,
    ) -> Option<&'a mut Column> {
        Some(column)
    }

    #[inline]
    fn next<'a>(cursor: &mut Self::Cursor<'a>) -> Option<Self::Item<'a>> {
        cursor.next().copied()
    }
}

impl ReadOnly for Entity {
    #[inline]
    fn share<'a>(_: &mut Self::Cursor<'a>, _: &'a Column, _: usize) {}
}

impl<Q: Fetch> Fetch for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    /// The ids say when the table ends.
    type Cursor<'a> = (slice::Iter<'a, Entity>, Q::Cursor<'a>);

    #[inline]
    fn visit_types(visit: &mut impl FnMut(TypeId, &'static str)) {
        Q::visit_types(visit);
    }

    #[inline]
    fn start(ids: &[Entity]) -> Self::Cursor<'_> {
        (ids.iter(), Q::start(ids))
    }

    #[inline]
    fn take<'a>(
        cursor: &mut Self::Cursor<'a>,
        column: &'a mut Column,
        row: usize,
    ) -> Option<&'a mut Column> {
        Q::take(&mut cursor.1, column, row)
    }

    #[inline]
    fn next<'a>((ids, inner): &mut Self::Cursor<'a>) -> Option<Self::Item<'a>> {
        ids.next().map(|_| Q::next(inner))
    }
}

impl<Q: ReadOnly> ReadOnly for Option<Q> {
    #[inline]
    fn share<'a>(cursor: &mut Self::Cursor<'a>, column: &'a Column, row: usize) {
        Q::share(&mut cursor.1, column, row);
    }
}

macro_rules! tuple {
    ($($type:ident $at:tt)*) => {
        impl<$($type: Fetch),*> Fetch for ($($type,)*) {
            type Item<'a> = ($($type::Item<'a>,)*);
            type Cursor<'a> = ($($type::Cursor<'a>,)*);

            #[inline]
            fn visit_types(visit: &mut impl FnMut(TypeId, &'static str)) {
                $($type::visit_types(visit);)*
            }

            #[inline]
            fn start(ids: &[Entity]) -> Self::Cursor<'_> {
                ($($type::start(ids),)*)
            }

            #[inline]
            fn take<'a>(
                cursor: &mut Self::Cursor<'a>,
                column: &'a mut Column,
                row: usize,
            ) -> Option<&'a mut Column> {
                $(let column = $type::take(&mut cursor.$at, column, row)?;)*
                Some(column)
            }

            #[inline]
            fn next<'a>(cursor: &mut Self::Cursor<'a>) -> Option<Self::Item<'a>> {
                Some(($($type::next(&mut cursor.$at)?,)*))
            }
        }

        impl<$($type: ReadOnly),*> ReadOnly for ($($type,)*) {
            #[inline]
            fn share<'a>(cursor: &mut Self::Cursor<'a>, column: &'a Column, row: usize) {
                $($type::share(&mut cursor.$at, column, row);)*
            }
        }
    };
}
for_tuples!(tuple);
