use std::sync::Arc;

use greenroom_media::Playback;

use super::word::Word;
use crate::graph::Action;

/// One state of a definition, which [`Builder::state`](crate::Builder::state) hands out.
///
/// A *target* is the name of a sub-state, a sibling or a state further out, or a dotted path from
/// one of those, such as `attack.left`. A sibling is found before a sub-state of the same name.
///
/// A *condition* is any number of these, joined by `&&`. An empty one always holds.
///
/// | Clause | Holds when |
/// | --- | --- |
/// | `jump` | That trigger is waiting. Taking the transition consumes it. |
/// | `grounded`, `!grounded` | That flag is on, or off. |
/// | `speed > 0.5` | That number compares so. Also `>=`, `<`, `<=`, `==` and `!=`. |
/// | `time >= 2` | The seconds since the innermost state was entered compare so. |
/// | `finished`, `!finished` | Its clip has played through once, or not yet. |
#[must_use]
pub struct State<C: ?Sized = ()> {
    pub(super) name: Word,
    pub(super) clip: Option<Word>,
    pub(super) playback: Option<Playback>,
    pub(super) reverse: bool,
    /// Whether it plays something other than a `clip` that can finish.
    pub(super) plays: bool,
    pub(super) extra: Option<usize>,
    pub(super) on_enter: Vec<Call<C>>,
    pub(super) on_exit: Vec<Call<C>>,
    pub(super) own: Vec<TransitionSource<C>>,
    pub(super) from_any: Vec<TransitionSource<C>>,
    pub(super) picks: Vec<TransitionSource<C>>,
    pub(super) children: Vec<Self>,
}

/// A transition or a pick, as it was written.
pub(super) struct TransitionSource<C: ?Sized> {
    pub(super) target: Word,
    pub(super) when: Word,
    pub(super) actions: Vec<Call<C>>,
    pub(super) extra: Option<usize>,
}

pub(super) enum Call<C: ?Sized> {
    Closure(Action<C>),
    Named(Word),
}

impl<C: ?Sized> TransitionSource<C> {
    fn new(target: &str, when: &str, action: Option<Action<C>>) -> Self {
        let actions = action.into_iter().map(Call::Closure).collect();
        Self { target: target.into(), when: when.into(), actions, extra: None }
    }
}

impl<C: ?Sized> State<C> {
    pub(super) fn new(name: Word) -> Self {
        Self {
            name,
            clip: None,
            playback: None,
            reverse: false,
            plays: false,
            extra: None,
            on_enter: Vec::new(),
            on_exit: Vec::new(),
            own: Vec::new(),
            from_any: Vec::new(),
            picks: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Plays the clip of this name, from its start each time the state is entered.
    pub fn clip(mut self, name: &str) -> Self {
        self.clip = Some(name.into());
        self
    }

    /// Plays the clip this way, whatever the clip itself says.
    pub fn playback(mut self, playback: Playback) -> Self {
        self.playback = Some(playback);
        self
    }

    /// Plays the clip in the opposite direction.
    pub fn reverse(mut self) -> Self {
        self.reverse = true;
        self
    }

    /// Adds an action for when the state is entered.
    pub fn on_enter(mut self, action: impl Fn(&mut C) + Send + Sync + 'static) -> Self {
        self.on_enter.push(Call::Closure(Arc::new(action)));
        self
    }

    /// Adds an action for when the state is left.
    pub fn on_exit(mut self, action: impl Fn(&mut C) + Send + Sync + 'static) -> Self {
        self.on_exit.push(Call::Closure(Arc::new(action)));
        self
    }

    /// Adds a transition. The first one whose condition holds is taken.
    pub fn to(mut self, target: &str, when: &str) -> Self {
        self.own.push(TransitionSource::new(target, when, None));
        self
    }

    /// Adds a transition with an action.
    pub fn to_with(
        mut self,
        target: &str,
        when: &str,
        action: impl Fn(&mut C) + Send + Sync + 'static,
    ) -> Self {
        self.own.push(TransitionSource::new(target, when, Some(Arc::new(action))));
        self
    }

    /// Adds a sub-state, which makes this state a sub-machine. It starts in its first sub-state,
    /// unless a [`pick`](Self::pick) holds.
    pub fn state(mut self, name: &str, define: impl FnOnce(Self) -> Self) -> Self {
        self.children.push(define(Self::new(name.into())));
        self
    }

    /// Starts in this sub-state if the condition holds on entry. It is not asked again afterwards.
    pub fn pick(mut self, sub_state: &str, when: &str) -> Self {
        self.picks.push(TransitionSource::new(sub_state, when, None));
        self
    }

    /// Adds a transition from every sub-state.
    ///
    /// Only the first of these whose condition holds counts. If the instance is in its target
    /// already it stays there, unless the condition has a trigger, which enters the target afresh.
    pub fn any_to(mut self, target: &str, when: &str) -> Self {
        self.from_any.push(TransitionSource::new(target, when, None));
        self
    }

    /// Adds a transition from every sub-state, with an action.
    pub fn any_to_with(
        mut self,
        target: &str,
        when: &str,
        action: impl Fn(&mut C) + Send + Sync + 'static,
    ) -> Self {
        self.from_any.push(TransitionSource::new(target, when, Some(Arc::new(action))));
        self
    }
}
