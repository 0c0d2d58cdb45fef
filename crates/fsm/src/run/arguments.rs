use greenroom_media::Name;

use super::UpdateError;
use crate::{Parameter, graph::Graph, parameter::MAX_PARAMETERS, suggest::suggest};

/// A copy of an instance's parameters, for an update to change before it is known to succeed.
pub(crate) struct Arguments<'m> {
    machine: Name,
    declared: &'m [(Name, Parameter)],
    values: [Parameter; MAX_PARAMETERS],
    mistake: Option<Box<UpdateError>>,
}

impl<'m> Arguments<'m> {
    /// A stored value is dropped if its parameter is gone, or has changed kind.
    #[inline]
    pub(crate) fn new<C: ?Sized>(graph: &'m Graph<C>, stored: &[(Name, Parameter)]) -> Self {
        let mut values = [Parameter::Number(0.0); MAX_PARAMETERS];
        for (index, &(name, initial)) in graph.parameters.iter().enumerate() {
            let is_same = |it: &&(Name, Parameter)| it.0 == name;
            let found = stored.get(index).filter(is_same).or_else(|| stored.iter().find(is_same));
            values[index] =
                found.map(|it| it.1).filter(|it| it.is_like(initial)).unwrap_or(initial);
        }
        Self { machine: graph.name, declared: &graph.parameters, values, mistake: None }
    }

    /// The name is checked even if `now` is false. The first mistake is kept for [`Self::check`].
    #[inline]
    pub(crate) fn set_if(&mut self, parameter: Name, value: Parameter, now: bool) {
        match self.declared.iter().position(|&(name, _)| name == parameter) {
            Some(index) if self.declared[index].1.is_like(value) => {
                if now {
                    self.values[index] = value;
                }
            }
            found => self.refuse(parameter, value, found),
        }
    }

    #[cold]
    fn refuse(&mut self, parameter: Name, value: Parameter, found: Option<usize>) {
        let (machine, declared) = (self.machine, self.declared);
        let mistake = || match found {
            Some(index) => {
                let (kind, used_as) = (declared[index].1.kind(), value.kind());
                UpdateError::WrongType { machine, parameter, kind, used_as }
            }
            None => {
                let hint = suggest(&parameter, declared.iter().map(|(name, _)| name.as_str()));
                UpdateError::UnknownParameter { machine, parameter, hint }
            }
        };
        self.mistake.get_or_insert_with(|| mistake().into());
    }

    #[inline]
    pub(crate) fn check(&mut self) -> Result<(), UpdateError> {
        self.mistake.take().map_or(Ok(()), |mistake| Err(*mistake))
    }

    /// In the order of the machine's parameters.
    #[inline]
    pub(crate) fn values(&mut self) -> &mut [Parameter] {
        &mut self.values[..self.declared.len()]
    }

    #[inline]
    pub(crate) fn store(&self, stored: &mut Vec<(Name, Parameter)>) {
        stored.clear();
        stored.extend(self.declared.iter().map(|it| it.0).zip(self.values.iter().copied()));
    }
}
