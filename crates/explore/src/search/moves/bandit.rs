use crate::search::dice::Dice;

/// Chooses among some options, and more often those that have led to something new of late.
pub(super) struct Bandit(Vec<Arm>);

struct Arm {
    /// How likely it is to be of use, before anything is known.
    prior: f64,
    /// What a try takes, beside the others.
    cost: f64,
    tries: u32,
    /// The shares of its recent tries that found something new, and that did anything at all.
    finds: f64,
    effects: f64,
    /// How sure it is that those are its own doing, and not that of a fall or a slide.
    credit: f64,
}

/// What came of a move.
#[derive(Clone, Copy)]
pub(in crate::search) struct Payoff {
    pub(in crate::search) is_find: bool,
    pub(in crate::search) has_effect: bool,
}

impl Bandit {
    /// Takes the prior and the cost of each option.
    pub(super) fn new(arms: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let arm =
            |(prior, cost)| Arm { prior, cost, tries: 0, finds: 0.1, effects: 0.5, credit: 1.0 };
        Self(arms.into_iter().map(arm).collect())
    }

    pub(super) fn choose(&self, dice: &mut Dice) -> usize {
        let best = self.0.iter().map(|arm| (arm.finds + 0.01) / arm.cost).fold(0.0, f64::max);
        let weights = self.0.iter().map(|arm| {
            let earned = arm.finds / arm.cost / best + 0.4 * arm.effects;
            (arm.prior.sqrt() * arm.credit * earned + 0.05 * arm.prior) / arm.cost
        });
        dice.weighted(weights).unwrap_or_default()
    }

    /// Takes how much each option is known to do, from 0 to 1.
    pub(super) fn heed(&mut self, influences: &[f64]) {
        for (arm, influence) in self.0.iter_mut().zip(influences) {
            let doubt = 15.0 / f64::from(arm.tries + 1);
            arm.credit = (6.0 * influence + doubt).min(1.0);
        }
    }

    pub(super) fn reward(&mut self, index: usize, payoff: Payoff) {
        let arm = &mut self.0[index];
        arm.tries = (arm.tries + 1).min(300);
        let share = 1.0 / f64::from(arm.tries + 1);
        arm.finds += share * (f64::from(payoff.is_find) - arm.finds);
        arm.effects += share * (f64::from(payoff.has_effect) - arm.effects);
    }
}
