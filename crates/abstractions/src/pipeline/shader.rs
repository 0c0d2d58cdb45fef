use std::{marker::PhantomData, rc::Rc};

use super::{
    FlagError, Flags,
    erased::{Compile, JobParts, own},
};
use crate::Result;

/// The shader of an `allJobData` entry.
#[derive(Clone, Copy, Debug)]
pub struct Shader<'a> {
    /// The name of the job that it defines.
    pub job: &'a str,
    /// What a report should call the file.
    pub path: &'a str,
    /// The file's text, without a byte-order mark.
    pub text: &'a str,
}

/// How a renderer makes full-screen jobs out of the `allJobData` entries that have a `shader`.
#[must_use]
pub struct ShaderJobs<F, S> {
    pub(super) parts: JobParts<Compile<F>>,
    state: PhantomData<S>,
}

impl<F: 'static, S: 'static> ShaderJobs<F, S> {
    /// For each entry, `parse` reads the flags and `compile` makes a program `E`, while the new
    /// plan is prepared. If either fails, the old plan stays. Each frame then calls `run`.
    ///
    /// A check with no frame stops after `parse`. A program is dropped with its plan, so it should
    /// free its device objects in `Drop`.
    pub fn new<P: 'static, E: 'static>(
        parse: impl Fn(&Flags) -> Result<P, FlagError> + 'static,
        compile: impl Fn(&mut F, &mut S, Shader<'_>, P) -> Result<E> + 'static,
        run: impl Fn(&mut F, &mut S, &E) -> Result + 'static,
    ) -> Self {
        let code = Rc::new((compile, run));
        let parts = JobParts::<Compile<F>>::new(String::new(), move |flags| {
            let (flags, code) = (parse(flags)?, code.clone());
            Ok(Box::new(move |frame, state, shader| {
                let program = (code.0)(frame, own(state), shader, flags)?;
                Ok(Box::new(move |frame, state, _| {
                    (code.1)(frame, own(state), &program).map(Into::into)
                }))
            }))
        });
        Self { parts, state: PhantomData }
    }

    /// Gives every shader job a [need](super::Job::needs).
    pub fn needs(mut self, what: &'static str) -> Self {
        self.parts.needs.push(what);
        self
    }
}
