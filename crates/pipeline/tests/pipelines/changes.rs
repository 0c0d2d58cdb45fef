use std::rc::Rc;

use greenroom_pipeline::{Change, Pipelines};

use crate::support::*;

#[test]
fn a_replaced_module_keeps_its_place_and_a_removed_one_is_gone() {
    let mut pipelines = start(["a", "b", "c"].map(|name| File::new(name, name).module()));
    let change = Change::new().replace(File::new("a", "new").module()).remove("b");
    apply(&mut pipelines, change).unwrap();
    assert_eq!(render(&mut pipelines), "new c");
}

#[test]
fn a_refused_change_leaves_nothing_behind() {
    let (old, new) = (Rc::new(()), Rc::new(()));
    let module = |state: &Rc<()>, job| File::new("m", job).builder(state.clone()).job(logger(job));
    let mut pipelines = start([module(&old, "old").build()]);
    let change = || Change::new().replace(module(&new, "new").build());

    let refused = apply(&mut pipelines, change().remove("nobody")).unwrap_err();
    assert_eq!(summary(&refused), ["unknown_name"]);
    assert_eq!(render(&mut pipelines), "old");
    assert_eq!([&old, &new].map(Rc::strong_count), [2, 1]);

    apply(&mut pipelines, change()).unwrap();
    assert_eq!(render(&mut pipelines), "new");
    assert_eq!([&old, &new].map(Rc::strong_count), [1, 2]);
}

#[test]
fn a_module_whose_state_is_read_cannot_go() {
    let reader = File::new("reader", "r").builder(()).job(logger("r").reads::<u8>()).build();
    let holder = |name| File::new(name, "").builder(0_u8).build();
    let mut pipelines = start([reader, holder("holder")]);
    let mut refuse = |change| summary(&apply(&mut pipelines, change).unwrap_err());
    assert_eq!(refuse(Change::new().remove("holder")), ["missing_state r"]);
    assert_eq!(refuse(Change::new().register(holder("second"))), ["ambiguous r"]);
}

#[test]
fn files_stay_through_a_swap_of_renderers() {
    let folder = Folder::new();
    folder.save("glow.glsl", "glow");
    let glow = File::new("glow", "glow").shader("glow", "glow.glsl").order("before", "tonemap");
    let gl1 = File::new("gl1", "clear draw tonemap").flags("clear", &["DEPTH_BUFFER"]);
    let change = Change::new()
        .set("renderer", [gl("gl1")])
        .register(File::new("overlay", "overlay").module())
        .file(folder.save("glow.json", glow.text()))
        .file(folder.save("gl1.json", gl1.text()));
    let mut pipelines = Pipelines::new();
    apply(&mut pipelines, change).unwrap();
    assert_eq!(render(&mut pipelines), "clear(depth) draw glow tonemap overlay");

    // What counts is the shader that runs, not a bad edit that lies on the disk.
    folder.save("glow.glsl", "oops");
    apply(&mut pipelines, Change::new().set("renderer", [gl("gl2")])).unwrap();
    assert_eq!(render(&mut pipelines), "clear() draw glow tonemap overlay");

    let flat = renderer(&File::new("flat", "draw")).build();
    let refused = apply(&mut pipelines, Change::new().set("renderer", [flat])).unwrap_err();
    assert_eq!(summary(&refused), ["unknown_anchor tonemap"]);
    assert_eq!(render(&mut pipelines), "clear() draw glow tonemap overlay");

    apply(&mut pipelines, Change::new().set("renderer", [gl("gl1")])).unwrap();
    assert_eq!(render(&mut pipelines), "clear(depth) draw glow tonemap overlay");
}
