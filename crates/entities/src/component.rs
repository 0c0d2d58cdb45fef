use greenroom_media::Name;
use greenroom_state::Schema;
use serde::{Serialize, de::DeserializeOwned};

use crate::storage::{Kind, Table};

/// Data that an entity may have. A game registers each type: `game.component::<Health>()`.
///
/// ```
/// # use greenroom_entities::Component;
/// # use greenroom_state::Schema;
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Coin;
/// impl Component for Coin {}
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Health { hearts: u32 }
///
/// impl Component for Health {
///     fn schema() -> Schema {
///         Schema::new("health", 2).step(1, |data| data.rename("hp", "hearts"))
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(note = "add `impl Component for {Self} {{}}`")]
pub trait Component: Serialize + DeserializeOwned + 'static {
    /// Its name, version and migrations. By default it is version 1, named after its type.
    /// A step gets one entity's value at a time.
    fn schema() -> Schema {
        Schema::new(Name::of::<Self>().as_str(), 1)
    }
}

/// One [`Component`], or a tuple of up to 12, which may hold more tuples. Of two components of one
/// type, the later counts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component, or a tuple of components",
    note = "a serde type becomes a component with `impl Component for TheType {{}}`"
)]
pub trait Components: 'static {
    #[doc(hidden)]
    fn kinds(kinds: &mut Vec<Kind>);

    #[doc(hidden)]
    fn put(self, table: &mut Table, row: usize);
}

impl<C: Component> Components for C {
    fn kinds(kinds: &mut Vec<Kind>) {
        kinds.push(Kind::of::<C>());
    }

    #[inline]
    fn put(self, table: &mut Table, row: usize) {
        let values = table.values_mut::<C>().expect("the table was chosen for these components");
        match values.get_mut(row) {
            Some(old) => *old = self,
            None => values.push(self),
        }
    }
}

impl Components for () {
    fn kinds(_: &mut Vec<Kind>) {}

    fn put(self, _: &mut Table, _: usize) {}
}

/// Calls a macro for each size of tuple, with its types and positions.
macro_rules! for_tuples {
    ($each:ident) => {
        for_tuples!($each [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    ($each:ident [$($done:tt)*]) => {};
    ($each:ident [$($done:tt)*] $type:ident $at:tt $($rest:tt)*) => {
        $each!($($done)* $type $at);
        for_tuples!($each [$($done)* $type $at] $($rest)*);
    };
}
pub(crate) use for_tuples;

macro_rules! components {
    ($($type:ident $at:tt)*) => {
        impl<$($type: Components),*> Components for ($($type,)*) {
            fn kinds(kinds: &mut Vec<Kind>) {
                $($type::kinds(kinds);)*
            }

            #[inline]
            fn put(self, table: &mut Table, row: usize) {
                $(self.$at.put(table, row);)*
            }
        }
    };
}
for_tuples!(components);
