//! A slow and plain state machine, which the real one must agree with.

use std::collections::BTreeSet;

use crate::Log;

/// Every innermost state plays a clip of this length.
pub(crate) const CLIP_SECONDS: f32 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub(crate) path: String,
    pub(crate) own: Vec<Arrow>,
    pub(crate) any: Vec<Arrow>,
    pub(crate) picks: Vec<Arrow>,
    pub(crate) children: Vec<Spec>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arrow {
    pub(crate) to: String,
    pub(crate) when: Vec<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    /// Outermost first, without the machine itself.
    pub(crate) active: Vec<String>,
    pub(crate) triggers: BTreeSet<&'static str>,
    pub(crate) flag: bool,
    pub(crate) number: i32,
    pub(crate) time: f32,
}

impl Spec {
    fn find(&self, path: &str) -> Option<&Self> {
        if self.path == path {
            return Some(self);
        }
        self.children.iter().find_map(|child| child.find(path))
    }
}

impl Model {
    /// What the actions say, or `None` if the transitions never end.
    pub(crate) fn step(&mut self, root: &Spec, seconds: f32) -> Option<Log> {
        let mut log = Log::new();
        self.time += seconds;
        if self.active.is_empty() {
            self.enter_inside(root, &mut log);
        }
        for _ in 0..100 {
            let Some(arrow) = self.next(root) else { return Some(log) };
            self.consume(arrow);
            let is_around = |path: &String| arrow.to.starts_with(&format!("{path}."));
            while let Some(left) = self.active.pop_if(|path| !is_around(path)) {
                log.push(format!("exit {left}"));
            }
            log.push(format!("to {}", arrow.to));
            self.enter(root, &arrow.to, &mut log);
        }
        None
    }

    fn next<'s>(&self, mut state: &'s Spec) -> Option<&'s Arrow> {
        loop {
            if let Some(arrow) = self.first_open(&state.own) {
                return Some(arrow);
            }
            if let Some(arrow) = self.first_open(&state.any) {
                let is_triggered = arrow.when.iter().any(|it| self.triggers.contains(it));
                if is_triggered || !self.active.contains(&arrow.to) {
                    return Some(arrow);
                }
            }
            state = state.children.iter().find(|child| self.active.contains(&child.path))?;
        }
    }

    fn first_open<'s>(&self, arrows: &'s [Arrow]) -> Option<&'s Arrow> {
        let holds = |&clause: &&str| match clause {
            "flag" => self.flag,
            "!flag" => !self.flag,
            "number > 1" => self.number > 1,
            "number>=1" => self.number >= 1,
            "number < 1" => self.number < 1,
            "number <= 1" => self.number <= 1,
            "number == 2" => self.number == 2,
            "number != 2" => self.number != 2,
            "time > 0.25" => self.time > 0.25,
            "finished" => self.time >= CLIP_SECONDS,
            "!finished" => self.time < CLIP_SECONDS,
            trigger => self.triggers.contains(trigger),
        };
        arrows.iter().find(|arrow| arrow.when.iter().all(holds))
    }

    fn consume(&mut self, arrow: &Arrow) {
        self.triggers.retain(|trigger| !arrow.when.contains(trigger));
    }

    /// Enters `path` and whatever is around it, from somewhere inside `scope`.
    fn enter(&mut self, scope: &Spec, path: &str, log: &mut Log) {
        let child = scope.children.iter().find(|child| child.find(path).is_some());
        let Some(child) = child else { return self.enter_inside(scope, log) };
        if !self.active.contains(&child.path) {
            log.push(format!("enter {}", child.path));
            self.active.push(child.path.clone());
        }
        self.enter(child, path, log);
    }

    fn enter_inside(&mut self, state: &Spec, log: &mut Log) {
        self.time = 0.0;
        if let Some(pick) = self.first_open(&state.picks) {
            self.consume(pick);
            self.enter(state, &pick.to, log);
        } else if let Some(first) = state.children.first() {
            self.enter(state, &first.path, log);
        }
    }
}
