use greenroom_abstractions::{Refusal, RenderError};

/// The [`Refusal`]s of one frame, as a renderer gathers them.
#[derive(Debug, Default)]
pub struct Refusals(Vec<Refusal>);

impl Refusals {
    /// Notes a refusal and gives `None`, so that drawing goes on. Any other error, such as a lost
    /// device, is passed on.
    pub fn tolerate<T>(
        &mut self,
        outcome: Result<T, impl Into<Refusal>>,
    ) -> Result<Option<T>, RenderError> {
        match outcome.map_err(Into::into) {
            Ok(value) => Ok(Some(value)),
            Err(Refusal { error, .. }) if !error.is_refusal() => Err(error),
            Err(refusal) => {
                self.note(refusal);
                Ok(None)
            }
        }
    }

    /// Notes a refusal, unless there is one of that part already.
    pub fn note(&mut self, refusal: Refusal) {
        if !self.0.iter().any(|known| known.part.is_same(&refusal.part)) {
            self.0.push(refusal);
        }
    }

    /// Takes the refusals that were noted since the last call, in order.
    pub fn take(&mut self) -> Vec<Refusal> {
        std::mem::take(&mut self.0)
    }
}
