use greenroom_abstractions::{Request, Result};
use greenroom_media::Name;

use crate::{Context, Model};

/// Saves. Each request is answered with a [`SaveReport`](crate::SaveReport) event in the next tick.
///
/// A slot's name is up to 64 letters, digits, spaces, `-` and `_`.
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
}

/// A [`Model`], or a tuple of up to six.
pub trait Models {
    #[doc(hidden)]
    fn names(ctx: &Context) -> Result<Vec<Name>>;
}

impl<M: Model> Models for M {
    fn names(ctx: &Context) -> Result<Vec<Name>> {
        // The model may be the caller, which is lent and cannot be looked up.
        let name = M::schema().name();
        if !ctx.catalog.components.iter().any(|component| component.schema.name() == name) {
            ctx.model::<M>()?;
        }
        Ok(vec![name.into()])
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
