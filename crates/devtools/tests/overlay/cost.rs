use greenroom_abstractions::{InputEvent, Key};
use greenroom_devtools::AssetRow;

use crate::rig::{OUTSIDE, Rig};

#[test]
fn closed_it_allocates_nothing_looks_at_nothing_and_draws_nothing() {
    let mut reclosed = Rig::open();
    reclosed.tap(Key::Backquote);
    for mut rig in [Rig::closed(), reclosed] {
        let play = |rig: &mut Rig| {
            rig.heard.clear();
            rig.tap(Key::W);
            rig.input_event(InputEvent::PointerMoved(OUTSIDE));
            rig.frame();
        };
        play(&mut rig);
        rig.game.looks.set(0);
        let allocations = allocation_counter::measure(|| (0..100).for_each(|_| play(&mut rig)));
        assert_eq!((allocations.count_total, rig.game.looks.get()), (0, 0));
        assert!(rig.overlay.triangles().is_empty());
    }
}

#[test]
fn open_and_left_alone_it_looks_about_ten_times_a_second() {
    let mut rig = Rig::open();
    (0..30).for_each(|_| rig.frame());
    rig.game.looks.set(0);
    for _ in 0..60 {
        rig.input_event(InputEvent::PointerMoved(OUTSIDE));
        rig.frame();
    }
    assert!((8..=10).contains(&rig.game.looks.get()), "{:?}", rig.game.looks);
}

#[test]
fn a_long_list_of_assets_draws_only_its_visible_rows() {
    let vertices = |count: usize| {
        let mut rig = Rig::open();
        let row = |index| AssetRow { name: format!("{index:05}.png"), ..AssetRow::default() };
        rig.game.assets = (0..count).map(row).collect();
        rig.overlay.select("Assets");
        rig.find("00000.png").unwrap();
        rig.overlay.triangles().iter().map(|mesh| mesh.vertices().len()).sum::<usize>()
    };
    assert!(vertices(10_000) < vertices(20) + 100);
}
