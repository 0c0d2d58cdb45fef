use greenroom_animation::Clip;

use super::*;

/// The marks of the spine, the arm, the head and the leg.
fn marks(hero: &Animator) -> [f32; 4] {
    ["spine", "arm", "head", "leg"].map(|joint| local(&assets(), hero, joint).x)
}

fn with(layer: Layer, clip: &'static str) -> Animator {
    let mut hero = playing("run").with_layer(layer);
    hero.layer_mut("top").expect("it is called so").play(clip, 0.0);
    hero
}

#[test]
fn a_mask_covers_what_is_within_its_joints_and_the_nearest_decides() {
    let top = || Layer::new("top");
    assert_eq!(marks(&with(top(), "wave")), [8.0; 4]);
    assert_eq!(marks(&with(top().mask(["spine"]), "wave")), [8.0, 8.0, 8.0, 2.0]);
    assert_eq!(marks(&with(top().except(["spine"]), "wave")), [2.0, 2.0, 2.0, 8.0]);
    let nested = top().mask(["hips", "arm"]).except(["spine"]);
    assert_eq!(marks(&with(nested, "wave")), [2.0, 8.0, 2.0, 8.0]);
}

#[test]
fn a_layer_fades_in_and_out_over_what_is_below_and_has_a_weight() {
    let (assets, mut hero) = (assets(), playing("run").with_layer(Layer::new("top").mask(["arm"])));
    hero.layer_mut("top").unwrap().play(Clip::new("wave").event("hi", 0.3), 0.5);
    hero.advance(&assets, 0.25).unwrap();
    assert_eq!(marks(&hero), [2.0, 5.0, 2.0, 2.0]);

    let mut muted = hero.clone();
    muted.layer_mut("top").unwrap().set_weight(0.0);
    hero.layer_mut("top").unwrap().set_weight(0.5);
    for (hero, mark, is_heard) in [(&mut muted, 2.0, false), (&mut hero, 5.0, true)] {
        hero.advance(&assets, 0.25).unwrap();
        assert_eq!((marks(hero)[1], hero.fired("hi")), (mark, is_heard));
    }
    hero.layer_mut("top").unwrap().stop(0.5);
    hero.advance(&assets, 0.25).unwrap();
    assert_eq!(marks(&hero)[1], 3.5);
}

#[test]
fn an_additive_layer_adds_the_difference_from_its_reference() {
    let assets = assets();
    let mut hero = with(Layer::new("top").mask(["arm"]).additive(), "wave");
    hero.advance(&assets, 0.25).unwrap();
    assert_eq!(local(&assets, &hero, "arm"), Vec3::new(2.0, 0.5 + 0.25, 0.0));
    assert_eq!(local(&assets, &hero, "leg"), Vec3::new(2.0, 0.5, 0.0));

    let mut hero = with(Layer::new("top").additive_from("walk"), "lean");
    assert_eq!(marks(&hero), [2.0 + 3.0; 4]);
    hero.layer_mut("top").unwrap().stop(1.0);
    hero.advance(&assets, 0.5).unwrap();
    assert_eq!(marks(&hero), [2.0 + 1.5; 4]);
}

#[test]
fn unknown_joints_and_layers_are_named() {
    let mut hero = with(Layer::new("top").mask(["spin"]), "wave");
    let error = hero.advance(&assets(), TICK).unwrap_err();
    assert_eq!(told(&error), "`hero.glb` has no joint `spin`; did you mean `spine`?");
    assert!(told(&hero.layer_mut("tops").unwrap_err()).ends_with("did you mean `top`?"));
}
