use greenroom_pipeline::{Element, Link};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use crate::support::*;

#[test]
fn the_order_holds_whichever_module_is_registered_first() {
    let files = [
        File::new("R", "r"),
        File::new("B", "b1 b2").order("after", "r"),
        File::new("C", "c").order("before", "b1"),
    ];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        assert_eq!(render(&mut start(order.map(|index| files[index].module()))), "r c b1 b2");
    }
}

#[test]
fn an_anchor_in_a_merge_group_is_chained_to_what_is_inserted() {
    let host = File::empty("host").group("both", "merge", "a b");
    let pipelines = start([host.module(), File::new("late", "x").order("after", "a").module()]);
    let tree = "\
render
  both (merge) [host]
    (concat)
      a [host]
      late_all (concat) [late]
        x [late]
    b [host]";
    assert_eq!(pipelines.show()[0].to_string(), tree);
}

#[test]
fn a_module_anchors_on_another_though_it_has_the_same_name_itself() {
    let second = File::new("second", "draw more").order("before", "draw");
    let mut pipelines = start([File::new("first", "begin draw").module(), second.module()]);
    assert_eq!(render(&mut pipelines), "begin draw more draw");
}

#[derive(Clone, Debug)]
enum Shape {
    Job,
    Group(bool, Vec<Shape>),
}

/// A job or group, with the jobs that its own module puts in it.
#[derive(Clone, Debug)]
struct Named {
    name: String,
    jobs: Vec<String>,
}

#[derive(Clone, Debug)]
struct Module {
    file: File,
    jobs: Vec<String>,
    /// The anchor, and whether the module goes after it.
    order: Option<(Named, bool)>,
    /// The pairs of jobs that its own `concat` groups put in order.
    pairs: Vec<(String, String)>,
}

impl Module {
    fn add(&mut self, shape: &Shape, names: &mut Vec<Named>) -> Named {
        let (index, name) = (names.len(), format!("n{}", names.len()));
        names.push(Named { name: name.clone(), jobs: vec![name.clone()] });
        if let Shape::Group(merge, shapes) = shape {
            let (mut jobs, mut elements) = (Vec::<String>::new(), String::new());
            for shape in shapes {
                let inner = self.add(shape, names);
                let mark = if matches!(shape, Shape::Job) { "" } else { "@" };
                elements += &format!(" {mark}{}", inner.name);
                if !merge {
                    self.pairs.extend(pairs(&jobs, &inner.jobs));
                }
                jobs.extend(inner.jobs);
            }
            let link = if *merge { "merge" } else { "concat" };
            self.file = self.file.clone().group(&name, link, &elements);
            self.file.0["allPipelineData"][0]["first_group"] = name.into();
            names[index].jobs = jobs;
        }
        names[index].clone()
    }
}

fn pairs(first: &[String], second: &[String]) -> Vec<(String, String)> {
    first.iter().flat_map(|a| second.iter().map(move |b| (a.clone(), b.clone()))).collect()
}

/// Modules that each anchor in an earlier one or nowhere, in a random order of registration.
fn modules() -> impl Strategy<Value = Vec<Module>> {
    let group = |inner| {
        let parts = (any::<bool>(), prop::collection::vec(inner, 0..4));
        parts.prop_map(|(merge, shapes)| Shape::Group(merge, shapes))
    };
    let root = group(Just(Shape::Job).prop_recursive(2, 6, 3, group).boxed());
    let order = prop::option::weighted(0.8, any::<(Index, bool)>());
    let build = |drafts: Vec<(Shape, Option<(Index, bool)>)>| {
        let mut names = Vec::new();
        let modules = drafts.into_iter().enumerate().map(|(index, (shape, order))| {
            let order = order.filter(|_| index > 0);
            let order = order.map(|(anchor, after)| (Named::clone(anchor.get(&names)), after));
            let mut file = File::empty(&format!("m{index}"));
            if let Some((anchor, after)) = &order {
                file = file.order(if *after { "after" } else { "before" }, &anchor.name);
            }
            let mut module = Module { file, jobs: Vec::new(), order, pairs: Vec::new() };
            module.jobs = module.add(&shape, &mut names).jobs;
            module
        });
        modules.collect::<Vec<_>>()
    };
    prop::collection::vec((root, order), 1..8).prop_map(build).prop_shuffle()
}

/// The pairs of jobs whose order the plan promises. In a `merge`, none is promised.
fn promised(link: Link, elements: &[Element], out: &mut Vec<(String, String)>) -> Vec<String> {
    let mut jobs = Vec::new();
    for element in elements {
        let inner = match element {
            Element::Job { name, .. } => vec![name.clone()],
            Element::Group { link, elements, .. } => promised(*link, elements, out),
        };
        if link == Link::Concat {
            out.extend(pairs(&jobs, &inner));
        }
        jobs.extend(inner);
    }
    jobs
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_job_runs_once_and_every_job_order_holds(modules in modules()) {
        let mut pipelines = start(modules.iter().map(|module| module.file.module()));
        let log = render(&mut pipelines);
        let ran: Vec<_> = log.split_whitespace().collect();

        let mut all: Vec<_> = modules.iter().flat_map(|module| &module.jobs).collect();
        let mut sorted = ran.clone();
        all.sort();
        sorted.sort();
        prop_assert_eq!(sorted, all);

        let mut required = Vec::new();
        let place = |module: &Module| module.order.clone().map(|(at, after)| (at.name, after));
        for (index, module) in modules.iter().enumerate() {
            required.extend(module.pairs.clone());
            required.extend(match &module.order {
                Some((anchor, true)) => pairs(&anchor.jobs, &module.jobs),
                Some((anchor, false)) => pairs(&module.jobs, &anchor.jobs),
                None => Vec::new(),
            });
            for later in modules[index + 1..].iter().filter(|later| place(later) == place(module)) {
                required.extend(pairs(&module.jobs, &later.jobs));
            }
        }
        let (outline, mut promises) = (&pipelines.show()[0], Vec::new());
        promised(Link::Concat, &outline.elements, &mut promises);
        let position = |job: &str| ran.iter().position(|ran| *ran == job);
        for pair in required {
            prop_assert!(position(&pair.0) < position(&pair.1), "{pair:?} in {log}");
            prop_assert!(promises.contains(&pair), "{pair:?} holds only by chance in {outline}");
        }
        prop_assert_eq!(outline.jobs().collect::<Vec<_>>(), ran);
    }
}
