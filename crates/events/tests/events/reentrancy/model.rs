use std::collections::VecDeque;

use super::{Action, Bus, Ending, PROPERTY, Play, Wish};

#[derive(Default)]
pub(super) struct Model {
    pub(super) play: Play,
    queue: VecDeque<(usize, u32)>,
    /// Every subscription that was ever made, until it ends, with the property as it last knew it.
    pub(super) handlers: Vec<Option<(Wish, u32)>>,
    is_dispatching: bool,
}

impl Model {
    /// Who listens at this moment, in running order.
    fn audience(&self, topic: usize) -> Vec<usize> {
        let wishes = self.handlers.iter().enumerate().filter_map(|(id, it)| Some((id, (*it)?.0)));
        let mut wishes: Vec<_> = wishes.filter(|(_, wish)| wish.topic == topic).collect();
        wishes.sort_by_key(|(_, wish)| -wish.priority);
        wishes.into_iter().map(|(id, _)| id).collect()
    }

    /// Gives nothing if the handler failed.
    fn call(&mut self, id: usize, heard: String) -> Option<Ending> {
        let Some((wish, _)) = self.handlers[id] else { return Some(Ending::Continue) };
        self.handlers[id] = (!wish.once).then_some((wish, self.play.property));
        Some(self.handle(id, wish.script, heard))
            .filter(|it| matches!(it, Ending::Continue | Ending::Stop))
    }

    fn drain(&mut self) -> Option<()> {
        loop {
            while let Some((topic, payload)) = self.queue.pop_front() {
                for id in self.audience(topic) {
                    if self.call(id, payload.to_string())? == Ending::Stop {
                        break;
                    }
                }
            }
            let lines = self.play.log.len();
            for id in self.audience(PROPERTY) {
                let new = self.play.property;
                if let Some((_, old)) = self.handlers[id].filter(|&(_, old)| old != new) {
                    self.call(id, format!("{old} -> {new}"))?;
                }
            }
            if self.play.log.len() == lines {
                return Some(());
            }
        }
    }
}

impl Bus for Model {
    fn play(&mut self) -> &mut Play {
        &mut self.play
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Send(topic) => {
                self.play.sent += 1;
                self.queue.push_back((topic, self.play.sent));
            }
            Action::Set(value) => self.play.property = value,
            Action::Subscribe(wish) => self.handlers.push(Some((wish, self.play.property))),
            Action::Unsubscribe(back) => {
                let was_on =
                    self.handlers.iter_mut().rev().nth(back).and_then(Option::take).is_some();
                self.play.log.push(format!("was on: {was_on}"));
            }
            Action::Release(instance) => {
                for handler in &mut self.handlers {
                    handler.take_if(|(wish, _)| wish.owner == Some(instance));
                }
            }
            Action::Dispatch => {
                let is_nested = std::mem::replace(&mut self.is_dispatching, true);
                let is_ok = is_nested || self.drain().is_some();
                self.is_dispatching = is_nested;
                self.play.log.push(format!("dispatched: {is_ok}"));
            }
        }
    }
}
