//! Which changes to a type need a step, and that the step that is shown works.

use std::{collections::BTreeMap, fmt::Debug};

use glam::{Vec2, Vec3};
use greenroom_state::{Schema, StateError};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{V1, restore};

macro_rules! state {
    ($($item:item)*) => { $(#[derive(Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

state! {
    struct Old { hp: u32 }
    struct Renamed { #[serde(default)] health: u32 }
    struct Grown { hp: u64, #[serde(default)] mana: u32, pet: Option<u8> }
    struct Needy { hp: u32, mana: u32 }
    struct Emptied {}
    struct Party<T> { members: Vec<Option<T>> }
    struct Flat<T> { id: u8, #[serde(flatten)] rest: T }
    #[serde(tag = "type")]
    enum Tagged<T> { Busy { with: T } }
    enum Before { Run(Old), Fly }
    enum After { Run(Renamed), Glide }
    enum Bare { Run }
}

fn refusal<New: Serialize + DeserializeOwned + Debug>(old: impl Serialize) -> (String, String) {
    match restore::<New>(&old, &V1) {
        Err(StateError::NeedsMigration { path, step, .. }) => (path, step),
        other => panic!("not refused: {other:?}"),
    }
}

/// Checks that the change is refused at this path with this very step, and that the step mends it.
macro_rules! mended {
    ($old:expr => $new:expr, $path:literal, $($edit:tt)*) => {{
        fn refusal_like<T: Serialize + DeserializeOwned + Debug>(_: &T) -> (String, String) {
            refusal::<T>($old)
        }
        let step = format!(r#"Schema::new("game", 2).step(1, |data| data.{})"#, stringify!($($edit)*));
        assert_eq!(refusal_like(&$new), ($path.into(), step));
        let schema = Schema::new("game", 2).step(1, |data| data.$($edit)*);
        assert_eq!(restore(&$old, &schema), Ok($new));
    }};
}

const OLD: Old = Old { hp: 7 };
const RENAMED: Renamed = Renamed { health: 7 };

#[test]
fn changes_that_lose_nothing_need_no_step() {
    assert_eq!(restore(&OLD, &V1), Ok(Grown { hp: 7, mana: 0, pet: None }));
    assert_eq!(restore(&(), &V1), Ok(Renamed { health: 0 }));
    assert_eq!(restore(&(1.5_f32, 0.1_f64, 200_i64), &V1), Ok((1.5_f64, 0.1_f32, 200_u8)));
    let grown = Flat { id: 1, rest: Grown { hp: 7, mana: 0, pet: None } };
    assert_eq!(restore(&Flat { id: 1, rest: OLD }, &V1), Ok(grown));
}

#[test]
fn a_lost_field_is_refused_even_when_the_new_one_has_a_default() {
    mended!(OLD => RENAMED, "hp", rename("hp", "health"));
    mended!(OLD => Emptied {}, "hp", remove("hp"));
    mended!(
        Party { members: vec![None, Some(OLD)] } => Party { members: vec![None, Some(RENAMED)] },
        "members[1].hp", rename("members.*.hp", "health")
    );
    mended!(
        BTreeMap::from([('a', (1, OLD))]) => BTreeMap::from([('a', (1, RENAMED))]),
        "['a'].1.hp", rename("*.1.hp", "health")
    );
    mended!(Before::Run(OLD) => After::Run(RENAMED), "Run.hp", rename("Run.hp", "health"));
    mended!(Before::Run(OLD) => Bare::Run, "Run", remove("Run"));
}

#[test]
fn a_field_lost_inside_serdes_own_copy_is_refused_too() {
    mended!(
        Flat { id: 1, rest: OLD } => Flat { id: 1, rest: RENAMED },
        "hp", rename("hp", "health")
    );
    mended!(
        Tagged::Busy { with: OLD } => Tagged::Busy { with: RENAMED },
        "with.hp", rename("with.hp", "health")
    );
    assert_eq!(refusal::<Tagged<f32>>(Tagged::Busy { with: 1 }).0, "with");
}

#[test]
fn a_changed_type_is_refused() {
    refusal::<f32>(1_u32);
    refusal::<u32>(1.0_f32);
    refusal::<f32>(std::f64::consts::PI);
    refusal::<u8>(256);
    refusal::<u32>(-1);
    refusal::<String>('c');
    refusal::<Option<u8>>(1);
    refusal::<Old>((7,));
    refusal::<Vec2>(Vec3::ONE);
    refusal::<Vec3>(Vec2::ONE);
    refusal::<Bare>(0);
    let (_, step) = refusal::<BTreeMap<String, u8>>(BTreeMap::from([(1, 1)]));
    assert!(step.contains(r##"convert("#", "##), "{step}");
}

#[test]
fn the_message_names_the_place_the_cause_and_the_step() {
    let error = restore::<Party<f32>>(&Party { members: vec![Some(3)] }, &V1).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`game` does not fit its saved state: found integer `3` instead of f32 at `members[0]`; \
         migrate it with `Schema::new(\"game\", 2).step(1, |data| data.convert(\"members.*\", \
         |old: /* its old type */| /* its new value */))`"
    );
    assert!(refusal::<Needy>(OLD).1.contains(r#"add("mana", "#));
    let (_, step) = refusal::<After>(Before::Fly);
    assert!(step.contains(r#"rename_variant("", "Fly", /* one of ["Run", "Glide"] */)"#), "{step}");
}
