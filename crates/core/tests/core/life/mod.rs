//! Random lives of an architecture, step by step beside a model.

mod model;
mod script;

use greenroom_core::{Config, Phase};
pub(crate) use model::is_allowed;
use proptest::{prelude::*, test_runner::RngSeed};
use script::Verdict;

use crate::world::World;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_life_goes_as_the_model_says(is_strict: bool, allows_late: bool, steps in script::life()) {
        let mut config = Config::default();
        (config.strict_phase_validation, config.allow_late_registration) = (is_strict, allows_late);
        let (mut world, mut model) = (World::new(config), model::Model::default());
        (model.is_strict, model.allows_late) = (is_strict, allows_late);

        for step in steps {
            let before = (world.log.len(), world.architecture.history().len());
            let verdict = script::perform(&mut world, step.clone());
            if let Verdict::Refused(_) = verdict {
                prop_assert_eq!((world.log.len(), world.architecture.history().len()), before);
            }
            prop_assert_eq!(verdict, model.perform(step));
            prop_assert_eq!(&world.log, &model.log);
            prop_assert_eq!(&world.architecture.history()[1..], &model.moves);
        }

        prop_assert_eq!(world.architecture.phase(), Phase::Destroyed);
        if is_strict {
            let history = world.architecture.history();
            prop_assert!(history.windows(2).all(|step| is_allowed(step[0], step[1])));
        }
        let mut alive = Vec::new();
        for line in &world.log {
            match line.split_once(": ") {
                Some((name, "started")) => alive.push(name),
                Some((name, "destroy")) => prop_assert_eq!(alive.pop(), Some(name)),
                _ => {}
            }
        }
        prop_assert!(alive.is_empty(), "never destroyed: {alive:?}");
    }
}
