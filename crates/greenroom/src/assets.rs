use std::{
    any::{Any, TypeId, type_name},
    collections::HashMap,
    marker::PhantomData,
    sync::Arc,
    task::Poll,
};

use greenroom_abstractions::{
    Asset, AssetData, AssetLookup, AssetUpdate, Bytes, Handle, HandleError, Owner, Result,
    SharedError,
};
use greenroom_media::{Atlas, Font, Image, Model3d, Name, Sound, TileMap};
use indexmap::IndexMap;
use miette::{NamedSource, SourceOffset};
use serde::de::DeserializeOwned;

use crate::{Context, GameError};

/// A JSON file that is read as the game's own type `T`: `Handle<Json<Rules>>`. It may have
/// comments and trailing commas.
///
/// It is parsed on the game side, so it follows the type through a reload. An edit that does not
/// fit the type leaves the last good value in place.
pub struct Json<T>(PhantomData<T>);

/// The game's own type `T`, made from an asset: `Handle<Derived<Room>>`.
///
/// Like [`Json`], it is made again when its file or the game's code changes, and an edit that it
/// refuses leaves the last good value in place.
pub struct Derived<T>(PhantomData<T>);

/// How a [`Derived`] value is made.
///
/// ```
/// # use std::sync::Arc;
/// # use greenroom::prelude::*;
/// struct Walls(Vec<bool>);
///
/// impl FromAsset for Walls {
///     type Source = Image;
///
///     fn from_asset(name: Name, image: &Arc<Image>) -> Result<Self> {
///         ensure!(image.size() == uvec2(16, 16), "`{name}` must be 16x16 pixels");
///         Ok(Self(image.pixels().iter().map(|pixel| pixel[3] > 0).collect()))
///     }
/// }
///
/// const WALLS: Handle<Derived<Walls>> = Handle::new("walls.png");
/// ```
pub trait FromAsset: Sized + 'static {
    /// What the file loads as, such as a [`TileMap`].
    type Source: Asset + Loadable;

    /// Makes the value. An error fails the scene switch or the start-up that asked for it.
    fn from_asset(name: Name, source: &Arc<Self::Source>) -> Result<Self>;
}

/// What a [`Handle`] can name: the engine's plain data, [`Json`] or [`Derived`].
///
/// No other type may cross from the host, because a game's own type can change under its feet in
/// a reload.
pub trait Loadable: Sized + sealed::Sealed + 'static {
    /// What [`Context::asset`] lends.
    type Value;

    #[doc(hidden)]
    fn get(handle: Handle<Self>, ctx: &Context) -> Result<&Self::Value>;

    /// Runs when the asset has arrived, before its owner starts.
    #[doc(hidden)]
    fn prepare(handle: Handle<Self>, ctx: &mut Context) -> Result {
        Self::get(handle, ctx).map(drop)
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! shared_with_the_host {
    ($($kind:ty),*) => {$(
        impl sealed::Sealed for $kind {}
        impl Loadable for $kind {
            type Value = Arc<Self>;

            fn get(handle: Handle<Self>, ctx: &Context) -> Result<&Arc<Self>> {
                Ok(handle.get(&ctx.assets)?)
            }
        }
    )*};
}
shared_with_the_host!(Atlas, Bytes, Font, Image, Model3d, Sound, TileMap);

macro_rules! made_on_the_game_side {
    ($kind:ident<T: $bound:path>, $make:ident) => {
        impl<T> sealed::Sealed for $kind<T> {}
        impl<T: $bound + 'static> Loadable for $kind<T> {
            type Value = T;

            fn get(handle: Handle<Self>, ctx: &Context) -> Result<&T> {
                let parsed = ctx.assets.parsed.get(&(handle.name(), TypeId::of::<Self>()));
                let value = parsed.and_then(|parsed| parsed.value.downcast_ref());
                Ok(value.ok_or(HandleError::NotLoaded(handle.name()))?)
            }

            fn prepare(handle: Handle<Self>, ctx: &mut Context) -> Result {
                if Self::get(handle, ctx).is_err() {
                    let value = $make::<T>(handle.name(), &ctx.assets.loaded)?;
                    let key = (handle.name(), TypeId::of::<Self>());
                    ctx.assets.parsed.insert(key, Parsed { value, parse: $make::<T> });
                }
                Ok(())
            }
        }
    };
}
made_on_the_game_side!(Json<T: DeserializeOwned>, parse);
made_on_the_game_side!(Derived<T: FromAsset>, derive);

fn derive<T: FromAsset>(name: Name, loaded: &Loaded) -> Result<Box<dyn Any>> {
    Ok(Box::new(T::from_asset(name, Handle::named(name).get(loaded)?)?))
}

fn parse<T: DeserializeOwned + 'static>(name: Name, loaded: &Loaded) -> Result<Box<dyn Any>> {
    let Bytes(bytes) = Handle::<Bytes>::named(name).get(loaded)?.as_ref();
    let value = serde_json::from_slice::<T>(bytes).map_err(|error| {
        let text = String::from_utf8_lossy(bytes).into_owned();
        // serde_json counts a column in bytes, and an editor in characters.
        let (line, byte) = (error.line(), error.column());
        let row = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let column = row[..row.ceil_char_boundary(byte)].chars().count();
        let at = |column| format!(" at line {line} column {column}");
        let place = SourceOffset::from_location(&text, line, column).into();
        GameError::Json {
            expected: type_name::<T>(),
            cause: error.to_string().replace(&at(byte), &at(column)),
            text: NamedSource::new(name.as_str(), text),
            place,
        }
    })?;
    Ok(Box::new(value))
}

/// The game side's view of the asset cache.
#[derive(Default)]
pub(crate) struct Assets {
    loaded: Loaded,
    parsed: IndexMap<(Name, TypeId), Parsed>,
    /// The sessions that are not ready, and why not if they never will be.
    awaited: HashMap<Owner, Option<SharedError>>,
}

#[derive(Default)]
struct Loaded(HashMap<Name, AssetData>);

struct Parsed {
    value: Box<dyn Any>,
    parse: fn(Name, &Loaded) -> Result<Box<dyn Any>>,
}

impl Assets {
    pub(crate) fn wait_for(&mut self, owner: Owner) {
        self.awaited.insert(owner, None);
    }

    pub(crate) fn forget(&mut self, owner: Owner) {
        self.awaited.remove(&owner);
    }

    pub(crate) fn poll(&self, owner: Owner) -> Result<Poll<()>> {
        match self.awaited.get(&owner) {
            None => Ok(Poll::Ready(())),
            Some(None) => Ok(Poll::Pending),
            Some(Some(error)) => Err(error.clone().into()),
        }
    }

    /// Takes in an update. When it is a new version of an asset, says how that went.
    pub(crate) fn hear(&mut self, update: &AssetUpdate) -> Option<(Name, Result<(), SharedError>)> {
        match *update {
            AssetUpdate::Loaded(name, ref data) => {
                let old = self.loaded.0.insert(name, data.clone());
                return old
                    .filter(|old| !old.is_same(data))
                    .map(|_| (name, self.parse_again(name)));
            }
            AssetUpdate::Released(name) => {
                self.loaded.0.remove(&name);
                self.parsed.retain(|&(other, _), _| other != name);
            }
            AssetUpdate::Ready(owner) => self.forget(owner),
            AssetUpdate::Failed(owner, ref error) => {
                self.awaited.entry(owner).and_modify(|cause| *cause = Some(error.clone()));
            }
            _ => {}
        }
        None
    }

    fn parse_again(&mut self, name: Name) -> Result<(), SharedError> {
        let mut outcome = Ok(());
        for (_, parsed) in self.parsed.iter_mut().filter(|((other, _), _)| *other == name) {
            match (parsed.parse)(name, &self.loaded) {
                Ok(value) => parsed.value = value,
                Err(error) => outcome = Err(SharedError::new(error)),
            }
        }
        outcome
    }
}

impl AssetLookup for Loaded {
    fn lookup(&self, name: Name) -> Option<&AssetData> {
        self.0.get(&name)
    }
}

impl AssetLookup for Assets {
    fn lookup(&self, name: Name) -> Option<&AssetData> {
        self.loaded.lookup(name)
    }
}
