//! How an asset gets from the host, which stays loaded, to a game whose code may have been rebuilt.

use std::{cell::RefCell, ops::Deref, sync::Arc};

use greenroom_media::Name;
use greenroom_state::{Schema, Snapshot, StateError};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, de::DeserializeOwned, ser};

use crate::{Asset, AssetData, AssetRef, HandleError};

/// How a game gets an [`Asset`] of the type `T`.
///
/// After a hot reload the host has the old `T` and the game has the new one. Their `TypeId`s are
/// equal whatever their layouts, so only the engine's own types are ever lent across that line.
pub struct Transfer<T>(Mode<T>);

enum Mode<T> {
    HostOnly,
    Lent,
    Copied {
        write: fn(&T, &mut Snapshot) -> Result<(), StateError>,
        read: fn(&Snapshot) -> Result<Option<T>, StateError>,
    },
}

impl<T: Asset> Transfer<T> {
    /// The asset is for loaders and jobs, and a game that asks for it gets an error.
    pub const HOST_ONLY: Self = Self(Mode::HostOnly);

    /// For the types whose layout the [fingerprint](crate::library::fingerprint) vouches for.
    pub(crate) const LENT: Self = Self(Mode::Lent);

    /// Whether the game uses the host's own value, and so needs no copy.
    pub const fn is_lent(&self) -> bool {
        matches!(self.0, Mode::Lent)
    }

    /// The asset `name` as the game's side may use it.
    pub fn receive(&self, name: Name, data: &AssetData) -> Result<Arc<T>, HandleError> {
        let wrong_kind = || HandleError::WrongKind { name, expected: T::KIND, found: data.kind() };
        match (&self.0, &data.encoded) {
            (Mode::Lent, _) => data.get().cloned().ok_or_else(wrong_kind),
            _ if data.kind() != T::KIND => Err(wrong_kind()),
            (Mode::Copied { read, .. }, Some(encoded)) => {
                let unfit = |problem| HandleError::Unfit { name, kind: T::KIND, problem };
                match encoded.decode(*read) {
                    Ok(value) => value.map(Arc::new).ok_or_else(wrong_kind),
                    Err(StateError::NeedsMigration { problem, .. }) => Err(unfit(problem)),
                    Err(error) => Err(unfit(error.to_string())),
                }
            }
            _ => Err(HandleError::HostOnly { name, kind: T::KIND }),
        }
    }

    pub(super) fn encode(&self, asset: &T) -> Option<Encoded> {
        let Mode::Copied { write, .. } = self.0 else { return None };
        let (mut snapshot, scope) = (Snapshot::default(), Scope::enter(Vec::new()));
        let snapshot = write(asset, &mut snapshot).map(|()| snapshot);
        Some(Encoded { snapshot, shared: scope.take() })
    }
}

impl<T: Asset + Serialize + DeserializeOwned> Transfer<T> {
    /// The host writes it as self-describing bytes, and the game reads those as its own `T`. A `T`
    /// that no longer fits them is refused. Its [`Shared`] fields are not copied.
    pub const SERDE: Self = Self(Mode::Copied {
        write: |asset, snapshot| snapshot.write(T::KIND, &Schema::new(T::KIND, 1), asset),
        read: |snapshot| {
            Ok(snapshot.read_verified(T::KIND, &Schema::new(T::KIND, 1))?.map(|it| it.value))
        },
    });
}

/// An asset as bytes, in which each [`Shared`] field is an index into `shared`.
pub(super) struct Encoded {
    snapshot: Result<Snapshot, StateError>,
    shared: Vec<AssetData>,
}

impl Encoded {
    pub(super) fn bytes(&self) -> usize {
        self.snapshot.as_ref().map_or(0, |snapshot| snapshot.as_bytes().len())
    }

    fn decode<T>(&self, read: fn(&Snapshot) -> Result<T, StateError>) -> Result<T, StateError> {
        let _scope = Scope::enter(self.shared.clone());
        read(self.snapshot.as_ref().map_err(Clone::clone)?)
    }
}

/// An asset within another, such as the image of a card. It dereferences to its `Arc`.
///
/// An image, or any other of the engine's assets, reaches the game without a copy. It is not
/// state: a model or a scene holds a [`Handle`](crate::Handle).
#[derive(Debug)]
pub struct Shared<T>(pub Arc<T>);

const OUTSIDE: &str = "a `Shared` can only be a part of an asset: state holds a `Handle`";

impl<T: Asset> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let data = AssetData::from_arc(self.0.clone());
        let index = TABLE.with_borrow_mut(|table| {
            let table = table.as_mut()?;
            table.push(data);
            Some(table.len() - 1)
        });
        index.ok_or_else(|| ser::Error::custom(OUTSIDE))?.serialize(serializer)
    }
}

impl<'de, T: Asset> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = usize::deserialize(deserializer)?;
        let data = TABLE.with_borrow(|table| table.as_ref()?.get(index).cloned());
        let data = data.ok_or_else(|| de::Error::custom(OUTSIDE))?;
        T::TRANSFER.receive(Name::new("Shared"), &data).map(Self).map_err(de::Error::custom)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Shared<T> {
    type Target = Arc<T>;

    fn deref(&self) -> &Arc<T> {
        &self.0
    }
}

impl<'a, T> From<&'a Shared<T>> for AssetRef<'a, T> {
    fn from(shared: &'a Shared<T>) -> Self {
        Self::Shared(shared)
    }
}

thread_local! {
    /// The shared parts of the asset that is being written or read. serde passes no context down.
    static TABLE: RefCell<Option<Vec<AssetData>>> = const { RefCell::new(None) };
}

/// Sets the table until it is dropped, and holds that of the asset around this one meanwhile.
struct Scope(Option<Vec<AssetData>>);

impl Scope {
    fn enter(table: Vec<AssetData>) -> Self {
        Self(TABLE.replace(Some(table)))
    }

    fn take(self) -> Vec<AssetData> {
        TABLE.take().unwrap_or_default()
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        TABLE.set(self.0.take());
    }
}
