use std::{
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use greenroom_abstractions::InputEvent;
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// What one tick gets from the player. It is cheap to clone, and by default there is nothing.
#[derive(Clone, Default)]
pub struct Input(Option<Arc<Events>>);

struct Events {
    list: Box<[InputEvent]>,
    json: OnceLock<String>,
}

impl Input {
    /// The input that these events make up.
    pub fn new(events: impl IntoIterator<Item = InputEvent>) -> Self {
        let list = Box::<[_]>::from_iter(events);
        Self((!list.is_empty()).then(|| Arc::new(Events { list, json: OnceLock::new() })))
    }

    /// As JSON, which is worked out once.
    pub(crate) fn json(&self) -> &str {
        let Some(events) = &self.0 else { return "[]" };
        events.json.get_or_init(|| serde_json::to_string(&events.list).unwrap_or_default())
    }
}

impl Deref for Input {
    type Target = [InputEvent];

    fn deref(&self) -> &[InputEvent] {
        self.0.as_ref().map_or(&[], |events| &events.list)
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::new)
    }
}

/// An input, and for how many ticks on end it came.
pub(crate) type Hold = (Input, u32);

/// Appends one tick.
pub(super) fn push(holds: &mut Vec<Hold>, input: &Input) {
    match holds.last_mut() {
        Some((last, ticks)) if last == input && *ticks < u32::MAX => *ticks += 1,
        _ => holds.push((input.clone(), 1)),
    }
}

/// The input of each tick from the start of a game. Trails share what they begin with.
#[derive(Clone, Default)]
pub struct Trail(Option<Arc<Stretch>>);

struct Stretch {
    before: Trail,
    holds: Box<[Hold]>,
    /// The ticks from the start to its end.
    len: usize,
}

impl Trail {
    /// How many ticks it has.
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |stretch| stretch.len)
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The input of each.
    pub fn inputs(&self) -> Vec<Input> {
        let ticks = |(input, ticks): &Hold| std::iter::repeat_n(input.clone(), *ticks as usize);
        self.holds().flat_map(ticks).collect()
    }

    pub(crate) fn holds(&self) -> impl Iterator<Item = &Hold> {
        let stretches = std::iter::successors(self.0.as_deref(), |it| it.before.0.as_deref());
        Vec::from_iter(stretches).into_iter().rev().flat_map(|stretch| &stretch.holds)
    }

    pub(crate) fn followed_by(&self, holds: &[Hold]) -> Self {
        let ticks: usize = holds.iter().map(|&(_, ticks)| ticks as usize).sum();
        if ticks == 0 {
            return self.clone();
        }
        let (before, len) = (self.clone(), self.len() + ticks);
        Self(Some(Arc::new(Stretch { before, holds: holds.into(), len })))
    }

    /// The memory of its last stretch, which is all that it may have to itself.
    pub(super) fn own_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |it| size_of::<Stretch>() + size_of_val(&*it.holds))
    }
}

/// A long trail would overflow the stack if each stretch dropped the one before.
impl Drop for Stretch {
    fn drop(&mut self) {
        let mut before = self.before.0.take();
        while let Some(mut stretch) = before.and_then(Arc::into_inner) {
            before = stretch.before.0.take();
        }
    }
}

impl FromIterator<Input> for Trail {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut holds = Vec::new();
        inputs.into_iter().for_each(|input| push(&mut holds, &input));
        Self::default().followed_by(&holds)
    }
}

impl PartialEq for Trail {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.inputs() == other.inputs()
    }
}

impl fmt::Debug for Trail {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a trail of {} ticks", self.len())
    }
}

/// Each different input is written once, and then each hold as an index and its ticks.
impl Serialize for Trail {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut inputs = IndexMap::<_, _, foldhash::fast::FixedState>::default();
        let holds =
            self.holds().map(|(input, ticks)| (inputs.insert_full(input.json(), input).0, ticks));
        let holds = Vec::from_iter(holds);
        (Vec::from_iter(inputs.into_values()), holds).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Trail {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (inputs, holds) = <(Vec<Input>, Vec<(usize, u32)>)>::deserialize(deserializer)?;
        let holds = holds.into_iter().map(|(at, ticks)| Some((inputs.get(at)?.clone(), ticks)));
        let holds = holds.collect::<Option<Vec<_>>>();
        let holds =
            holds.ok_or_else(|| D::Error::custom("a trail names an input that it lacks"))?;
        Ok(Self::default().followed_by(&holds))
    }
}
