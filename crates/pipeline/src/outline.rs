use std::fmt;

use serde::Serialize;

/// A merged pipeline as plain data. It displays as a tree of groups, jobs and their modules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// The pipeline's name.
    pub name: String,
    /// What it runs, one after another.
    pub elements: Vec<Element>,
}

/// A job or a group in an [`Outline`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Element {
    /// A job.
    #[non_exhaustive]
    Job {
        /// Its name.
        name: String,
        /// The module whose file lists it.
        module: String,
        /// How long its last call took on the CPU, in microseconds, once it has run.
        micros: Option<f64>,
    },
    /// A group.
    #[non_exhaustive]
    Group {
        /// Its name. It is empty for the `concat` that keeps an anchor in a `merge` group in order
        /// with the modules inserted at it.
        name: String,
        /// The module whose file has it.
        module: String,
        /// How it runs its elements.
        link: Link,
        /// What it runs.
        elements: Vec<Element>,
    },
}

/// How a group runs its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Link {
    /// One after another.
    Concat,
    /// At the same time, where the jobs allow it.
    Merge,
}

impl Outline {
    /// The jobs' names in running order, with a `merge` group's in listed order.
    pub fn jobs(&self) -> impl Iterator<Item = &str> {
        let jobs = walk(&self.elements).filter(|(_, element)| element.is_job());
        jobs.map(|(_, job)| job.name())
    }

    /// Fills in the jobs' times, which come in the order of [`Self::jobs`].
    pub(crate) fn with_times(mut self, mut times: impl Iterator<Item = Option<f64>>) -> Self {
        let mut stack: Vec<_> = self.elements.iter_mut().rev().collect();
        while let Some(element) = stack.pop() {
            match element {
                Element::Job { micros, .. } => *micros = times.next().flatten(),
                Element::Group { elements, .. } => stack.extend(elements.iter_mut().rev()),
            }
        }
        self
    }
}

impl Element {
    /// The job's or the group's name.
    pub fn name(&self) -> &str {
        let (Self::Job { name, .. } | Self::Group { name, .. }) = self;
        name
    }

    /// The module whose file lists it.
    pub fn module(&self) -> &str {
        let (Self::Job { module, .. } | Self::Group { module, .. }) = self;
        module
    }

    pub(crate) fn is_job(&self) -> bool {
        matches!(self, Self::Job { .. })
    }
}

/// Every element with its depth, each group before what it holds.
pub(crate) fn walk(elements: &[Element]) -> impl Iterator<Item = (usize, &Element)> {
    let mut stack: Vec<_> = elements.iter().rev().map(|element| (0, element)).collect();
    std::iter::from_fn(move || {
        let (depth, element) = stack.pop()?;
        if let Element::Group { elements, .. } = element {
            stack.extend(elements.iter().rev().map(|inner| (depth + 1, inner)));
        }
        Some((depth, element))
    })
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        for (depth, element) in walk(&self.elements) {
            write!(f, "\n{:1$}", "", 2 * (depth + 1))?;
            match element {
                Element::Job { name, module, micros } => {
                    write!(f, "{name} [{module}]")?;
                    micros.map_or(Ok(()), |micros| write!(f, " {micros:.1} µs"))?;
                }
                Element::Group { name, link, .. } if name.is_empty() => write!(f, "({link})")?,
                Element::Group { name, module, link, .. } => {
                    write!(f, "{name} ({link}) [{module}]")?
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
