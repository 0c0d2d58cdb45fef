use greenroom_core::{App, Component, Config, CoreError, Lifecycle, Owner, Result, System};

use crate::{Journal, help, ready};

trait Greeter {
    fn word(&mut self) -> &mut &'static str;
}

struct French(&'static str);
impl Component for French {}
impl Greeter for French {
    fn word(&mut self) -> &mut &'static str {
        &mut self.0
    }
}

#[test]
fn a_trait_and_its_type_find_the_same_instance() -> Result {
    let mut app = App::default();
    app.add_utility(French("salut"))?;
    app.expose::<French, dyn Greeter>(|it| it, |it| it)?;
    *app.get_mut::<dyn Greeter>()?.word() = "bonjour";
    assert_eq!(app.get::<French>()?.0, "bonjour");

    let again = app.expose::<French, dyn Greeter>(|it| it, |it| it);
    assert!(matches!(again, Err(CoreError::Duplicate(_))));
    Ok(())
}

#[test]
fn a_missing_entry_says_what_is_registered() -> Result {
    let mut app = App::default();
    assert_eq!(help(&app.get::<u8>().unwrap_err()), "registered: nothing");
    app.add_model(Journal::default())?;
    app.add_utility(French("salut"))?;
    let missing = app.get::<u8>().unwrap_err();
    assert_eq!(missing.to_string(), "`u8` is not registered");
    assert_eq!(help(&missing), "registered: journal, french");
    Ok(())
}

#[test]
fn a_second_instance_is_refused_and_the_first_stays() -> Result {
    let mut app = App::default();
    app.add_utility(French("salut"))?;
    assert_eq!(
        app.add_model(French("allô")).unwrap_err().to_string(),
        "`french` is registered twice"
    );
    assert_eq!(app.get::<French>()?.0, "salut");
    Ok(())
}

#[test]
fn a_running_component_cannot_look_itself_up() -> Result {
    struct Vain;
    impl Component for Vain {}
    impl System for Vain {
        fn update(&mut self, app: &mut App) -> Result {
            Ok(app.get::<Vain>().map(drop)?)
        }
    }
    let mut app = ready(Config::default(), |app| Ok(app.add_system(Vain)?))?;
    assert_eq!(
        greenroom_base::describe(&app.tick().unwrap_err()),
        "`vain` failed to update: `vain` is running, so it cannot be looked up"
    );
    assert!(app.get::<Vain>().is_ok());
    Ok(())
}

#[test]
fn entries_are_still_found_after_an_earlier_one_is_removed() -> Result {
    struct Dud;
    impl Component for Dud {
        fn init(&mut self, _: &mut App) -> Result {
            miette::bail!("no fuse")
        }
    }
    let mut config = Config::default();
    config.allow_late_registration = true;
    let mut app = ready(config, |_| Ok(()))?;
    app.add_utility(Dud)?;
    app.add_utility(French("salut"))?;
    app.expose::<French, dyn Greeter>(|it| it, |it| it)?;
    assert!(app.tick().is_err());
    app.tick()?;

    assert_eq!(*app.get_mut::<dyn Greeter>()?.word(), "salut");
    let lent = app.lend_component(Owner::named("french"), |lent, _| Ok(lent.is::<French>()));
    assert_eq!(lent.transpose()?, Some(true));
    assert!(app.lend_component(Owner::named("dud"), |_, _| Ok(())).is_none());
    Ok(())
}
