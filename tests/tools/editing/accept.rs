//! `module.accept`.

use greenroom::{describe, prelude::*};
use serde_json::{Value, json};

use super::{get, start};
use crate::rig::{Rig, assert_says};

mod old {
    use greenroom::{
        entities::{Component, Entities},
        prelude::*,
    };
    use serde::{Deserialize, Serialize};

    pub(super) fn game() -> Game {
        let bag = [Item::Key, Item::Wand, Item::Key].into();
        let foes = (0..40).map(|hp| Foe { hp, shout: "grr".into() }).collect();
        Game::new("Keep")
            .model(Hero { gold: 7, luck: 3, name: 5, bag, foes })
            .model(Diary(vec![1]))
            .model(Best(9))
            .component::<Pet>()
            .component::<Curse>()
            .start(Hall::default())
            .scene(Shop)
    }

    #[derive(Serialize, Deserialize)]
    struct Hero {
        gold: u32,
        luck: u32,
        name: u32,
        bag: Vec<Item>,
        foes: Vec<Foe>,
    }
    impl Model for Hero {}

    #[derive(Serialize, Deserialize)]
    struct Foe {
        hp: u8,
        shout: String,
    }

    #[derive(Serialize, Deserialize)]
    enum Item {
        Key,
        Wand,
    }

    #[derive(Serialize, Deserialize)]
    struct Diary(Vec<u8>);
    impl Model for Diary {}

    #[derive(Serialize, Deserialize)]
    struct Best(u32);
    impl Model for Best {}

    #[derive(Serialize, Deserialize)]
    struct Pet {
        hearts: u8,
        likes: Item,
    }
    impl Component for Pet {}

    #[derive(Serialize, Deserialize)]
    struct Curse(u8);
    impl Component for Curse {}

    #[derive(Default, Serialize, Deserialize)]
    struct Hall {
        world: Entities,
    }

    impl Scene for Hall {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.on_timer("bell", |_, _| Ok(()));
            Ok(())
        }

        fn enter(&mut self, ctx: &mut Context) -> Result {
            self.world.spawn((Pet { hearts: 1, likes: Item::Wand }, Curse(1)));
            self.world.spawn(Pet { hearts: 2, likes: Item::Key });
            ctx.after("bell", 100.0)
        }
    }

    #[derive(Serialize, Deserialize)]
    struct Shop;
    impl Scene for Shop {}
}

mod new {
    use greenroom::{
        entities::{Component, Entities},
        prelude::*,
    };
    use serde::{Deserialize, Serialize};

    pub(super) fn game(panics: bool) -> Game {
        let hero = Hero { gold: 0, name: "Ann".into(), bag: vec![], foes: vec![], mana: 4 };
        Game::new("Keep")
            .model(hero)
            .model(Best(0))
            .component::<Pet>()
            .start(Hall { world: Entities::new(), panics })
    }

    #[derive(Serialize, Deserialize)]
    struct Hero {
        gold: u32,
        name: String,
        bag: Vec<Item>,
        foes: Vec<Foe>,
        mana: u8,
    }
    impl Model for Hero {}

    #[derive(Serialize, Deserialize)]
    struct Foe {
        hp: u8,
    }

    #[derive(Serialize, Deserialize)]
    enum Item {
        Rope,
        Key,
    }

    /// Its version has risen, with no step.
    #[derive(Serialize, Deserialize)]
    struct Best(u32);
    impl Model for Best {
        fn schema() -> Schema {
            Schema::new("best", 2)
        }
    }

    #[derive(Serialize, Deserialize)]
    struct Pet {
        hearts: u8,
        likes: Item,
        home: Vec2,
    }
    impl Component for Pet {}

    #[derive(Serialize, Deserialize)]
    struct Hall {
        world: Entities,
        panics: bool,
    }

    impl Scene for Hall {
        fn update(&mut self, _: &mut Context) -> Result {
            assert!(!self.panics, "the roof fell in");
            Ok(())
        }
    }
}

fn refuse(rig: &mut Rig, game: impl Fn() -> Game + 'static) -> String {
    describe(rig.session.replace(game).unwrap_err().as_ref())
}

#[test]
fn only_what_does_not_fit_is_dropped_and_each_loss_is_named() {
    let Some(mut rig) = start(old::game) else { return };
    assert_says(rig.refusal("module.accept"), &["no build is waiting"]);
    rig.run(&["scene.push(shop)", "pause"]);
    assert_says(refuse(&mut rig, || new::game(false)), &["`module.accept`"]);

    let answer = rig.run(&["module.accept"]);
    let dropped = answer["dropped"].as_array().unwrap().iter().filter_map(Value::as_str);
    assert_eq!(
        Vec::from_iter(dropped),
        [
            "models.hero.luck: dropped 3",
            "models.hero.name: dropped 5",
            "models.hero.bag.1: dropped \"Wand\"",
            "models.hero.foes.*.shout: dropped \"grr\"",
            "models.hero.mana: starts as 4",
            "models.diary: dropped: the game has no such type",
            "models.best: its migration failed or is missing, so it is read as it was saved",
            "scenes.hall#1.world.*.curse: dropped: the game has no such component",
            "scenes.hall#1.world.*.pet.likes: dropped \"Wand\"",
            "scenes.hall#1.world.*.pet.home: starts as [0.0,0.0]",
            "scenes.hall#1.panics: starts as false",
            "scenes.shop#2: dropped: the game has no such type",
            "the timer `bell` of `hall`: dropped: it has no handler",
        ]
    );
    let foes = Vec::from_iter((0..40).map(|hp| json!({ "hp": hp })));
    let hero = json!({ "gold": 7, "name": "Ann", "bag": ["Key", "Key"], "foes": foes, "mana": 4 });
    assert_eq!(get(&mut rig, "models"), json!({ "hero": hero, "best": 9 }));
    let pet =
        |hearts, likes| json!({ "pet": { "hearts": hearts, "likes": likes, "home": [0.0, 0.0] } });
    assert_eq!(
        get(&mut rig, "scenes.hall.world"),
        json!({ "0v1": pet(1, "Rope"), "1v1": pet(2, "Key") })
    );
    assert_eq!(rig.run(&["step(70)", "rewind(30)", "troubles"]), json!([]));
    assert_says(rig.refusal("module.accept"), &["no build is waiting"]);
}

#[test]
fn a_build_that_fails_all_the_same_leaves_the_old_game_whole() {
    let Some(mut rig) = start(old::game) else { return };
    let before = rig.run(&["pause", "state.dump"]);
    refuse(&mut rig, || new::game(true));
    let refusal = rig.refusal("module.accept");
    assert!(
        refusal.contains("the roof fell in") && !refusal.contains("module.accept"),
        "{refusal}"
    );
    assert_eq!(rig.run(&["state.dump"]), before);
}

#[test]
fn with_no_scene_left_the_first_one_starts_and_the_models_stay() {
    let Some(mut rig) = start(old::game) else { return };
    rig.run(&["scene.goto(shop)"]);
    refuse(&mut rig, || new::game(false));
    assert_says(rig.run(&["module.accept"]).to_string(), &["the first one starts"]);
    assert_eq!(rig.run(&["scene.current"])["stack"], json!(["hall"]));
    assert_eq!(get(&mut rig, "models.hero.gold"), 7);
}

#[test]
fn no_save_is_touched_and_one_that_still_loads_is_set_aside_by_the_next() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Score<T>(T);
    impl<T: serde::Serialize + serde::de::DeserializeOwned + 'static> Model for Score<T> {
        fn schema() -> Schema {
            Schema::new("score", 1)
        }
    }
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Field;
    impl Scene for Field {}

    let Some(mut rig) = start(|| Game::new("Keep").model(Score(200_u32)).start(Field)) else {
        return;
    };
    rig.run(&["save(one)", "state.set(models.score, 300)"]);
    let path = rig.path("saves/slot-one.save");
    let saved = std::fs::read(&path).unwrap();
    refuse(&mut rig, || Game::new("Keep").model(Score(0_u8)).start(Field));
    rig.run(&["module.accept", "wait(3)"]);
    assert_eq!((get(&mut rig, "models.score"), std::fs::read(&path).unwrap()), (json!(0), saved));

    rig.run(&["save(one)", "save(one)", "save(one)", "load(one.conflict)"]);
    assert_eq!(get(&mut rig, "models.score"), 200);
}
