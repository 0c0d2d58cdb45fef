use greenroom_base::describe;
use greenroom_core::{
    App, Architecture, Config, CoreError, Lifecycle, Phase, Plugin, PluginId, Result,
};

use crate::{Journal, ready};

macro_rules! plugins {
    ($($plugin:ident: [$($required:ident),*];)*) => {$(
        struct $plugin;
        impl Plugin for $plugin {
            fn requires(&self) -> Vec<PluginId> {
                vec![$(PluginId::of::<$required>()),*]
            }
            fn install(self, architecture: &mut Architecture<App>) -> Result {
                architecture.get_mut::<Journal>()?.0.push(stringify!($plugin));
                Ok(())
            }
        }
    )*};
}

plugins! {
    Physics: [];
    Sound: [];
    Cars: [Physics, Sound];
    Racing: [Cars, Physics];
    Farm: [Hen];
    Hen: [Physics, Egg];
    Egg: [Hen];
}

fn failure(register: impl FnOnce(&mut App) -> Result<(), CoreError>) -> Result<String> {
    let mut app = App::default();
    app.add_model(Journal::default())?;
    register(&mut app)?;
    let error = app.initialize().expect_err("the plugins are wrong");
    assert_eq!(app.phase(), Phase::FailedInitialization);
    Ok(describe(&error))
}

#[test]
fn a_plugin_follows_those_it_requires_and_otherwise_the_order_added() -> Result {
    let app = ready(Config::default(), |app| {
        app.add_plugin(Racing)?;
        app.add_plugin(Sound)?;
        app.add_plugin(Cars)?;
        Ok(app.add_plugin(Physics)?)
    })?;
    assert_eq!(app.get::<Journal>()?.0, ["Sound", "Physics", "Cars", "Racing"]);
    Ok(())
}

#[test]
fn a_function_is_a_plugin_and_may_add_what_another_requires() -> Result {
    fn basics(architecture: &mut Architecture<App>) -> Result {
        architecture.add_plugin(Physics)?;
        Ok(architecture.add_plugin(Sound)?)
    }
    let app =
        ready(Config::default(), |app| Ok(app.add_plugin(Cars).and(app.add_plugin(basics))?))?;
    assert_eq!(app.get::<Journal>()?.0, ["Physics", "Sound", "Cars"]);
    Ok(())
}

#[test]
fn a_cycle_is_shown_as_its_path_without_the_way_in() -> Result {
    let message = failure(|app| {
        app.add_plugin(Farm)?;
        app.add_plugin(Egg)?;
        app.add_plugin(Hen)?;
        app.add_plugin(Physics)
    })?;
    assert_eq!(message, "plugins require each other: hen -> egg -> hen");
    Ok(())
}

#[test]
fn a_missing_plugin_is_named_with_the_one_that_requires_it() -> Result {
    let message = failure(|app| app.add_plugin(Racing).and(app.add_plugin(Cars)))?;
    assert_eq!(message, "the plugin `cars` requires `physics`");
    Ok(())
}

#[test]
fn a_plugin_that_fails_is_named() -> Result {
    fn second_journal(architecture: &mut Architecture<App>) -> Result {
        Ok(architecture.add_model(Journal::default())?)
    }
    let message = failure(|app| app.add_plugin(second_journal))?;
    assert_eq!(message, "`second_journal` failed to install: `journal` is registered twice");
    Ok(())
}

#[test]
fn a_plugin_is_refused_a_second_time_and_after_the_start() -> Result {
    let mut app = ready(Config::default(), |app| {
        app.add_plugin(Sound)?;
        assert_eq!(app.add_plugin(Sound).unwrap_err().to_string(), "`sound` is registered twice");
        Ok(())
    })?;
    assert!(matches!(app.add_plugin(Physics), Err(CoreError::Frozen { .. })));
    Ok(())
}
