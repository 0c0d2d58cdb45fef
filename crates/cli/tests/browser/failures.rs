//! A bad server, and a browser that lacks something.

use crate::{
    crypt::{SIZE, shows_logo, wait_for_scene},
    rig::{CRYPT, Fault, FileServer, Tab, WebGl, assert_says},
};

const FAULTS: [(Fault, &str); 3] =
    [(Fault::NotFound, "404"), (Fault::Page, "HTML page"), (Fault::Dropped, "connection")];

#[test]
fn a_failed_download_names_its_url_rolls_the_switch_back_and_can_be_tried_again() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    let (server, room) = (FileServer::new(&CRYPT), "assets/rooms/first-steps.tmx");
    tab.play(&server.url);
    for (fault, cause) in FAULTS {
        server.spoil(room, fault);
        tab.press("Enter");
        assert_says(tab.wait_for_message(cause), &format!("{}{room}", server.url));
        assert_says(tab.exec("scene.rollback"), cause);
        assert_eq!(tab.exec("scene.current")["id"], "welcome");
    }
    tab.screenshot("failed-download");
    server.mend();
    tab.press("Enter");
    wait_for_scene(&mut tab, "playing");
    assert_eq!(tab.message(), "");
}

#[test]
fn a_game_that_cannot_start_says_which_file_is_at_fault() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    let server = FileServer::new(&CRYPT);
    let files = ["build.json", "gl1/game.js", "gl1/game_bg.wasm", "assets/logo.png"];
    for (file, (fault, _)) in files.into_iter().zip(FAULTS.into_iter().cycle()) {
        server.spoil(file, fault);
        tab.go(&server.url);
        tab.wait_until("window.greenroom?.state == 'failed'");
        assert_says(tab.message(), &format!("{}{file}", server.url));
        server.mend();
    }
    tab.screenshot("failed-start");

    server.spoil("greenroom/stage.js", Fault::NotFound);
    tab.go(&server.url);
    tab.wait_for_message(&format!("{}greenroom/", server.url));
    server.mend();
    tab.play(&server.url);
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
