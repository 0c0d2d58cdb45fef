//! The page as the game's window.

use serde_json::{Value, json};

use crate::{
    gallery,
    rig::{ALT, Tab},
};

const MAY_CLOSE: &str = "dispatchEvent(new Event('beforeunload', { cancelable: true }))";

fn alt_enter(tab: &mut Tab) {
    tab.key_with(ALT, "keyDown", "Enter");
    tab.key_with(ALT, "keyUp", "Enter");
}

/// Waits until the page is so, and checks that the game agrees.
#[track_caller]
fn assert_fullscreen(tab: &mut Tab, is_so: bool) {
    tab.wait_until(&format!("Boolean(document.fullscreenElement) == {is_so}"));
    tab.let_it_tick();
    assert_eq!(tab.exec("facts")[0], is_so);
}

fn heard(tab: &mut Tab) -> Value {
    tab.let_it_tick();
    tab.exec("heard")
}

#[test]
fn the_page_follows_the_games_window() {
    let Some((mut tab, url)) = gallery::play("probe") else { return };
    a_calm_end(&mut tab);
    full_screen(&mut tab, &url);
    the_title_the_icon_and_the_cursor(&mut tab);
    a_captured_cursor(&mut tab);
    // The game objects now that it has seen the pointer.
    assert_eq!(tab.eval(MAY_CLOSE), false);
    tab.wait_until("document.title == 'Save first?'");
    the_frame_limit(&mut tab);
    tab.assert_untroubled();
}

/// The game quits when it is asked to close.
fn a_calm_end(tab: &mut Tab) {
    assert_eq!(tab.eval(MAY_CLOSE), true);
    assert_eq!(tab.wait_for_dialog(), json!(["Thanks for playing.", "Play again"]));
    assert_eq!((tab.eval("greenroom.state"), tab.message()), (json!("ended"), String::new()));
    tab.screenshot("ended");
    tab.take_console();
    tab.type_key("Enter", "\r");
    tab.wait_for_console(&["drawing with"]);
    tab.wait_until("window.greenroom?.state == 'running'");
    tab.let_it_tick();
}

/// After a reload it comes back at the first gesture.
fn full_screen(tab: &mut Tab, url: &str) {
    assert_eq!(tab.exec("facts"), json!([false, false]), "it is a window, and cannot quit");
    for is_so in [true, false, true] {
        alt_enter(tab);
        assert_fullscreen(tab, is_so);
    }
    assert_eq!(heard(tab), json!([]), "that Enter confirms nothing");

    tab.play(url);
    assert_eq!(tab.exec("facts")[0], true);
    assert_eq!(tab.eval("document.fullscreenElement"), Value::Null);
    tab.press("KeyJ");
    assert_fullscreen(tab, true);

    // As Escape does, which only a real keyboard can send.
    tab.eval("document.exitFullscreen()");
    assert_fullscreen(tab, false);
    tab.press("KeyJ");
    assert_fullscreen(tab, false);
}

fn the_title_the_icon_and_the_cursor(tab: &mut Tab) {
    let cursor = "getComputedStyle(document.querySelector('canvas')).cursor";
    tab.exec("dress");
    tab.let_it_tick();
    assert_eq!(tab.eval("document.title"), "<b>Dressed</b>");
    let icon = tab.eval("document.querySelector('link[rel=icon]').href");
    assert_eq!(tab.eval(cursor), format!("url({icon}) 1 2, default"));
    let pixels = format!(
        "Promise.all([{icon}, 'assets/sword.png'].map(async (src) => {{
            const image = Object.assign(new Image(), {{ src }});
            await image.decode();
            const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
            pen.drawImage(image, 0, 0);
            return [image.width, ...pen.getImageData(0, 0, image.width, image.height).data];
        }}))"
    );
    let pixels = tab.eval(&pixels);
    assert_eq!(pixels[0], pixels[1]);

    tab.exec("hide");
    tab.let_it_tick();
    assert_eq!(tab.eval(cursor), "none");
}

/// A click captures it, and freeing it is a loss of focus.
fn a_captured_cursor(tab: &mut Tab) {
    tab.exec("capture");
    for _ in 0..2 {
        tab.click([50, 50]);
        tab.wait_until("document.pointerLockElement");
        tab.eval("dispatchEvent(new MouseEvent('mousemove', { movementX: 900, movementY: -4 }))");
        tab.let_it_tick();
        tab.eval("document.exitPointerLock()");
        tab.wait_until("!document.pointerLockElement");
        tab.let_it_tick();
    }
    assert_eq!(heard(tab), json!(["FocusLost", "FocusGained", "FocusLost"]));
    assert_eq!(tab.exec("motion"), json!([1800, -8]));

    tab.click([50, 50]);
    tab.wait_until("document.pointerLockElement");
    tab.exec("hide");
    tab.wait_until("!document.pointerLockElement");
    assert_eq!(heard(tab), json!(["FocusGained"]));
}

fn the_frame_limit(tab: &mut Tab) {
    // The page is handed two seconds of a display that shows 60 frames in each.
    tab.exec("limit(20)");
    tab.let_it_tick();
    let frames = tab.eval(
        "new Promise((done) => (requestAnimationFrame = (first) => {
            let next = first;
            requestAnimationFrame = (frame) => (next = frame);
            setTimeout(() => {
                const show = (index) => next(1e7 + index * 1000 / 60);
                for (let index = 0; index < 6; index++) show(index);
                const before = greenroom.frames;
                for (let index = 6; index < 126; index++) show(index);
                done(greenroom.frames - before);
            });
        }))",
    );
    assert_eq!(frames, 40);
}
