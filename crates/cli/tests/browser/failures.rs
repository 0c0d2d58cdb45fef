//! A bad server, and a browser that lacks something.

use serde_json::json;

use crate::{
    crypt::{SIZE, shows_logo, turns, wait_for_scene},
    rig::{CRYPT, Fault, FileServer, Tab, WebGl, assert_says},
};

const FAULTS: [(Fault, &str); 3] =
    [(Fault::NotFound, "404"), (Fault::Page, "HTML page"), (Fault::Dropped, "connection")];

const PLAIN_WORDS: &str =
    "Part of the game could not be downloaded. Check your connection, and try again.";

#[test]
fn a_switch_whose_download_fails_is_cancelled_or_tried_again() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    let (server, room) = (FileServer::new(&CRYPT), "assets/rooms/first-steps.tmx");
    tab.play(&server.url);
    let fail = |tab: &mut Tab, cause| {
        assert_eq!(tab.wait_for_dialog(), json!([PLAIN_WORDS, "Try again", "Cancel"]));
        let url = format!("{}{room}", server.url);
        let trace = tab.take_console();
        assert!(
            trace.contains(&format!("cannot download {url}")) && trace.contains(cause),
            "{trace}"
        );
    };
    for (fault, cause) in FAULTS {
        server.spoil(room, fault);
        tab.key("keyDown", "Enter");
        tab.key("keyUp", "Enter");
        fail(&mut tab, cause);
        tab.click_on("accept");
        fail(&mut tab, cause);
        tab.press("Escape");
        assert_says(tab.exec("scene.rollback"), cause);
        assert_eq!(tab.exec("scene.current")["id"], "welcome");
        assert!(tab.exec("state.dump")["systems"]["notice"].is_null(), "the game shows no trace");
        assert_eq!((tab.eval("dialog.hidden"), tab.message()), (json!(true), String::new()));
    }

    tab.key("keyDown", "Enter");
    tab.wait_for_dialog();
    tab.screenshot("failed-download");
    server.mend();
    tab.take_console();
    tab.click_on("accept");
    wait_for_scene(&mut tab, "playing");
    tab.assert_untroubled();
}

#[test]
fn a_start_whose_download_fails_is_tried_again() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    let server = FileServer::new(&CRYPT);
    let files =
        ["greenroom/main.js", "build.json", "gl1/game.js", "gl1/game_bg.wasm", "assets/logo.png"];
    // Each try gets as far as the next file.
    for (file, (fault, _)) in files.into_iter().zip(FAULTS.into_iter().cycle()) {
        server.mend();
        server.spoil(file, fault);
        if file == files[0] {
            tab.go(&server.url)
        } else {
            tab.click_on("accept")
        }
        let url = format!("{}{}", server.url, file.trim_end_matches("main.js"));
        tab.wait_for_console(&["cannot ", &url]);
        let dialog = tab.wait_for_dialog();
        assert_says(&dialog[0], "could not be downloaded. Check your connection");
        assert_eq!(dialog.as_array().unwrap()[1..], ["Try again"]);
        assert_eq!(tab.message(), "");
    }
    tab.screenshot("failed-start");
    server.mend();
    tab.click_on("accept");
    tab.wait_until("greenroom.state == 'running'");
    tab.assert_untroubled();
}

#[test]
fn the_crypt_is_played_and_saved_without_the_sounds_that_fail_to_download() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    let server = FileServer::new(&CRYPT);
    server.spoil("assets/sounds/tune.ogg", Fault::Dropped);
    server.spoil("assets/sounds/step.wav", Fault::NotFound);
    tab.play(&server.url);
    tab.press("Enter");
    wait_for_scene(&mut tab, "playing");
    tab.press("ArrowUp");
    tab.exec("save(quick)");
    tab.press("ArrowUp");
    tab.exec("load(quick)");
    assert_eq!(turns(&mut tab), 1);
    tab.assert_untroubled();
    assert_says(tab.take_console(), "an optional asset is missing: cannot load `sounds/step.wav`");
}

#[test]
fn full_storage_fails_the_save_and_keeps_the_last_one() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    tab.play(&FileServer::new(&CRYPT).url);
    tab.exec("save(quick)");
    // The next save is larger, so it does not fit in the place of this one.
    tab.exec("scene.push(playing)");
    tab.eval(
        "for (let size = 1 << 23; size; size >>= 1) {
            try { localStorage.setItem(size, 'x'.repeat(size)) } catch {}
        }",
    );
    assert_says(&tab.ask("save(quick)")["error"], "storage is full");
    // A command's failure is its answer, and the game's own goes on the page. It saves a won room.
    for step in ["Up", "Up", "Right", "Right", "Right", "Up", "Up"] {
        tab.press(&format!("Arrow{step}"));
    }
    tab.wait_for_message("storage is full");
    tab.exec("load(quick)");
    assert_eq!(tab.exec("scene.current")["id"], "welcome");
}

#[test]
fn blocked_storage_gets_a_message_and_the_game_plays() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    // As a browser does in another site's frame, when it blocks third-party cookies.
    tab.prepare(
        "Object.defineProperty(window, 'localStorage', {
            get() { throw new DOMException('Access is denied', 'SecurityError') }
        })",
    );
    tab.play(&FileServer::new(&CRYPT).url);
    tab.wait_for_message("storage is blocked");
    tab.screenshot("blocked-storage");
    tab.press("Enter");
    wait_for_scene(&mut tab, "playing");
}

#[test]
fn without_webgl_the_page_says_so_and_downloads_no_code() {
    let Some(mut tab) = Tab::open(WebGl::None, SIZE) else { return };
    let server = FileServer::new(&CRYPT);
    tab.go(&server.url);
    tab.wait_for_message("needs WebGL,");
    assert!(!shows_logo(&mut tab, "no-webgl", 2));
    tab.go(&format!("{}?renderer=gl2", server.url));
    tab.wait_for_message("needs WebGL 2");
    tab.go(&format!("{}?renderer=<b>", server.url));
    tab.wait_for_message(r#"no renderer "<b>""#);
    assert!(server.renderers_downloaded().is_empty());
}
