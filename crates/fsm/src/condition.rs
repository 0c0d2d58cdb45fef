use crate::Parameter;

/// What must all hold for a transition to be taken.
#[derive(Default)]
pub(crate) struct Condition(pub(crate) Vec<Clause>);

/// Parameters are given by their index.
#[derive(Clone, Copy)]
pub(crate) enum Clause {
    Trigger(usize),
    Flag(usize, bool),
    Number(usize, Comparison, f32),
    Time(Comparison, f32),
    Finished(bool),
}

pub(crate) type Comparison = fn(&f32, &f32) -> bool;

/// What a condition can see.
pub(crate) struct Inputs<'a> {
    pub(crate) parameters: &'a mut [Parameter],
    pub(crate) time: f32,
    pub(crate) finished: bool,
}

impl Condition {
    pub(crate) fn holds(&self, inputs: &Inputs<'_>) -> bool {
        self.0.iter().all(|&clause| match clause {
            Clause::Trigger(index) => inputs.parameters[index] == Parameter::Trigger(true),
            Clause::Flag(index, wanted) => inputs.parameters[index] == Parameter::Flag(wanted),
            Clause::Number(index, compare, bound) => {
                matches!(inputs.parameters[index], Parameter::Number(it) if compare(&it, &bound))
            }
            Clause::Time(compare, bound) => compare(&inputs.time, &bound),
            Clause::Finished(wanted) => inputs.finished == wanted,
        })
    }

    pub(crate) fn has_trigger(&self) -> bool {
        self.0.iter().any(|clause| matches!(clause, Clause::Trigger(_)))
    }

    pub(crate) fn consume_triggers(&self, inputs: &mut Inputs<'_>) {
        for &clause in &self.0 {
            if let Clause::Trigger(index) = clause {
                inputs.parameters[index] = Parameter::Trigger(false);
            }
        }
    }
}
