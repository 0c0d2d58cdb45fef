use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use greenroom_abstractions::{PipelineModule, RuntimeEvent};
use greenroom_pipeline::{Change, Edit, Pipelines, check, order};

use crate::support::*;

fn glow() -> File {
    File::new("glow", "glow").shader("glow", "glow.glsl").order("before", "tonemap")
}

fn with_files(files: impl IntoIterator<Item = PathBuf>) -> Pipelines<Frame> {
    let mut pipelines = start([gl("gl")]);
    apply(&mut pipelines, files.into_iter().fold(Change::new(), Change::file)).unwrap();
    pipelines
}

fn edits<const N: usize>(pipelines: &mut Pipelines<Frame>) -> [Edit; N] {
    let (mut edits, start) = (Vec::new(), Instant::now());
    while edits.len() < N && start.elapsed() < Duration::from_secs(20) {
        edits.extend(pipelines.poll(&mut Frame::new()));
        std::thread::sleep(Duration::from_millis(5));
    }
    edits.try_into().unwrap()
}

#[test]
fn a_good_edit_is_swapped_in_and_a_bad_one_refused() {
    let folder = Folder::new();
    let file = File::new("gl", "draw tonemap clear");
    let path = folder.save("mine.json", file.text());
    let mut pipelines = with_files([path.clone()]);
    assert_eq!(render(&mut pipelines), "draw tonemap clear()");

    folder.save("mine.json", File::new("gl", "drew").text());
    let [edit] = edits(&mut pipelines);
    let RuntimeEvent::PipelineRejected { cause, .. } = edit.event() else { panic!("{edit:?}") };
    assert!(cause.ends_with(": unknown job `drew` (did you mean `draw`?)"), "{cause}");
    assert_eq!(render(&mut pipelines), "draw tonemap clear()");

    std::fs::remove_file(&path).unwrap();
    let [edit] = edits(&mut pipelines);
    assert_eq!(summary(&edit.result.unwrap_err()), ["unreadable"]);

    folder.save("mine.json", file.flags("clear", &["COLOR_BUFFER"]).text());
    let [edit] = edits(&mut pipelines);
    assert_eq!(edit.event(), RuntimeEvent::PipelineReloaded { file: path.display().to_string() });
    assert_eq!(render(&mut pipelines), "draw tonemap clear(color)");
}

#[test]
fn the_last_good_shader_stays() {
    let folder = Folder::new();
    let shader = folder.save("glow.glsl", "\u{feff}dim");
    let mut pipelines = with_files([folder.save("glow.json", glow().text())]);

    folder.save("glow.glsl", "oops");
    let [edit] = edits(&mut pipelines);
    let report = edit.result.unwrap_err().to_string();
    assert!(report.ends_with(&format!("{}:1: syntax error", shader.display())), "{report}");
    assert_eq!(edit.file, shader);
    assert_eq!(render(&mut pipelines), "clear() draw dim tonemap");

    folder.save("glow.glsl", "bright");
    edits::<1>(&mut pipelines);
    assert_eq!(render(&mut pipelines), "clear() draw bright tonemap");
}

#[test]
fn a_refused_edit_goes_on_once_another_makes_it_sound() {
    let folder = Folder::new();
    let host = |group| File::empty("host").group(group, "concat", "clear").text();
    let guest = |anchor| File::new("guest", "draw tonemap").order("before", anchor).text();
    let files = [folder.save("host.json", host("old")), folder.save("guest.json", guest("old"))];
    let mut pipelines = with_files(files);

    folder.save("host.json", host("renamed"));
    assert_eq!(edits(&mut pipelines).map(|edit| edit.result.is_ok()), [false]);
    folder.save("guest.json", guest("renamed"));
    assert_eq!(edits(&mut pipelines).map(|edit| edit.result.is_ok()), [true, true]);
    assert!(pipelines.show()[0].to_string().contains("renamed"));
}

#[test]
fn a_file_may_leave_out_the_shaders_that_its_module_embeds() {
    let folder = Folder::new();
    let built_in = glow().builder(()).shader("glow.glsl", "embedded").build();
    let mut pipelines = start([gl("gl"), built_in]);
    apply(&mut pipelines, Change::new().file(folder.save("glow.json", glow().text()))).unwrap();
    assert_eq!(render(&mut pipelines), "clear() draw embedded tonemap");

    folder.save("glow.glsl", "mine");
    edits::<1>(&mut pipelines);
    assert_eq!(render(&mut pipelines), "clear() draw mine tonemap");
}

#[test]
fn order_needs_no_code_and_no_shader_but_every_anchor() {
    let folder = Folder::new();
    let base = folder.save("base.json", File::new("base", "world tonemap").text());
    let glow = folder.save("glow.json", glow().text());
    let jobs = |pipeline, built_in: Vec<PipelineModule<Frame>>, files: &[&PathBuf]| {
        let outline = order(pipeline, built_in, files).map_err(|problems| summary(&problems));
        outline.map_or_else(|lines| lines.join(", "), |o| o.jobs().collect::<Vec<_>>().join(" "))
    };
    assert_eq!(jobs("render", vec![], &[&glow, &base]), "world glow tonemap");
    assert_eq!(jobs("render", vec![gl("gl")], &[&glow]), "clear draw glow tonemap");
    assert_eq!(jobs("render", vec![], &[&glow]), "unknown_anchor tonemap");
    assert_eq!(jobs("render", vec![], &[&base, &base]), "duplicate base");
    assert_eq!(jobs("rendr", vec![], &[&base]), "unknown_name -> render");
}

#[test]
fn check_judges_each_file_by_the_renderer_that_suits_it() {
    let folder = Folder::new();
    folder.save("glow.glsl", "oops");
    let files = [
        glow(),
        File::new("decals", "mine").order("after", "gl2_all"),
        File::new("gl1", "clear draw tonemap").flags("clear", &["COLOUR_BUFFER"]),
        File::new("lost", "").order("after", "tonemapp"),
        File::new("idle", "").pipeline("rendr").group("spare", "concat", "").flags("draw", &[]),
    ];
    let paths = files
        .map(|file| folder.save(&file.0["pipelineName"].to_string().replace('"', ""), file.text()));
    let problems = check([vec![gl("gl1")], vec![gl("gl2")]], &paths);
    let expected = [
        "(unknown_job) mine",
        "bad_flag COLOUR_BUFFER -> COLOR_BUFFER",
        "unknown_anchor tonemapp -> tonemap",
        "(unused) spare",
        "(unused) draw",
        "(unused) rendr -> render",
    ];
    assert_eq!(summary(&problems), expected);
    assert_eq!((problems.errors(), problems.warnings()), (2, 4));
}
