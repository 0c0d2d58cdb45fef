use greenroom::prelude::Key;
use greenroom_host::{FolderSource, asset_cache};
use greenroom_tests::assert_rolls_back_as_it_resumes;

use crate::rig::in_crate;

#[test]
fn two_miners_go_back_in_place_as_they_would_resume() {
    let assets = asset_cache(FolderSource::new(in_crate("assets")));
    let keys = [Key::D, Key::D, Key::A, Key::Space, Key::F, Key::S, Key::Digit2, Key::Right];
    assert_eq!(assert_rolls_back_as_it_resumes(quarry::game, assets, Some("level"), &keys, 20), 20);
}
