//! What the page does around any game.

use serde_json::json;

use crate::{
    crypt::{PLAY, SIZE, shows_logo, turns, wait_for_scene},
    rig::{CRYPT, Fault, FileServer, Tab, WebGl},
};

/// Counts the audio contexts, and the buffers with some sound in them that reach a running one.
const EAVESDROPPER: &str = "
    const heard = (window.heard = { contexts: [], sounds: 0 });
    window.AudioContext = class extends AudioContext {
        constructor(...options) { heard.contexts.push(super(...options)) }
    };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...times) {
        const isLoud = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
        heard.sounds += isLoud && this.context.state == 'running';
        start.apply(this, times);
    };";

#[test]
fn it_plays_in_a_frame_whose_page_the_arrows_do_not_scroll() {
    let Some(mut tab) = Tab::open(WebGl::Two, [560, 330]) else { return };
    tab.window = "frames[0]";
    tab.play(&FileServer::new(&CRYPT).portal);
    assert!(shows_logo(&mut tab, "framed", 2));
    tab.tap(PLAY.map(|inside| inside + 20));
    wait_for_scene(&mut tab, "playing");
    tab.press("ArrowUp");
    tab.press("ArrowDown");
    assert_eq!(turns(&mut tab), 2);
    assert_eq!(tab.eval("parent.scrollY"), 0);
    tab.assert_untroubled();
}

#[test]
fn the_address_can_choose_the_renderer_and_a_bar_shows_its_download() {
    let Some(mut tab) = Tab::open(WebGl::Two, SIZE) else { return };
    let server = FileServer::new(&CRYPT);
    server.spoil("gl1/game_bg.wasm", Fault::Stalled);
    tab.go(&format!("{}?renderer=gl1", server.url));
    tab.wait_until(
        "window.progress?.checkVisibility() && Math.abs(progress.position - 0.5) < 0.01",
    );
    tab.screenshot("loading");
    server.mend();
    tab.wait_until("greenroom.state == 'running' && progress.hidden");
    assert_eq!(tab.eval("greenroom.renderer"), "gl1");
    assert_eq!(server.renderers_downloaded(), ["gl1"]);
}

#[test]
fn the_picture_and_the_touches_follow_the_size_and_the_pixel_ratio() {
    for (webgl, name) in [(WebGl::One, "gl1"), (WebGl::Two, "gl2")] {
        let Some(mut tab) = Tab::open(webgl, [300, 200]) else { return };
        tab.play(&FileServer::new(&CRYPT).url);
        assert!(shows_logo(&mut tab, &format!("{name}-small"), 1));

        tab.resize([256, 144], 3);
        tab.let_it_tick();
        let canvas =
            "{ const { width, height } = document.querySelector('canvas'); [width, height] }";
        assert_eq!(tab.eval(canvas), json!([768, 432]));
        assert!(shows_logo(&mut tab, &format!("{name}-dense"), 3));
        tab.tap(PLAY.map(|doubled| doubled / 2));
        wait_for_scene(&mut tab, "playing");
        tab.assert_untroubled();
    }
}

#[test]
fn sound_starts_at_the_first_gesture_and_a_hidden_tab_stands_still() {
    let Some(mut tab) = Tab::open(WebGl::One, SIZE) else { return };
    tab.prepare(EAVESDROPPER);
    tab.play(&FileServer::new(&CRYPT).url);
    tab.let_it_tick();
    assert_eq!(tab.eval("heard.contexts.length"), 0);
    tab.tap([5, 5]);
    tab.wait_until("heard.sounds > 0");

    let other = tab.call("Target.createTarget", json!({ "url": "about:blank" }));
    tab.wait_until("document.hidden");
    let after_a_second =
        "new Promise((done) => setTimeout(() => done([greenroom.frames, heard.sounds]), 1000))";
    tab.wait_for("silence", |tab| tab.eval(after_a_second) == tab.eval(after_a_second));
    let hidden = tab.eval(after_a_second);

    tab.call("Target.closeTarget", other);
    tab.call("Page.bringToFront", json!({}));
    tab.wait_until(&format!("greenroom.frames > {} && heard.sounds > {}", hidden[0], hidden[1]));
    assert_eq!(tab.eval("heard.contexts.length"), 1);
    tab.assert_untroubled();
}
