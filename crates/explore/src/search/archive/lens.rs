use crate::search::{
    fields::{Fields, MEASURES, Reading, Role, SCENES, Variable},
    hash::mix,
};

/// A way of telling states apart: by some variables, and by no others.
///
/// No one way suits every game, so the archive keeps a view through each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::search) enum Lens {
    /// One variable.
    Value(usize),
    /// Each leaf of a variable by itself.
    Leaves(usize),
    /// The place in a section.
    Place(usize),
    /// The same, in smaller squares.
    FinePlace(usize),
    /// The place in a section, and one other variable.
    Pair(usize, usize),
    /// The place in a section, and every variable that changes rarely.
    Setting(usize),
    /// All that is essential in a section.
    Section(usize),
    /// All that is essential, while the scene of this section is on top.
    Whole(usize),
    /// The places, among the states that are nearest to the goal.
    Nearest,
}

/// Lenses that show much the same share one turn, so that their number does not count.
pub(super) const FAMILIES: usize = 5;

impl Lens {
    pub(super) fn family(self) -> usize {
        match self {
            Self::Value(_) | Self::Leaves(_) => 0,
            Self::Place(_) | Self::FinePlace(_) => 1,
            Self::Pair(..) | Self::Setting(_) => 2,
            Self::Section(_) | Self::Whole(_) => 3,
            Self::Nearest => 4,
        }
    }

    /// How much something new in it is worth. One that is worth nothing is not kept.
    pub(super) fn worth(self, fields: &Fields) -> f64 {
        let of = |section: usize| match &fields.sections[section] {
            it if it.is_aside => 0.02,
            it if it.is_overlay => 0.1,
            _ => 1.0,
        };
        let placed = |at: usize| if fields.sections[at].place.is_empty() { 0.0 } else { of(at) };
        let alone = |it: &Variable| of(it.section) * value_worth(it.role);
        match self {
            Self::Value(index) => alone(&fields.variables[index]),
            Self::Leaves(index) => match &fields.variables[index] {
                it if has_leaves(it.role) => alone(it),
                _ => 0.0,
            },
            Self::Place(section) => 4.0 * placed(section),
            Self::FinePlace(section) => 0.5 * placed(section),
            Self::Pair(section, index) => {
                placed(section) * pair_worth(fields.variables[index].role)
            }
            Self::Setting(section) => 1.5 * placed(section),
            Self::Section(section) => 3.0 * of(section),
            Self::Whole(section) => 2.0 * of(section),
            Self::Nearest => 4.0,
        }
    }

    /// Changes whenever the key of some state may have.
    pub(super) fn version(self, fields: &Fields) -> u64 {
        let place = |section: usize| {
            let place = fields.sections[section].place.iter();
            place.fold(0, |all, &it| mix(mix(all, it as u64), fields.variables[it].binning()))
        };
        // A new variable begins as part of everything, and leaves the version as it is.
        let joint = |within: &dyn Fn(&Variable) -> bool, has: fn(Role) -> bool| {
            let variables = fields.variables.iter().zip(0..).filter(|(it, _)| within(it));
            variables.fold(0, |all, (it, index)| match (has(it.role), it.binning()) {
                (true, 0) => all,
                (true, binning) => mix(mix(all, index), binning),
                (false, _) => mix(all, index),
            })
        };
        let bears_on = |section, it: &Variable| fields.bears_on(section, it);
        match self {
            Self::Value(index) | Self::Leaves(index) => fields.variables[index].binning(),
            Self::Place(section) | Self::FinePlace(section) => place(section),
            Self::Pair(section, index) => mix(place(section), fields.variables[index].binning()),
            Self::Setting(at) => mix(place(at), joint(&|it| bears_on(at, it), is_setting)),
            Self::Section(section) => joint(&|it| it.section == section, Role::is_essential),
            Self::Whole(section) => joint(&|it| bears_on(section, it), Role::is_essential),
            Self::Nearest => (0..fields.sections.len()).map(place).fold(0, u64::wrapping_add),
        }
    }

    /// Lists what a state looks like through each lens that shows it.
    pub(super) fn keys(fields: &Fields, reading: &Reading, keys: &mut Vec<(Self, u64)>) {
        keys.clear();
        let present =
            fields.variables.iter().enumerate().map(|(at, it)| (at, it, reading.sample(at)));
        // For each section that is there: all that is essential, and all that changes rarely.
        let mut sums = vec![None; fields.sections.len()];
        let mut changed = Vec::new();
        for (index, variable, sample) in present.filter(|it| it.2.count > 0) {
            let (essential, setting): &mut (u64, u64) =
                sums[variable.section].get_or_insert((0, 0));
            if variable.role.is_essential() {
                *essential = essential.wrapping_add(sample.binned);
            }
            if is_setting(variable.role) && index != SCENES {
                *setting = setting.wrapping_add(sample.binned);
            }
            if variable.role != Role::Noise
                && (variable.first != Some(sample.exact) || index == SCENES)
            {
                keys.push((Self::Value(index), sample.binned));
                changed.push((index, variable, sample.binned));
            }
        }

        let around = |at: usize, part: fn((u64, u64)) -> u64| {
            let sections = fields.sections.values().zip(&sums).enumerate();
            let near =
                sections.filter(|(other, (it, _))| *other == at || !it.is_scene && !it.is_aside);
            near.filter_map(|(_, (_, sums))| sums.map(part)).fold(0, u64::wrapping_add)
        };
        keys.push((Self::Whole(reading.top), around(reading.top, |sums| sums.0)));
        let mut places = 0;
        for (at, section) in fields.sections.values().enumerate().filter(|it| it.0 != MEASURES) {
            let Some((essential, _)) = sums[at] else { continue };
            keys.push((Self::Section(at), essential));
            if !section.place.iter().any(|&it| reading.sample(it).count > 0) {
                continue;
            }
            let (mut place, mut fine) = (0, Some(0));
            for &index in &section.place {
                let (sample, (side, small)) =
                    (reading.sample(index), fields.variables[index].sides());
                place = mix(place, sample.square(side));
                fine = fine.zip(small).map(|(fine, side)| mix(fine, sample.square(side)));
            }
            places = mix(places, place);
            keys.push((Self::Place(at), place));
            keys.extend(fine.map(|fine| (Self::FinePlace(at), fine)));
            keys.push((Self::Setting(at), mix(place, around(at, |sums| sums.1))));
            for &(index, variable, value) in &changed {
                if pair_worth(variable.role) > 0.0
                    && index != SCENES
                    && fields.bears_on(at, variable)
                {
                    keys.push((Self::Pair(at, index), mix(place, value)));
                }
            }
        }
        keys.push((Self::Nearest, mix(places, reading.scenes)));
    }

    /// Adds the leaves of each variable that has several, if it is not as it was `before`.
    pub(super) fn leaf_keys(
        fields: &Fields,
        (before, reading): (Option<&Reading>, &Reading),
        keys: &mut Vec<(Self, u64)>,
    ) {
        for &(index, key) in &reading.leaves {
            let (sample, variable) = (reading.sample(index), &fields.variables[index]);
            if sample.count > 3
                && has_leaves(variable.role)
                && variable.first != Some(sample.exact)
                && before.is_none_or(|before| before.sample(index).binned != sample.binned)
            {
                keys.push((Self::Leaves(index), key));
            }
        }
    }
}

fn has_leaves(role: Role) -> bool {
    matches!(role, Role::Rare | Role::Busy | Role::Timed)
}

fn is_setting(role: Role) -> bool {
    matches!(role, Role::Rare | Role::Measure)
}

fn value_worth(role: Role) -> f64 {
    match role {
        Role::Measure => 4.0,
        Role::Rare => 1.0,
        Role::Place | Role::Busy => 0.5,
        Role::Timed => 0.2,
        Role::Counter => 0.03,
        Role::Restless => 0.01,
        Role::Noise => 0.0,
    }
}

fn pair_worth(role: Role) -> f64 {
    match role {
        Role::Measure => 3.0,
        Role::Rare => 1.0,
        Role::Timed => 0.3,
        Role::Busy => 0.15,
        Role::Place | Role::Restless | Role::Counter | Role::Noise => 0.0,
    }
}
