use crate::{StateError, StepError, Value};

/// Changes saved data from one version into the next.
pub type Step = fn(&mut Value) -> Result<(), StepError>;

/// The name and version of a type's saved state, and the steps that lead up to that version.
///
/// ```
/// # use greenroom_state::Schema;
/// let schema = Schema::new("player", 3)
///     .step(1, |data| data.rename("hp", "health"))
///     .step(2, |data| data.convert("health", |hearts: u8| f32::from(hearts) * 25.0));
/// ```
#[derive(Clone, Debug)]
pub struct Schema {
    name: &'static str,
    version: u32,
    steps: Vec<(u32, Step)>,
}

/// Data at the current version, and how it got there.
#[derive(Clone, Debug, PartialEq)]
pub struct Restored<T> {
    /// The data.
    pub value: T,
    /// The steps that ran, such as `["1->2", "2->3"]`.
    pub applied: Vec<String>,
}

impl Schema {
    /// A schema with no steps.
    pub const fn new(name: &'static str, version: u32) -> Self {
        Self { name, version, steps: Vec::new() }
    }

    /// Adds the step from version `from` to the next.
    #[must_use]
    pub fn step(mut self, from: u32, step: Step) -> Self {
        self.steps.push((from, step));
        self
    }

    /// The name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The current version.
    pub const fn version(&self) -> u32 {
        self.version
    }

    /// Finds the mistakes that are wrong for any data: a duplicate step, or one that could never
    /// run. A missing step is only an error for data that needs it.
    pub fn validate(&self) -> Result<(), StateError> {
        let Self { name, version, .. } = *self;
        for (index, &(from, _)) in self.steps.iter().enumerate() {
            if from >= version {
                return Err(StateError::StepPastVersion { name, from, version });
            }
            if self.steps[..index].iter().any(|&(earlier, _)| earlier == from) {
                return Err(StateError::DuplicateStep { name, from });
            }
        }
        Ok(())
    }

    /// Brings data that was saved at version `saved` up to the current one.
    pub fn upgrade(&self, saved: u32, mut value: Value) -> Result<Restored<Value>, StateError> {
        let mut applied = Vec::new();
        for (from, step) in self.steps_from(saved)? {
            let failed = |source| StateError::StepFailed { name: self.name, from, source };
            step(&mut value).map_err(failed)?;
            applied.push(format!("{from}->{}", from + 1));
        }
        Ok(Restored { value, applied })
    }

    /// The whole way up, so that no step runs unless all of them can.
    fn steps_from(&self, saved: u32) -> Result<Vec<(u32, Step)>, StateError> {
        self.validate()?;
        let Self { name, version, .. } = *self;
        if saved > version {
            return Err(StateError::Downgrade { name, saved, version });
        }
        let find = |from| {
            let step = self.steps.iter().find(|step| step.0 == from).copied();
            step.ok_or(StateError::MissingStep { name, saved, version, from })
        };
        (saved..version).map(find).collect()
    }
}
