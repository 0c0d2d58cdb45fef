use greenroom_abstractions::ENGINE_SECTION;
use greenroom_state::{Field, Leaf, Segment, Snapshot, StateError, Walker};

use super::{Fields, Kind, MEASURES, Measure, Reading, SCENES, Variable, reading::Sample};
use crate::search::{
    Coverage,
    hash::{Map, hash, mix},
};

/// Past so many, further shapes are not read. Only a recursive type has them.
const MAX_SHAPES: usize = 1 << 13;

/// Turns snapshots into [`Reading`]s.
#[derive(Default)]
pub(in crate::search) struct Reader {
    walker: Walker,
    leaves: Leaves,
    /// The variable of each shape, for each set of columns that a row with it has had.
    variables: Map<(usize, u64), usize>,
    measures: Map<Measure, usize>,
}

/// The leaves of the snapshot that is being read.
#[derive(Default)]
struct Leaves {
    shapes: Map<u64, Shape>,
    items: Vec<Item>,
    /// For each row of a table, its last column and a hash of all its columns.
    rows: Map<u64, (u64, u64)>,
    /// The stack that is being read, its latest item, and where that item's leaves begin.
    stack: (u64, u64, usize),
}

/// The leaves of one kind whose paths differ only in indices.
struct Shape {
    prototype: Variable,
    /// The lists that it is in, outermost last: how many levels up their items are, and their shapes.
    lists: Vec<(usize, u64)>,
    /// Those levels for the outermost list that is a stack.
    stack: Option<usize>,
    /// How many levels up its column is, in a table.
    column: Option<usize>,
    is_state: bool,
    last_state: u64,
    /// The columns that its row last had, and its variable then.
    last: Option<(u64, usize)>,
}

struct Item {
    shape: usize,
    id: u64,
    parent: u64,
    row: Option<usize>,
    number: f64,
    exact: u64,
}

impl Reader {
    pub(in crate::search) fn read(
        &mut self,
        (snapshot, measures): (&Snapshot, &[(Measure, i64)]),
        fields: &mut Fields,
        coverage: &mut Coverage,
        reading: &mut Reading,
    ) -> Result<(), StateError> {
        self.leaves.items.clear();
        self.leaves.rows.clear();
        self.leaves.stack = (0, 0, 0);
        reading.covered.clear();
        (reading.scenes, reading.instances, reading.top) = (0, 0, MEASURES);
        let top = snapshot.keys().filter(|key| key.starts_with("scenes/")).last();
        // The engine's section has only clocks, random state, sounds and the input itself.
        for key in snapshot.keys().filter(|&key| key != ENGINE_SECTION) {
            let index = fields.section(key);
            let section = &mut fields.sections[index];
            if section.is_scene {
                section.is_overlay &= reading.top != MEASURES;
                reading.scenes = mix(reading.scenes, index as u64);
                (reading.instances, reading.top) = (mix(reading.instances, hash(key)), index);
                if Some(key) != top {
                    reading.covered.push((index, snapshot.checksum(key)));
                    if !section.runs_covered {
                        continue;
                    }
                }
            }
            let leaves = &mut self.leaves;
            self.walker.walk_section(snapshot, key, &mut |field, leaf| {
                leaves.add(index, field, leaf, coverage);
            })?;
        }
        self.gather(fields, reading);
        self.measure(measures, fields, reading);
        Ok(())
    }

    fn gather(&mut self, fields: &mut Fields, reading: &mut Reading) {
        reading.leaves.clear();
        reading.samples.clear();
        reading.samples.resize(fields.variables.len(), Sample::ABSENT);
        for item in &self.leaves.items {
            let columns = item.row.map_or(0, |row| self.leaves.rows[row].1);
            let shape = &mut self.leaves.shapes[item.shape];
            let index = match shape.last {
                Some((last, index)) if last == columns => index,
                _ => *self.variables.entry((item.shape, columns)).or_insert_with(|| {
                    fields.variables.push(Variable { columns, ..shape.prototype.clone() });
                    reading.samples.push(Sample::ABSENT);
                    fields.variables.len() - 1
                }),
            };
            shape.last = Some((columns, index));
            let (variable, sample) = (&mut fields.variables[index], &mut reading.samples[index]);
            variable.is_in_stack = shape.stack.is_some();
            // How high a stack is must not show in its top item.
            let id =
                if variable.is_in_stack { mix(index as u64, sample.count.into()) } else { item.id };
            let binned = mix(id, variable.bin_of(item.number, item.exact));
            sample.add(item.parent, item.number, mix(id, item.exact), binned);
            reading.leaves.push((index, binned));
        }
    }

    fn measure(&mut self, measures: &[(Measure, i64)], fields: &mut Fields, reading: &mut Reading) {
        reading.samples[SCENES].add(0, 0.0, reading.scenes, reading.scenes);
        for &(measure, value) in measures {
            let index = *self.measures.entry(measure).or_insert_with(|| {
                fields.variables.push(Variable::measure(match measure {
                    Measure::Hint(name) => name.to_string(),
                    Measure::Distance => "distance".into(),
                }));
                reading.samples.push(Sample::ABSENT);
                fields.variables.len() - 1
            });
            let value = mix(reading.samples[index].count.into(), value as u64);
            reading.samples[index].add(0, 0.0, value, value);
        }
        for (variable, sample) in fields.variables.iter_mut().zip(&reading.samples) {
            if sample.count > 0 {
                variable.first.get_or_insert(sample.exact);
            }
        }
    }

    /// From now on, reads only the last item of each list that is an undo stack or a log.
    pub(in crate::search) fn find_stacks(&mut self, fields: &mut Fields) {
        let stacks =
            Vec::from_iter(fields.variables.iter().filter(|it| it.is_stack).map(|it| it.shape));
        for shape in self.leaves.shapes.values_mut() {
            shape.stack = shape.lists.iter().rfind(|list| stacks.contains(&list.1)).map(|it| it.0);
        }
        for (&(shape, _), &index) in &self.variables {
            let (variable, is_in_stack) =
                (&mut fields.variables[index], self.leaves.shapes[shape].stack.is_some());
            if std::mem::replace(&mut variable.is_in_stack, is_in_stack) != is_in_stack {
                variable.first = None;
            }
        }
    }
}

impl Leaves {
    fn add(&mut self, section: usize, field: &Field, leaf: Leaf, coverage: &mut Coverage) {
        let (kind, number, exact) = match leaf {
            Leaf::Unit => (Kind::Label, 0.0, 0),
            Leaf::Bool(bool) => (Kind::Label, 0.0, bool as u64),
            Leaf::Present(bool) => (Kind::Presence, 0.0, bool as u64),
            Leaf::Char(char) => (Kind::Label, 0.0, char as u64),
            Leaf::Text(text) | Leaf::Variant(text) => (Kind::Label, 0.0, hash(text)),
            Leaf::Bytes(bytes) => (Kind::Label, 0.0, hash(bytes)),
            Leaf::Integer(number) => (Kind::Integer, number as i64 as f64, number as u64),
            Leaf::Float(number) if number.is_finite() => {
                (Kind::Float, number, (number + 0.0).to_bits())
            }
            Leaf::Float(_) => (Kind::Float, 0.0, 1),
            Leaf::Length(length) => (Kind::Length, length as f64, length as u64),
        };
        let key = field.shape.wrapping_add(kind as u64);
        let index = match self.shapes.get_index_of(&key) {
            Some(index) => index,
            None if self.shapes.len() == MAX_SHAPES => return,
            None => {
                let mut shape = Shape::new(section, field, kind, leaf);
                // Its list may be known to be a stack already.
                let known = self.shapes.values().filter_map(Shape::stack_shape);
                let known = Vec::from_iter(known);
                shape.stack = shape.lists.iter().rfind(|it| known.contains(&it.1)).map(|it| it.0);
                self.shapes.insert_full(key, shape).0
            }
        };
        let shape = &mut self.shapes[index];
        if let (true, Leaf::Text(state) | Leaf::Variant(state)) = (shape.is_state, leaf)
            && std::mem::replace(&mut shape.last_state, exact) != exact
        {
            coverage.note_state(&shape.prototype.name, state);
        }
        if let Some(levels) = shape.stack {
            let (list, item) = (above(field, levels + 1).id, above(field, levels).id);
            if list != self.stack.0 {
                self.stack = (list, item, self.items.len());
            } else if std::mem::replace(&mut self.stack.1, item) != item {
                self.items.truncate(self.stack.2);
            }
        }
        let row = shape.column.map(|levels| {
            let (column, entry) =
                (above(field, levels), self.rows.entry(above(field, levels + 1).id));
            let (index, (last, all)) = (entry.index(), entry.or_default());
            if std::mem::replace(last, column.shape) != column.shape {
                *all = mix(*all, column.shape);
            }
            index
        });
        let parent = above(field, 1).id;
        self.items.push(Item { shape: index, id: field.id, parent, row, number, exact });
    }
}

impl Shape {
    fn new(section: usize, field: &Field, kind: Kind, leaf: Leaf) -> Self {
        let path = || std::iter::successors(Some(field), |field| field.parent).enumerate();
        let lists = path().filter(|(_, it)| matches!(it.segment, Segment::Index(_)));
        let row = path().find(|(_, it)| matches!(it.segment, Segment::Row(_)));
        Self {
            prototype: Variable::new(field.pattern(), section, field.shape, kind),
            lists: lists.map(|(levels, item)| (levels, above(item, 1).shape)).collect(),
            stack: None,
            column: row.and_then(|(levels, _)| levels.checked_sub(1)),
            // A state machine keeps its state as text, and a tween's two enums are settings.
            is_state: match (field.segment, leaf) {
                (Segment::Name("state"), Leaf::Text(_)) => true,
                (Segment::Name("ease" | "ending"), _) => false,
                _ => matches!(leaf, Leaf::Variant(_)),
            },
            last_state: 0,
            last: None,
        }
    }

    fn stack_shape(&self) -> Option<u64> {
        self.lists.iter().find(|list| Some(list.0) == self.stack).map(|list| list.1)
    }
}

#[inline]
fn above<'a>(mut field: &'a Field<'a>, mut levels: usize) -> &'a Field<'a> {
    while let (1.., Some(parent)) = (levels, field.parent) {
        (field, levels) = (parent, levels - 1);
    }
    field
}
