use greenroom::prelude::Key;
use greenroom_host::{FolderSource, asset_cache};
use greenroom_tests::assert_rolls_back_as_it_resumes;

#[test]
fn a_room_goes_back_in_place_as_it_would_resume() {
    let assets = asset_cache(FolderSource::new(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")));
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Z];
    let in_place = assert_rolls_back_as_it_resumes(crypt::game, assets, Some("playing"), &keys, 20);
    assert!(in_place >= 10, "{in_place}");
}
