use greenroom_pipeline::{Change, MAX_DEPTH, MAX_FILE_SIZE, Problems};
use miette::{GraphicalReportHandler, GraphicalTheme};

use crate::support::*;

/// Registers files beside a renderer, which has to run on as before if they are refused.
fn register(files: &[impl AsRef<[u8]>]) -> Problems {
    let (folder, mut pipelines) = (Folder::new(), start([gl("gl")]));
    folder.save("fx.glsl", "fx");
    let paths = files.iter().enumerate().map(|(n, file)| folder.save(&format!("{n}.json"), file));
    let Err(problems) = apply(&mut pipelines, paths.fold(Change::new(), Change::file)) else {
        render(&mut pipelines);
        return Problems::default();
    };
    assert_eq!(render(&mut pipelines), "clear() draw tonemap");
    assert!(draw(&problems).len() < 200_000);
    problems
}

fn draw(problems: &Problems) -> String {
    let (handler, mut text) =
        (GraphicalReportHandler::new_themed(GraphicalTheme::none()), String::new());
    handler.render_report(&mut text, problems).unwrap();
    text
}

#[track_caller]
fn check(files: &[File], expected: &[&str]) {
    assert_eq!(summary(&register(&files.iter().map(File::text).collect::<Vec<_>>())), expected);
}

#[track_caller]
fn check_text(text: impl AsRef<[u8]>, expected: &[&str]) {
    assert_eq!(summary(&register(&[text])), expected);
}

#[test]
fn all_the_problems_of_a_file_come_together() {
    let file = File::empty("m")
        .group("all", "concta", "clear drw @efects")
        .group("effects", "merge", "")
        .flags("clear", &["COLOUR_BUFFER", "depth_buffer"])
        .order("befor", "tone_map");
    let expected = [
        "unknown_name concta -> concat",
        "unknown_name befor -> before",
        "unknown_name efects -> effects",
        "(unused) effects",
        "unknown_anchor tone_map -> tonemap",
        "bad_flag COLOUR_BUFFER -> COLOR_BUFFER",
        "bad_flag depth_buffer -> DEPTH_BUFFER",
        "unknown_job drw -> draw",
    ];
    check(&[file], &expected);
}

#[test]
fn one_broken_file_does_not_hide_the_problems_of_another() {
    let lost = File::new("lost", "").order("after", "nothing").text();
    let problems = register(&["[]".into(), lost, File::new("gl", "tonemap draw").text()]);
    let expected = ["wrong_type []", "unknown_anchor nothing", "unmet_need tonemap"];
    assert_eq!(summary(&problems), expected);
}

#[test]
fn a_report_shows_the_file_and_the_line() {
    let report =
        draw(&register(&["{\r\n\"pipelineName\": \"m\",\r\n\"allPipelineData\": [],,\r\n}"]));
    assert!(report.contains("0.json:3:23]"), "{report}");
}

#[test]
fn broken_json_and_wrong_shapes() {
    check_text("{ \"pipelineName\": é }", &["syntax é"]);
    check_text("[]", &["wrong_type []"]);
    check_text(b"\xff\xfe{\0}\0", &["unreadable"]);
    let fields = r#"{ "pipelineName": "m", "pipelineName": 3, "jobOrder": [], "allJobData": 7 }"#;
    let expected = [
        "duplicate pipelineName",
        "unknown_name jobOrder -> jobOrders",
        "missing_field {",
        "wrong_type 7",
    ];
    check_text(fields, &expected);
    check(&[File::empty("m").group("two\nlines", "concat", "")], &[r"wrong_type two\nlines"; 2]);
    assert!(register(&[""]).to_string().ends_with("the file is empty"));
}

#[test]
fn files_as_people_save_them_are_read() {
    let mut file = File::new("m", "fx").shader("fx", "fx.glsl").order("after", "draw");
    file.0["allJobData"][0]["flags"] = serde_json::json!([0.8, "1"]);
    file.0["allPipelineData"][0]["groups"][0]["elements"][0]["is_set_state"] = true.into();
    check_text(format!("\u{feff}{}", file.text().replace('\n', "\r\n")), &[]);
}

#[test]
fn a_file_may_have_comments_and_trailing_commas() {
    let plain = File::new("m", "fx").shader("fx", "fx.glsl").order("after", "draw").text();
    check_text(
        format!("// Glow\n{}", plain.replace("\"\n", "\", /* é */\n").replace("}\n", "},\n")),
        &[],
    );
    let report = draw(&register(&["/* a\nb */ {\n/* c */ \"pipelineName\": 3,\n}"]));
    assert!(report.contains("0.json:3:25]"), "{report}");
}

#[test]
fn duplicate_and_ambiguous_names() {
    let empty = |name| File::new(name, "");
    check(&[empty("m"), empty("m")], &["duplicate m"]);
    check(&[empty("gl"), empty("gl")], &["duplicate gl"]);
    check(&[File::new("m", "draw draw")], &["duplicate draw"]);
    check(&[empty("m").group("m_all", "merge", "")], &["duplicate m_all"]);
    check(&[File::new("m", "@g @g").group("g", "merge", "")], &["duplicate g"]);
    check(&[empty("m").order("after", "draw").order("before", "draw")], &["duplicate render"]);
    check(&[File::new("a", "draw"), empty("b").order("after", "draw")], &["ambiguous_anchor draw"]);
}

#[test]
fn no_module_and_no_flag_is_dropped_silently() {
    let elsewhere = File::new("m", "").pipeline("rendr").order("after", "draw").pipeline("render");
    check(&[elsewhere], &["unknown_name rendr -> render"]);
    check(&[File::new("m", "clear").flags("claer", &[])], &["unknown_job claer -> clear"]);
    check(&[File::new("m", "draw tonemap").flags("draw", &["FAST"])], &["bad_flag FAST"]);
    check(
        &[File::new("m", "fx").shader("fx", "gone.glsl").order("after", "draw")],
        &["unreadable gone.glsl"],
    );
}

#[test]
fn cycles() {
    let groups = File::new("m", "@a").group("a", "concat", "@b").group("b", "merge", "@a");
    assert!(register(&[groups.text()]).to_string().ends_with("cycle: `a` -> `b` -> `a`"));
    check(&[File::new("m", "").order("after", "m_all")], &["order_cycle m_all"]);
    let follow = |name, anchor| File::new(name, "").order("after", anchor);
    check(
        &[follow("c", "a_all"), follow("a", "b_all"), follow("b", "a_all")],
        &["order_cycle b_all"],
    );
}

#[test]
fn unmet_needs() {
    check(&[File::new("gl", "tonemap draw")], &["unmet_need tonemap", "left_over draw"]);
    check(&[File::new("gl", "clear draw")], &["left_over draw"]);
    let side_by_side = |elements| File::new("gl", elements).group("both", "merge", "draw tonemap");
    check(&[side_by_side("@both")], &["unmet_need tonemap", "left_over draw"]);
    check(&[File::new("gl", "@both tonemap").group("both", "merge", "draw clear")], &[]);
    let late = File::new("m", "fx").shader("fx", "fx.glsl").order("after", "tonemap");
    assert!(draw(&register(&[late.text()])).contains("run it before `tonemap`"));
}

#[test]
fn limits() {
    let nested = |depth: usize| {
        let link = |file: File, n| file.group(&format!("g{n}"), "merge", &format!("@g{}", n + 1));
        (1..depth).fold(File::empty("m"), link).group(
            &format!("g{depth}"),
            "concat",
            "draw tonemap",
        )
    };
    check(&[nested(MAX_DEPTH)], &[]);
    check(&[nested(5000)], &[&format!("too_deep g{}", MAX_DEPTH + 1)]);
    check(&[nested(MAX_DEPTH).order("after", "clear")], &["too_deep clear"]);

    let follow = |n| File::new(&format!("m{n}"), "").order("after", &format!("m{}_all", n - 1));
    let chain = [File::new("m0", "")].into_iter().chain((1..MAX_DEPTH + 9).map(follow));
    check(&chain.collect::<Vec<_>>(), &[&format!("too_deep m{}_all", MAX_DEPTH - 1)]);

    assert!(register(&["[".repeat(100_000)]).to_string().ends_with("nesting depth exceeded"));
    check_text(" ".repeat(MAX_FILE_SIZE as usize + 1), &["unreadable"]);
}

#[test]
fn a_minified_file_full_of_mistakes_gets_a_report_of_bounded_size() {
    let jobs: String = (0..3000).map(|n| format!("job{n} ")).collect();
    let problems = register(&[File::new("m", &jobs).0.to_string()]);
    assert_eq!((problems.errors(), problems.iter().count()), (3000, 100));
}
