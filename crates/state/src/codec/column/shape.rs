use std::ptr;

use crate::{
    codec::{Encoder, wire::tag},
    fault::Fault,
};

#[derive(Clone, Copy)]
pub(super) enum Step {
    Leaf,
    Struct,
    Tuple,
    End,
}

/// The steps that one row took, at two bits each. For a derived `Serialize` the optimiser works all
/// of this out in advance.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Trace {
    steps: u64,
    len: u32,
}

impl Trace {
    pub(super) const MAX_STEPS: usize = 32;

    #[inline]
    pub(super) fn push(&mut self, step: Step) {
        self.steps = self.steps << 2 | step as u64;
        self.len = self.len.wrapping_add(1);
    }

    fn steps(self) -> impl Iterator<Item = Step> {
        const STEPS: [Step; 4] = [Step::Leaf, Step::Struct, Step::Tuple, Step::End];
        (0..self.len).rev().map(move |at| STEPS[(self.steps >> (2 * at)) as usize & 3])
    }
}

/// The structs and tuples of a column's first row, which the others must match.
pub(super) struct Shape {
    pub(super) trace: Option<Trace>,
    /// By the step with which their values begin.
    fields: [&'static str; Trace::MAX_STEPS],
    pub(super) has_other_names: bool,
}

impl Default for Shape {
    fn default() -> Self {
        Self { trace: None, fields: [""; Trace::MAX_STEPS], has_other_names: false }
    }
}

#[cold]
pub(super) fn uneven() -> Fault {
    Fault::other("the rows have no shape in common")
}

impl Shape {
    /// Notes the name of the field that follows a trace. serde hands over the same literal each time.
    #[inline]
    pub(super) fn field(&mut self, after: Trace, name: &'static str) {
        let index = after.len as usize % Trace::MAX_STEPS;
        if !ptr::eq(self.fields[index], name) {
            self.other_field(index, name);
        }
    }

    #[cold]
    fn other_field(&mut self, index: usize, name: &'static str) {
        self.has_other_names |= self.trace.is_some() && self.fields[index] != name;
        self.fields[index] = name;
    }

    /// Takes the first row's trace, and puts the pieces before that row's leaves, at `start`.
    #[cold]
    pub(super) fn adopt(
        &mut self,
        trace: Trace,
        encoder: &mut Encoder<'static>,
        start: usize,
    ) -> Result<(), Fault> {
        if self.trace.replace(trace).is_some() || trace.len as usize > Trace::MAX_STEPS {
            return Err(uneven());
        }
        let leaves = trace.steps().filter(|step| matches!(step, Step::Leaf)).count();
        // A row of no bytes would let a few damaged ones unpack to any size.
        if leaves == 0 {
            return Err(uneven());
        }
        let first_row = encoder.out.len() - start;
        encoder.out.put([leaves as u8 + 1]);
        self.write_pieces(trace, encoder);
        encoder.out[start..].rotate_left(first_row);
        Ok(())
    }

    fn write_pieces(&self, trace: Trace, encoder: &mut Encoder<'static>) {
        let mut piece = encoder.out.len();
        let mut end_piece = |encoder: &mut Encoder| {
            let length = encoder.out.len() - piece;
            encoder.out.number(length as u128);
            encoder.out[piece..].rotate_left(length);
            piece = encoder.out.len();
        };
        // A bit for each open bracket, the innermost lowest, which is set for a struct.
        let mut open = 0_u64;
        for (step, field) in trace.steps().zip(self.fields) {
            if open & 1 == 1 && !matches!(step, Step::End) {
                encoder.name(field);
            }
            let (tag, now_open) = match step {
                Step::Leaf => {
                    end_piece(encoder);
                    continue;
                }
                Step::Struct => (tag::STRUCT, open << 1 | 1),
                Step::Tuple => (tag::LIST, open << 1),
                Step::End => (tag::END, open >> 1),
            };
            encoder.out.put([tag]);
            open = now_open;
        }
        end_piece(encoder);
    }
}
