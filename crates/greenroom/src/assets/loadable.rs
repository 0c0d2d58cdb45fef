//! What a handle can name.

use std::{
    any::{Any, TypeId, type_name},
    marker::PhantomData,
    sync::Arc,
};

use greenroom_abstractions::{Asset, AssetData, Bytes, Handle, HandleError, Result};
use greenroom_media::{Atlas, Name};
use miette::{NamedSource, SourceOffset};
use serde::de::DeserializeOwned;

use super::Assets;
use crate::GameError;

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
    /// What the file loads as, such as a [`TileMap`](crate::media::TileMap).
    type Source: Asset;

    /// Makes the value. An error fails the scene switch or the start-up that asked for it.
    fn from_asset(name: Name, source: &Arc<Self::Source>) -> Result<Self>;

    /// Checks the value against other assets that it names. `changed` is its own name when it loads,
    /// and then the name of each asset that is edited. An error refuses that edit.
    fn check_with(&self, _changed: Name, _assets: &Assets) -> Result {
        Ok(())
    }
}

/// What a [`Handle`] can name: any [`Asset`], the engine's or your own, [`Json`] or [`Derived`].
pub trait Loadable: Sized + 'static {
    /// What [`Context::asset`](crate::Context::asset) lends.
    type Value;

    #[doc(hidden)]
    fn get(handle: Handle<Self>, assets: &Assets) -> Result<&Self::Value>;

    /// Runs when the asset has arrived, before its owner starts.
    #[doc(hidden)]
    fn prepare(handle: Handle<Self>, assets: &mut Assets) -> Result {
        Self::get(handle, assets).map(drop)
    }
}

impl<T: Asset> Loadable for T {
    type Value = Arc<T>;

    fn get(handle: Handle<T>, assets: &Assets) -> Result<&Arc<T>> {
        if T::TRANSFER.is_lent() {
            return Ok(handle.get(&assets.loaded)?);
        }
        let name = handle.name();
        let version = assets.current(name)?;
        let copy =
            version.copy(name, |name, data| Ok(Box::new(T::TRANSFER.receive(name, data)?)))?;
        let found = version.data.kind();
        Ok(copy.downcast_ref().ok_or(HandleError::WrongKind { name, expected: T::KIND, found })?)
    }

    fn prepare(handle: Handle<T>, assets: &mut Assets) -> Result {
        Self::get(handle, assets)?;
        // An image is an atlas only while it is animated, so an edit that makes it still is refused.
        if TypeId::of::<T>() == TypeId::of::<Atlas>() {
            assets.derive(handle.name(), TypeId::of::<T>(), |name, data| {
                Atlas::TRANSFER.receive(name, data)?;
                Ok(Box::new(()))
            })?;
        }
        Ok(())
    }
}

macro_rules! made_on_the_game_side {
    ($kind:ident<T: $bound:path>, $make:ident $(, $check:ident)?) => {
        impl<T: $bound + 'static> Loadable for $kind<T> {
            type Value = T;

            fn get(handle: Handle<Self>, assets: &Assets) -> Result<&T> {
                Ok(assets.derived(handle.name(), TypeId::of::<Self>())?)
            }

            fn prepare(handle: Handle<Self>, assets: &mut Assets) -> Result {
                assets.derive(handle.name(), TypeId::of::<Self>(), $make::<T>)?;
                $(assets.add_check(handle.name(), TypeId::of::<Self>(), $check::<T>)?;)?
                Ok(())
            }
        }
    };
}
made_on_the_game_side!(Json<T: DeserializeOwned>, parse);
made_on_the_game_side!(Derived<T: FromAsset>, derive, check);

fn check<T: FromAsset>(name: Name, changed: Name, assets: &Assets) -> Result {
    assets.get(Handle::<Derived<T>>::named(name))?.check_with(changed, assets)
}

fn derive<T: FromAsset>(name: Name, data: &AssetData) -> Result<Box<dyn Any>> {
    Ok(Box::new(T::from_asset(name, &T::Source::TRANSFER.receive(name, data)?)?))
}

fn parse<T: DeserializeOwned + 'static>(name: Name, data: &AssetData) -> Result<Box<dyn Any>> {
    let Bytes(bytes) = &*Bytes::TRANSFER.receive(name, data)?;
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
