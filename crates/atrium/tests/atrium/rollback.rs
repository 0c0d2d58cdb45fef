use greenroom::prelude::Key;
use greenroom_host::{FolderSource, asset_cache};
use greenroom_tests::assert_rolls_back_as_it_resumes;

use crate::rig::in_crate;

#[test]
fn the_courtyard_goes_back_in_place_as_it_would_resume() {
    let assets = asset_cache(FolderSource::new(in_crate("assets")));
    let keys = [Key::W, Key::A, Key::S, Key::D, Key::Space];
    assert_eq!(assert_rolls_back_as_it_resumes(atrium::game, assets, None, &keys, 6), 6);
}
