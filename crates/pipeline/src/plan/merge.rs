//! The modules' trees for one pipeline, joined as their job orders say.
//!
//! All anchors are found before anything is inserted, so the order of registration matters only
//! between modules on the same side of one anchor.

use indexmap::IndexMap;

use crate::{
    Element, Link, MAX_DEPTH,
    outline::walk,
    read::{JobOrder, Side},
    report::{ProblemKind, Problems, Word, quote},
};

/// What one module brings to a pipeline.
pub(super) struct Part<'a> {
    pub(super) module: &'a Word,
    pub(super) root: Option<Element>,
    pub(super) order: Option<&'a JobOrder>,
}

pub(super) fn merge(pipeline: &str, parts: &[Part<'_>], problems: &mut Problems) -> Vec<Element> {
    let hosts = find_hosts(pipeline, parts, problems);
    report_cycles(parts, &hosts, problems);

    let mut inserted = IndexMap::<_, Vec<_>>::new();
    for (part, host) in parts.iter().zip(hosts) {
        if let Some((order, host)) = part.order.zip(host) {
            let anchor = (&*parts[host].module.text, &*order.anchor.text, order.side);
            inserted.entry(anchor).or_default().push(part);
        }
    }
    let (mut merger, mut merged) = (Merger { inserted, problems }, Vec::new());
    for part in parts.iter().filter(|part| part.order.is_none()) {
        merger.part(part, 0, &mut merged);
    }
    merged
}

/// For each part, the part that holds its anchor.
fn find_hosts(pipeline: &str, parts: &[Part<'_>], problems: &mut Problems) -> Vec<Option<usize>> {
    let mut holders = IndexMap::<&str, Vec<usize>>::new();
    for (index, part) in parts.iter().enumerate() {
        for (_, element) in walk(part.root.as_slice()) {
            holders.entry(element.name()).or_default().push(index);
        }
    }

    let host = |(index, part): (usize, &Part<'_>)| {
        let anchor = &part.order?.anchor;
        let name = anchor.text.clone();
        let Some(found) = holders.get(&*name) else {
            let kind = ProblemKind::UnknownAnchor { name, pipeline: pipeline.into() };
            let foreign = holders.iter().filter(|(_, holders)| **holders != [index]);
            let known = foreign.map(|(name, _)| *name);
            problems.push_misspelt(anchor.place.problem(kind), &anchor.text, known);
            return None;
        };
        let others: Vec<_> = found.iter().copied().filter(|&other| other != index).collect();
        if others.len() > 1 {
            let modules = quote(others.iter().map(|&other| &*parts[other].module.text), " and ");
            problems.push(anchor.place.problem(ProblemKind::AmbiguousAnchor { name, modules }));
            return None;
        }
        // With no other holder the module anchors on itself, which is the shortest cycle.
        Some(others.first().copied().unwrap_or(index))
    };
    parts.iter().enumerate().map(host).collect()
}

fn report_cycles(parts: &[Part<'_>], hosts: &[Option<usize>], problems: &mut Problems) {
    let mut visited = vec![false; parts.len()];
    for start in 0..parts.len() {
        let (mut trail, mut next) = (Vec::new(), Some(start));
        while let Some(index) = next.filter(|&index| !visited[index]) {
            visited[index] = true;
            trail.push(index);
            next = hosts[index];
        }
        if let Some(first) = trail.iter().position(|&index| Some(index) == next)
            && let Some(order) = parts[trail[first]].order
        {
            let cycle = trail[first..].iter().chain([&trail[first]]);
            let path = quote(cycle.map(|&index| &*parts[index].module.text), " -> ");
            problems.push(order.anchor.place.problem(ProblemKind::OrderCycle { path }));
        }
    }
}

struct Merger<'a, 'p> {
    /// By the anchor's module, the anchor and the side, in the order registered.
    inserted: IndexMap<(&'a str, &'a str, Side), Vec<&'a Part<'a>>>,
    problems: &'p mut Problems,
}

impl<'a> Merger<'a, '_> {
    fn part(&mut self, part: &'a Part<'a>, depth: usize, out: &mut Vec<Element>) {
        let Some(root) = &part.root else { return };
        let groups = walk(part.root.as_slice()).filter(|(_, element)| !element.is_job());
        if depth + groups.map(|(depth, _)| depth + 1).max().unwrap_or(0) > MAX_DEPTH {
            let word = part.order.map_or(part.module, |order| &order.anchor);
            return self.problems.push(word.place.problem(ProblemKind::TooDeep));
        }
        self.element(root, depth, out);
    }

    /// Writes an element, between the modules that are inserted at it.
    fn element(&mut self, element: &'a Element, depth: usize, out: &mut Vec<Element>) {
        self.insert(element, Side::Before, depth, out);
        out.push(match element {
            Element::Job { .. } => element.clone(),
            Element::Group { name, module, link, elements } => Element::Group {
                name: name.clone(),
                module: module.clone(),
                link: *link,
                elements: self.group(*link, elements, depth + 1),
            },
        });
        self.insert(element, Side::After, depth, out);
    }

    fn group(&mut self, link: Link, elements: &'a [Element], depth: usize) -> Vec<Element> {
        let mut out = Vec::new();
        for element in elements {
            let start = out.len();
            self.element(element, depth, &mut out);
            // As siblings in a `merge`, an anchor and what is inserted at it would have no order.
            if link == Link::Merge && out.len() > start + 1 {
                let (module, elements) = (element.module().into(), out.split_off(start));
                out.push(Element::Group {
                    name: String::new(),
                    module,
                    link: Link::Concat,
                    elements,
                });
            }
        }
        out
    }

    fn insert(&mut self, anchor: &'a Element, side: Side, depth: usize, out: &mut Vec<Element>) {
        // A chain of modules that each anchor on the last one's first group must count as nesting.
        let depth = depth + usize::from(!anchor.is_job());
        let parts = self.inserted.swap_remove(&(anchor.module(), anchor.name(), side));
        for part in parts.into_iter().flatten() {
            self.part(part, depth, out);
        }
    }
}
