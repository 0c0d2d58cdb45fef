//! Files as people save them, all the way from a source to a game.

use greenroom::prelude::*;
use greenroom_host::{MemorySource, asset_cache};

use crate::{
    dungeon::game,
    rig::{Drive, Rig, assert_says, message, start},
};

#[test]
fn a_games_data_may_have_comments_and_a_mistake_keeps_its_column() {
    let rig = Rig::new();
    rig.write("assets/rules.json", "// Péage\n{ \"toll\": 5, }");
    let Some(mut session) = rig.play(game) else { return };
    assert!(session.assets().contains(&"rules.json".into()));

    rig.write("assets/rules.json", "// Péage\n{ /* é */ \"é\": 0, \"toll\": true, }");
    let Some(Err(error)) = start(game, rig.flags()) else { panic!("the game starts") };
    assert_says(message(Err::<(), _>(error)), &["at line 2 column 30"]);
}

#[test]
fn a_map_follows_its_tiled_project() {
    const CAVE: Handle<TileMap> = Handle::new("maps/cave.tmx");
    let project = |speed| {
        format!(
            r#"{{"propertyTypes": [{{"type": "class", "name": "bat", "useAs": ["object"],
            "members": [{{"name": "speed", "type": "int", "value": {speed}}}]}}]}}"#
        )
    };
    let files = MemorySource::default();
    files.insert(
        "maps/cave.tmx",
        r#"<map width="1" height="1" tilewidth="1" tileheight="1">
        <objectgroup><object name="it" type="bat"/></objectgroup></map>"#,
    );
    let mut cache = asset_cache(files.clone());
    cache.watch().unwrap();
    cache.load(CAVE).unwrap();
    let mut speed = || {
        cache.wait_until_idle();
        cache.poll(&mut Vec::new(), &mut Vec::new());
        CAVE.get(&cache).unwrap().object("it").unwrap().properties.int("speed")
    };
    assert_eq!(speed(), None);
    for (text, expected) in [(project(2), 2), (project(3), 3), ("{ broken".into(), 3)] {
        files.insert("My game.tiled-project", text);
        assert_eq!(speed(), Some(expected));
    }
}
