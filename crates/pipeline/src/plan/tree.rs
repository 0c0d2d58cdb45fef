//! One module's groups, which name one another, as a tree.

use indexmap::IndexMap;

use crate::{
    Element, MAX_DEPTH,
    read::{GroupData, Kind, PipelineData},
    report::{ProblemKind, Problems, Word, quote},
};

/// The tree under `first_group`, and the jobs in it.
pub(super) fn build<'a>(
    module: &'a str,
    pipeline: &'a PipelineData,
    problems: &mut Problems,
) -> (Option<Element>, Vec<&'a Word>) {
    let mut builder = Builder {
        module,
        groups: pipeline.groups.iter().map(|group| (&*group.name.text, group)).collect(),
        open: Vec::new(),
        seen_groups: IndexMap::new(),
        seen_jobs: IndexMap::new(),
        in_use: true,
        too_deep: false,
        problems,
    };
    let root = pipeline.first_group.as_ref().and_then(|first| builder.group(first));

    // Taking a group off a list is how a designer switches it off, so what is left over is only a
    // warning. It is still checked, as it will be switched on again.
    builder.in_use = false;
    for group in &pipeline.groups {
        if builder.too_deep || builder.seen_groups.contains_key(&*group.name.text) {
            continue;
        }
        if root.is_some() {
            let advice = "list it in another group, or remove it";
            let kind = ProblemKind::Unused { what: "group", name: group.name.text.clone(), advice };
            builder.problems.push(group.name.place.problem(kind).warning_if(true));
        }
        builder.group(&group.name);
    }
    (root, builder.seen_jobs.into_values().collect())
}

struct Builder<'a, 'p> {
    module: &'a str,
    groups: IndexMap<&'a str, &'a GroupData>,
    /// The groups from the root down to the one being read.
    open: Vec<&'a str>,
    seen_groups: IndexMap<&'a str, &'a Word>,
    seen_jobs: IndexMap<&'a str, &'a Word>,
    in_use: bool,
    too_deep: bool,
    problems: &'p mut Problems,
}

impl<'a> Builder<'a, '_> {
    fn group(&mut self, name: &'a Word) -> Option<Element> {
        let group = self.enter(name)?;
        let mut elements = Vec::new();
        for (kind, name) in &group.elements {
            elements.extend(match kind {
                Kind::Job => self.job(name),
                Kind::Group => self.group(name),
            });
        }
        self.open.pop();
        let (name, module) = (name.text.clone(), self.module.into());
        Some(Element::Group { name, module, link: group.link, elements })
    }

    fn enter(&mut self, name: &'a Word) -> Option<&'a GroupData> {
        let Some(&group) = self.groups.get(&*name.text) else {
            let known = self.groups.keys().copied();
            self.problems.unknown("group", &name.text, Some(&name.place), known);
            return None;
        };
        if let Some(first) = self.seen_groups.get(&*name.text) {
            if let Some(start) = self.open.iter().position(|open| *open == name.text) {
                let path = quote(self.open[start..].iter().copied().chain([&*name.text]), " -> ");
                self.problems.push(name.place.problem(ProblemKind::GroupCycle { path }));
            } else if self.in_use {
                self.problems.duplicate("use of the group", first, name);
            }
            return None;
        }
        if self.open.len() == MAX_DEPTH {
            self.too_deep = true;
            self.problems.push(name.place.problem(ProblemKind::TooDeep));
            return None;
        }
        self.seen_groups.insert(&name.text, name);
        self.open.push(&name.text);
        Some(group)
    }

    fn job(&mut self, name: &'a Word) -> Option<Element> {
        if !self.in_use {
            return None;
        }
        if let Some(first) = self.seen_jobs.get(&*name.text) {
            self.problems.duplicate("job", first, name);
            return None;
        }
        self.seen_jobs.insert(&name.text, name);
        Some(Element::Job { name: name.text.clone(), module: self.module.into(), micros: None })
    }
}
