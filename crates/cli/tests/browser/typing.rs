//! What reaches a game that wants text.

use serde_json::{Value, json};

use crate::{
    gallery,
    quarry::only_scene,
    rig::{CONTROL, SHIFT, Tab},
};

fn heard(tab: &mut Tab) -> Value {
    tab.let_it_tick();
    tab.exec("heard")
}

fn composition(tab: &mut Tab) -> Value {
    tab.let_it_tick();
    tab.exec("composition")
}

#[test]
fn keys_an_input_method_a_phone_and_the_clipboard_give_text_and_edits_in_order() {
    let Some((mut tab, _)) = gallery::play("probe") else { return };
    tab.type_key("KeyA", "a");
    assert_eq!(heard(&mut tab), json!([]), "no text comes before it is wanted");
    tab.exec("text(true)");
    tab.wait_until("document.activeElement == typing");
    let place =
        "{ const { x, y, width, height } = typing.getBoundingClientRect(); [x, y, width, height] }";
    assert_eq!(tab.eval(place), json!([20, 30, 100, 20]));

    // The layout decides, and a space confirms nothing.
    tab.type_key("KeyQ", "ж");
    tab.type_key("Space", " ");
    tab.press("Backspace");
    tab.key_with(CONTROL | SHIFT, "keyDown", "ArrowLeft");
    assert_eq!(heard(&mut tab), json!(["ж", " ", "Backspace false", "WordLeft true"]));

    tab.compose("にほ");
    assert_eq!(composition(&mut tab), json!(["にほ", 6]));
    let enter =
        json!({ "type": "keyDown", "code": "Enter", "key": "Enter", "windowsVirtualKeyCode": 229 });
    tab.call("Input.dispatchKeyEvent", enter);
    tab.commit("日本");
    tab.compose("cancelled");
    tab.compose("");
    assert_eq!((composition(&mut tab), heard(&mut tab)), (Value::Null, json!(["日", "本"])));

    a_phone(&mut tab);
    the_clipboard(&mut tab);

    tab.press("Enter");
    tab.exec("text(false)");
    tab.wait_until("document.activeElement instanceof HTMLCanvasElement && typing.hidden");
    assert_eq!(heard(&mut tab), json!(["confirm"]));
    tab.assert_untroubled();
}

/// Its keyboard names no keys, and edits the field.
fn a_phone(tab: &mut Tab) {
    tab.tap([60, 40]);
    tab.commit("😀");
    for _ in 0..3 {
        tab.eval("document.execCommand('delete')");
    }
    assert_eq!(heard(tab), json!(["😀", "Backspace false", "Backspace false", "Backspace false"]));

    // It corrects a word that it has given, and a tap elsewhere keeps the one that it is composing.
    tab.commit("teh");
    tab.eval("typing.setSelectionRange(typing.value.length - 3, typing.value.length)");
    tab.commit("the");
    tab.compose("n");
    tab.tap([200, 100]);
    let corrected = json!(["t", "e", "h", "Backspace false", "Backspace false", "h", "e", "n"]);
    assert_eq!((composition(tab), heard(tab)), (Value::Null, corrected));
}

fn the_clipboard(tab: &mut Tab) {
    let paste = json!({ "type": "keyDown", "code": "KeyV", "key": "v", "modifiers": CONTROL, "commands": ["paste"] });
    // On a Russian layout.
    let copy = json!({ "type": "keyDown", "code": "KeyC", "key": "с", "modifiers": CONTROL });
    tab.call("Input.dispatchKeyEvent", copy);
    tab.wait_for("the copied text", |tab| {
        tab.let_it_tick();
        tab.call("Input.dispatchKeyEvent", paste.clone());
        heard(tab) == json!(["c", "o", "p", "i", "é"])
    });

    tab.eval(
        r"const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', 'a\r\n\u0007b'.padEnd(1 << 20, 'x'));
        typing.dispatchEvent(new ClipboardEvent('paste', { clipboardData }))",
    );
    let pasted = heard(tab);
    let pasted = pasted.as_array().unwrap();
    assert_eq!((pasted.len(), json!(pasted[..4])), (4096, json!(["a", "\n", "b", "x"])));
}

#[test]
fn a_name_is_typed_with_a_dead_key_and_an_input_method_and_outlives_the_page() {
    let Some((mut tab, url)) = gallery::play("text_field") else { return };
    let naming = |tab: &mut Tab| {
        tab.let_it_tick();
        let scene = only_scene(tab);
        json!([scene["name"], scene["guest"]])
    };
    tab.wait_until("document.activeElement == typing");
    let select_all = json!({ "type": "keyDown", "code": "KeyQ", "key": "a", "modifiers": CONTROL });
    tab.call("Input.dispatchKeyEvent", select_all);
    tab.type_key("KeyN", "N");
    tab.type_key("KeyO", "o");
    // On Linux and a Mac a dead key composes. On Windows it sends nothing, and the next key has the accent.
    let dead = json!({ "type": "rawKeyDown", "code": "BracketLeft", "key": "Dead" });
    tab.call("Input.dispatchKeyEvent", dead.clone());
    tab.compose("´");
    tab.commit("é");
    tab.call("Input.dispatchKeyEvent", dead);
    tab.type_key("KeyE", "ë");
    tab.type_key("Space", " ");
    tab.compose("やまだ");
    assert_eq!(naming(&mut tab), json!(["Noéë ", null]));
    tab.screenshot("composing");
    tab.commit("山田");
    tab.press("Enter");
    assert_eq!(naming(&mut tab), json!(["Noéë 山田", "Noéë 山田"]));
    assert_eq!(tab.eval("typing.hidden"), true);

    tab.exec("save(quick)");
    tab.play(&url);
    tab.exec("load(quick)");
    assert_eq!(naming(&mut tab)[0], "Noéë 山田");
    tab.assert_untroubled();
}
