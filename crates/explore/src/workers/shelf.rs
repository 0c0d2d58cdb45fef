use std::{collections::VecDeque, sync::Arc};

/// The memory that discoveries may take while they wait for a worker.
const MAX_BYTES: usize = 32 << 20;

/// The latest discoveries, as the lines in which they came. Each has a number, from 0.
#[derive(Default)]
pub(super) struct Shelf {
    /// With the worker that each is from.
    lines: VecDeque<(u64, Arc<str>)>,
    dropped: u64,
    bytes: usize,
}

impl Shelf {
    pub(super) fn push(&mut self, from: u64, line: Arc<str>) {
        self.bytes += line.len();
        self.lines.push_back((from, line));
        while self.bytes > MAX_BYTES
            && self.lines.len() > 1
            && let Some((_, oldest)) = self.lines.pop_front()
        {
            (self.bytes, self.dropped) = (self.bytes - oldest.len(), self.dropped + 1);
        }
    }

    pub(super) fn pop_newest(&mut self) -> Option<Arc<str>> {
        let (_, line) = self.lines.pop_back()?;
        self.bytes -= line.len();
        Some(line)
    }

    /// The other workers' discoveries from the number `next`, which is moved past them.
    pub(super) fn news_for(&self, worker: u64, next: &mut u64) -> Vec<Arc<str>> {
        let first = std::mem::replace(next, self.dropped + self.lines.len() as u64);
        let news = self.lines.iter().skip(first.saturating_sub(self.dropped) as usize);
        news.filter(|(from, _)| *from != worker).map(|(_, line)| line.clone()).collect()
    }
}
