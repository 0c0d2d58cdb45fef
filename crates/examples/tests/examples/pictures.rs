//! Both renderers are held to one picture of each example. `UPDATE_PICTURES=1` writes gl1's anew.

use std::{collections::BTreeSet, fs};

use examples::{EXAMPLES, Example};
use greenroom::prelude::*;
use greenroom_host::RendererChoice;
use greenroom_tests::{Comparison, read_png, write_png};
use tempfile::TempDir;

use crate::{folder, play, start};

/// How far a channel may be off, of 255.
const BOUND: u8 = 8;

/// How many pixels may be past the bound. It is fewer than a letter covers.
const ALLOWED: usize = 16;

pub(crate) fn picture(example: &Example, renderer: RendererChoice) -> Option<Image> {
    let saves = TempDir::new().expect("there is a temporary folder");
    let mut session = start(example, renderer, saves.path())?;
    play(&mut session, example.script);
    Some(session.screenshot().expect("there is a frame"))
}

#[test]
fn both_renderers_draw_each_examples_picture() {
    let is_updating = std::env::var_os("UPDATE_PICTURES").is_some();
    for renderer in [RendererChoice::Gl1, RendererChoice::Gl2] {
        for example in EXAMPLES {
            let Some(actual) = picture(example, renderer) else { break };
            let reference = folder(&format!("tests/pictures/{}.png", example.name));
            if is_updating && renderer == RendererChoice::Gl1 {
                write_png(&reference, &actual);
            }
            Comparison::new(&actual, &read_png(&reference), BOUND)
                .assert_at_most(ALLOWED, &format!("example {} on {renderer:?}", example.name));
        }
    }
}

#[test]
fn the_added_renderer_comes_first_and_draws_the_same_picture() {
    let (example, saves) = (examples::find("renderer").unwrap(), TempDir::new().unwrap());
    let mut session = start(example, RendererChoice::Auto, saves.path()).unwrap();
    assert_eq!(session.exec("renderer.show").unwrap()["device"]["renderer"], "boxes");
    play(&mut session, example.script);
    let expected = read_png(folder("tests/pictures/renderer.png"));
    Comparison::new(&session.screenshot().unwrap(), &expected, 0).assert_at_most(0, "boxes");
}

/// `cargo xtask play` knows the examples by their files.
#[test]
fn the_table_has_exactly_the_files_in_src() {
    let files = fs::read_dir(folder("src")).unwrap().map(|file| file.unwrap().path());
    let stems = files.map(|path| path.file_stem().unwrap().to_string_lossy().into_owned());
    let listed = EXAMPLES.iter().map(|example| example.name).chain(["lib", "main"]);
    assert_eq!(BTreeSet::from_iter(stems), BTreeSet::from_iter(listed.map(String::from)));
}
