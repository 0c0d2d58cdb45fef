//! Each sample's recordings, which a desktop made and which have every tick's checksums, in a browser.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::rig::{ATRIUM, CRYPT, FileServer, QUARRY, Tab, WebGl, assert_says, checkout};

/// What the page says of a recording: null, or where the game parted from it.
fn replay(tab: &mut Tab, url: &str, recording: &str) -> Value {
    tab.play(url);
    tab.let_it_tick();
    let bytes = format!("new TextEncoder().encode({})", json!(recording));
    tab.eval(&format!("hurry(greenroom.replay({bytes})).then(() => null, (it) => it.message)"))
}

fn assert_goes_as_on_the_desktop(sample: &str, package: &Path) {
    let Some(mut tab) = Tab::open(WebGl::One, [320, 180]) else { return };
    let server = FileServer::new(package);
    let files = fs::read_dir(checkout(&format!("crates/{sample}/tests/recordings"))).unwrap();
    let recordings = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let recordings = Vec::from_iter(recordings);
    for recording in &recordings {
        assert_eq!(replay(&mut tab, &server.url, recording), Value::Null);
    }

    // The comparison is real: without the player's presses, the same recording fails.
    let idle = recordings[0].lines().map(|line| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        _ = line.get_mut("tick").and_then(|tick| tick.as_object_mut()?.remove("input"));
        format!("{line}\n")
    });
    assert_says(replay(&mut tab, &server.url, &String::from_iter(idle)), "diverged");
}

#[test]
fn crypt_gives_the_same_bytes() {
    assert_goes_as_on_the_desktop("crypt", &CRYPT);
}

#[test]
#[ignore = "builds physics for the web"]
fn quarry_gives_the_same_bytes() {
    assert_goes_as_on_the_desktop("quarry", &QUARRY);
}

#[test]
#[ignore = "builds physics for the web"]
fn atrium_gives_the_same_bytes() {
    assert_goes_as_on_the_desktop("atrium", &ATRIUM);
}
