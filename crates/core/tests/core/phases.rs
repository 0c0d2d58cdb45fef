use greenroom_base::describe;
use greenroom_core::{
    App, Component, Config, CoreError, Lifecycle, Phase, Result, RuntimeEvent, System,
};

use crate::{help, life::is_allowed, ready, world::Ending};

#[test]
fn strict_mode_accepts_exactly_the_moves_of_the_table() -> Result {
    let all = [&Phase::ORDER[..], &[Phase::FailedInitialization]].concat();
    for (&from, &to) in all.iter().flat_map(|from| all.iter().map(move |to| (from, to))) {
        let mut app = App::default();
        match Phase::ORDER.iter().position(|&phase| phase == from) {
            Some(index) => {
                Phase::ORDER[1..index + 1].iter().try_for_each(|&phase| app.enter(phase))?
            }
            None => app.enter(from)?,
        }
        assert_eq!(app.enter(to).is_ok(), is_allowed(from, to), "{from} -> {to}");
        assert_eq!(app.phase(), if is_allowed(from, to) { to } else { from });
    }
    Ok(())
}

#[test]
fn a_refused_move_names_both_phases_and_the_ways_on() {
    let refusal = App::default().enter(Phase::Ready).unwrap_err();
    assert_eq!(refusal.to_string(), "invalid phase move: None -> Ready");
    assert_eq!(help(&refusal), "after None may come: BeforeUtilityInit, FailedInitialization");
}

#[test]
fn a_whole_life_is_the_public_order() -> Result {
    let mut app = ready(Config::default(), |_| Ok(()))?;
    app.destroy()?;
    assert_eq!(app.history(), Phase::ORDER);
    Ok(())
}

#[test]
fn a_failed_start_names_the_component_and_the_cause() -> Result {
    struct Radio(Ending);
    impl Component for Radio {
        fn init(&mut self, _: &mut App) -> Result {
            self.0.happen()
        }
    }
    for (ending, cause) in
        [(Ending::Error, "it went wrong"), (Ending::Panic, "panicked: it blew up")]
    {
        let mut app = App::default();
        app.add_utility(Radio(ending))?;
        let error = app.initialize().unwrap_err();
        assert_eq!(describe(&error), format!("`radio` failed to initialise: {cause}"));
        let event =
            RuntimeEvent::ArchitectureFailed { component: "radio".into(), cause: cause.into() };
        assert_eq!(app.events.last(), Some(&event));
        assert!(app.get::<Radio>().is_err());
    }
    Ok(())
}

#[test]
fn a_callback_cannot_drive_the_architecture() -> Result {
    struct Meddler(Vec<String>);
    impl Component for Meddler {}
    impl System for Meddler {
        fn update(&mut self, app: &mut App) -> Result {
            let tries = [
                app.tick(),
                app.destroy(),
                app.enter(Phase::Destroying),
                app.initialize().map(drop),
            ];
            self.0 =
                tries.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
            Ok(())
        }
    }
    let mut app = ready(Config::default(), |app| Ok(app.add_system(Meddler(Vec::new()))?))?;
    app.tick()?;
    let expected = ["tick", "destroy", "enter a phase", "initialise"]
        .map(|action| format!("cannot {action} from inside a callback"));
    assert_eq!(app.get::<Meddler>()?.0, expected);
    assert_eq!((app.phase(), app.clock.tick()), (Phase::Ready, 1));
    Ok(())
}

#[test]
fn registration_after_ready_is_refused_by_name() -> Result {
    struct Latecomer;
    impl Component for Latecomer {}
    let mut app = ready(Config::default(), |_| Ok(()))?;
    let refusal = app.add_model(Latecomer).unwrap_err();
    assert_eq!(refusal.to_string(), "`latecomer` cannot be registered in the phase Ready");
    assert!(matches!(app.get::<Latecomer>(), Err(CoreError::Missing { .. })));
    Ok(())
}
