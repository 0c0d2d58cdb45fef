use crate::{fixtures::module, rig::Folder};

#[test]
fn the_order_of_registration_does_not_move_anchored_modules() {
    let folder = Folder::new();
    folder.file("R", module("R", &["r"], None));
    folder.file("B", module("B", &["b1", "b2"], Some(("after", "r"))));
    folder.file("C", module("C", &["c"], Some(("before", "b1"))));
    for files in ["R B C", "R C B", "B R C", "B C R", "C R B", "C B R"] {
        let run = folder.run(&format!("pipeline order render {files}"));
        assert_eq!(run.exits(0).prints("r\nc\nb1\nb2\n").err, "");
    }
    let tree = folder.run("pipeline order render R B --tree").out;
    assert!(tree.contains("\n    B_jobs (concat) [B]\n      b1 [B]\n"), "{tree}");
    folder.run("pipeline order rendr R").exits(1).prints("").says(&["unknown pipeline `rendr`"]);
}

#[test]
fn a_built_in_anchor_needs_a_renderer() {
    let folder = Folder::new();
    folder.file("glow.json", module("glow", &["glow"], Some(("before", "tonemap"))));
    let run = folder.run("pipeline order render glow.json");
    run.exits(1).prints("").says_once(&["unknown anchor `tonemap`", "`--renderer gl1`"]);

    for (renderer, is_deferred) in [("gl1", false), ("gl2", true)] {
        let run = folder.run(&format!("pipeline order render glow.json --renderer {renderer}"));
        let jobs = &run.exits(0).out;
        assert!(jobs.starts_with("draw_game\n") && jobs.contains("\nglow\ntonemap\n"), "{jobs}");
        assert_eq!(jobs.contains("\ngeometry\n"), is_deferred, "{jobs}");
    }
}
