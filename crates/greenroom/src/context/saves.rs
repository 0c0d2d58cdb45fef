use std::any::TypeId;

use greenroom_abstractions::{Request, Result};
use greenroom_media::Name;

use crate::{Context, Model};

/// Saves. Each request is answered with a [`SaveReport`](crate::SaveReport) event in the next tick.
///
/// A slot's name is up to 64 letters of any script, digits, spaces, `-` and `_`, in either case.
impl Context {
    /// Saves the whole game, as it is at the end of this tick.
    pub fn save(&mut self, slot: impl Into<String>) {
        self.outbox.requests.push(Request::Save { slot: slot.into(), models: None });
    }

    /// Saves one model, or a tuple of them: `ctx.save_models::<(Progress, Options)>("profile")`.
    pub fn save_models<M: Models>(&mut self, slot: impl Into<String>) -> Result {
        let models = Some(M::names(self)?);
        self.outbox.requests.push(Request::Save { slot: slot.into(), models });
        Ok(())
    }

    /// Brings back what a slot holds, whole or not at all, before the next tick.
    pub fn load(&mut self, slot: impl Into<String>) {
        self.outbox.requests.push(Request::Load(slot.into()));
    }

    /// Empties a slot for good, whether or not this build can load it.
    pub fn delete_save(&mut self, slot: impl Into<String>) {
        self.outbox.requests.push(Request::DeleteSave(slot.into()));
    }

    /// Asks for the list of saves. The answer is a [`SaveList`](crate::SaveList) event.
    ///
    /// ```
    /// # use greenroom::{SaveInfo, SaveList, prelude::*};
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct LoadMenu(Vec<SaveInfo>);
    ///
    /// impl Scene for LoadMenu {
    ///     fn setup(&self, setup: &mut Setup<Self>) -> Result {
    ///         setup.on(|menu, _, list: &SaveList| Ok(menu.0 = list.slots.clone()));
    ///         Ok(())
    ///     }
    ///
    ///     fn enter(&mut self, ctx: &mut Context) -> Result {
    ///         Ok(ctx.list_saves())
    ///     }
    /// }
    /// ```
    pub fn list_saves(&mut self) {
        self.outbox.requests.push(Request::ListSaves);
    }
}

/// A [`Model`], or a tuple of up to six.
pub trait Models {
    #[doc(hidden)]
    fn names(ctx: &Context) -> Result<Vec<Name>>;
}

impl<M: Model> Models for M {
    fn names(ctx: &Context) -> Result<Vec<Name>> {
        // The model may be the caller, which is lent and cannot be looked up.
        if !ctx.catalog.components.iter().any(|component| component.type_id == TypeId::of::<M>()) {
            ctx.model::<M>()?;
        }
        Ok(vec![M::schema().name().into()])
    }
}

macro_rules! tuples {
    ($(($($model:ident),*))*) => {$(
        impl<$($model: Model),*> Models for ($($model,)*) {
            fn names(ctx: &Context) -> Result<Vec<Name>> {
                Ok([$($model::names(ctx)?),*].concat())
            }
        }
    )*};
}
tuples!((A, B)(A, B, C)(A, B, C, D)(A, B, C, D, E)(A, B, C, D, E, F));
