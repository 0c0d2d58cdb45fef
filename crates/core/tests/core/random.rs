use std::array::from_fn;

use greenroom_core::{App, Config, Random};

/// The first output of `pcg32-demo`, from the reference implementation, with seed 42 and stream 54.
#[test]
fn the_bits_are_those_of_the_reference_pcg32() {
    let mut config = Config::default();
    config.seed = 42;
    let mut app = App::new(config);
    let expected = [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293, 0xbfa4_784b, 0xcbed_606e];
    assert_eq!(from_fn(|_| app.random.bits()), expected);
}

/// Recordings depend on these, so they may never change.
#[test]
fn what_is_derived_from_the_bits_is_pinned() {
    let mut random = Random::new(7);
    assert_eq!(random.unit(), 10_769_593.0 / 16_777_216.0);
    assert_eq!(random.between(-8.0, 8.0), -1_297_793.0 / 1_048_576.0);
    assert_eq!(from_fn(|_| random.int(-10..10)), [4, -1, 5, 3]);
    assert_eq!(from_fn(|_| random.chance(0.5)), [true, true, false, false]);
    assert_eq!(random.pick(b"abcde"), Some(&b'e'));
    let mut deck = from_fn(|index| index);
    random.shuffle(&mut deck);
    assert_eq!(deck, [0, 6, 2, 4, 5, 1, 7, 3]);
}

#[test]
fn the_edges_of_a_range_hold() {
    let mut random = Random::new(1);
    let mut rolls: Vec<_> = (0..200).map(|_| random.int(1..7)).collect();
    rolls.sort_unstable();
    rolls.dedup();
    assert_eq!(rolls, [1, 2, 3, 4, 5, 6]);

    let widest: [i32; 64] = from_fn(|_| random.int(i32::MIN..i32::MAX));
    assert!(widest.iter().any(|&it| it < -(1 << 30)) && widest.iter().any(|&it| it > 1 << 30));
    assert_eq!([(5, 5), (5, -5)].map(|(start, end)| random.int(start..end)), [5, 5]);
    assert_eq!(random.pick::<u8>(&[]), None);
    assert!((0..200).all(|_| random.chance(1.0) && !random.chance(0.0)));
}

#[test]
fn a_saved_source_carries_on() {
    let mut random = Random::new(9);
    random.bits();
    let mut restored: Random =
        serde_json::from_str(&serde_json::to_string(&random).unwrap()).unwrap();
    assert_eq!(from_fn::<_, 4, _>(|_| restored.bits()), from_fn(|_| random.bits()));
}
