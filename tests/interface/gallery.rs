//! Every widget in the default theme. This is the picture in the manual.

use std::path::Path;

use greenroom::{prelude::*, ui::*};
use greenroom_tests::{Comparison, read_png, write_png};

use crate::rig::painted;

const SIZE: UVec2 = uvec2(960, 440);
const MUTED: Color = Color::hex(0x9AA3BC);

fn gallery() -> Widget<'static, ()> {
    let title = panel([
        heading("Lantern"),
        text("The stairs go down further than the light does.").align(Align::Center).color(MUTED),
        space(),
        button("Continue", ()).enabled(false),
        button("New game", ()),
        button("Options", ()),
        button("Quit", ()),
    ]);
    let rooms = (1..=8).map(|room| button(room.to_string(), ()).enabled(room < 7));
    let options = panel([
        slider("Music", 0.7, |_| ()).id("music"),
        slider("Sound", 0.4, |_| ()),
        stepper("Language", "Français", |_| ()),
        button("Undo", ()).detail("Z"),
        space(),
        text("Rooms").color(MUTED),
        grid(4, rooms),
    ]);
    let score = |index: usize| {
        let moves = text((40 + index / 3).to_string()).color(MUTED);
        row([text(format!("Run {}", index + 1)).grow(), moves])
    };
    let scores = panel([text("Best of 100,000 runs"), list(100_000, score, |_| ()).id("scores")]);
    row([title.width(240.0), options.grow(), scores.width(260.0)]).gap(16.0).grow()
}

/// After a change to the theme, `UPDATE_PICTURES=1` writes the picture anew.
#[test]
fn both_renderers_draw_the_picture_in_the_manual() {
    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/ui.png");
    let pictures = painted(SIZE, |canvas| {
        let mut ui = Ui::with_focus("music");
        ui.select("scores", 2);
        canvas.background(Color::hex(0x0E1017));
        ui.draw(canvas, gallery());
    });
    if let Some((_, picture)) =
        pictures.first().filter(|_| std::env::var_os("UPDATE_PICTURES").is_some())
    {
        write_png(&manual, picture);
    }
    for (renderer, picture) in pictures {
        Comparison::new(&picture, &read_png(&manual), 3)
            .assert_at_most(0, &format!("gallery on {renderer:?}"));
    }
}
