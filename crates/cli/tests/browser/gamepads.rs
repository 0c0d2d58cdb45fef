//! Two players, on stand-ins for the browser's gamepads and its keyboard layout.

use serde_json::{Value, json};

use crate::rig::{FileServer, Game, Tab, WebGl};

const STAND_INS: &str = "
    Object.assign(window, { pads: [null, null], felt: [] });
    window.plug = (index, id) => (pads[index] = {
        index, id, axes: [0, 0, 0, 0], buttons: [{ value: 0 }],
        vibrationActuator: {
            playEffect: async (_, { duration, strongMagnitude }) => felt.push([id, duration, strongMagnitude]),
            reset: async () => felt.push([id, 'stop']),
        },
    });
    navigator.getGamepads = () => pads;
    navigator.keyboard.getLayoutMap = async () => new Map([['KeyW', 'z']]);";

const COMMAND: &str = r#"
    setup.command("seen", "", |_, ctx, ()| {
        let devices = [0, 1].map(|it| format!("{:?}", Vec::from_iter(ctx.devices(it))));
        let ways = [ctx.player(0)?.direction(), ctx.player(1)?.direction()];
        let ways = ways.map(|way| (way * 128.0).round().as_ivec2());
        Ok((devices, ways, [Key::W, Key::A].map(|key| ctx.label(key).to_string())))
    });
    setup.command("shake", "", |_, ctx, ()| ctx.rumble_for(1, Rumble::new(0.5, 2.0)));
    setup.load(HERO);"#;

/// Runs a script, and gives the players' devices, their directions in 128ths, and two labels.
fn after(tab: &mut Tab, script: &str) -> Value {
    tab.eval(&format!("{script}; null"));
    tab.let_it_tick();
    tab.exec("seen")
}

#[test]
fn gamepads_join_steer_rumble_and_come_back_under_another_index() {
    let Some(mut tab) = Tab::open(WebGl::One, [320, 180]) else { return };
    let game = Game::on_the_shared_engine("couch");
    let players = ".players(greenroom::Players::new(2)).start(";
    game.edit("src/lib.rs", &[(".start(", players), ("setup.load(HERO);", COMMAND)]);
    let server = FileServer::new(&game.package(&mut game.greenroom("package --web --dev")));
    tab.prepare(STAND_INS);
    tab.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
    tab.play(&server.url);

    after(&mut tab, "plug(0, 'red').buttons[0].value = 1");
    let seen = after(&mut tab, "plug(1, 'blue').buttons[0].value = 1");
    let both = json!(["[Gamepad(0)]", "[Gamepad(1)]"]);
    assert_eq!((&seen[0], &seen[2]), (&both, &json!(["Z", "A"])));

    // The first is within the round dead zone. The second would be, on one axis, of a square one.
    let seen = after(&mut tab, "pads[0].axes = [0.1, 0.1]; pads[1].axes = [-0.125, 0.99]");
    assert_eq!(seen[1], json!([[0, 0], [-16, 127]]));

    tab.eval("felt.length = 0");
    tab.exec("shake");
    tab.let_it_tick();
    let seen = after(&mut tab, "dispatchEvent(new Event('blur')); pads = [null, null]");
    assert_eq!(tab.eval("felt[0]"), json!(["blue", 2000, 0.5]));
    assert_eq!(tab.eval("felt.findLast(([id]) => id == 'blue')"), json!(["blue", "stop"]));
    assert_eq!((&seen[0], &seen[1][1]), (&json!(["[]", "[]"]), &json!([0, 0])));

    let seen = after(&mut tab, "plug(0, 'blue').axes = [1, 0]; plug(1, 'red')");
    assert_eq!((&seen[0], &seen[1]), (&both, &json!([[0, 0], [128, 0]])));
    tab.assert_untroubled();
}
