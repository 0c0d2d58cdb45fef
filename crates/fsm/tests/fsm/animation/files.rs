//! Mistakes in a machine's file, and clips of other files.

use greenroom_fsm::{AnimationInstance, Machine};

use super::*;

/// What is said of each problem in a file whose fields begin on its second line.
fn problems(fields: &str, assets: &Assets) -> Vec<String> {
    let file = format!("{{ model: 'hero.glb', parameters: {{ speed: 0, on: true }},\n{fields} }}");
    let built = AnimationMachine::from_json("moves.json", file);
    let error = built.and_then(|machine| machine.check(assets)).expect_err(fields);
    error.problems().iter().map(|problem| told(problem)).collect()
}

#[test]
fn each_mistake_is_told_once_with_its_line() {
    let state = |fields: &str| format!("states: [{{ name: 'a', {fields} }}]");
    let top = |fields: &str| format!("{fields}, states: [{{ name: 'a' }}]");
    let layer = |fields: &str| top(&format!("layers: [{{ name: 'top', {} }}]", top(fields)));
    let blend = |fields: &str| state(&format!("blend: {{ {fields} }}"));
    let many = Vec::from_iter((0..17).map(|it| format!("c{it}: {it}"))).join(",");
    for (fields, expected) in [
        (state("clip: 'wakl'"), "there is no clip `wakl`; did you mean `walk`?"),
        (
            format!("clips: {{ sprint: {{ animation: 'run' }} }}, {}", state("clip: 'sprnt'")),
            "`sprint`?",
        ),
        (state("clip: 'EA'"), "there are `lean`, `idle`"),
        (state("clip: 'walk', sped: 2"), "there is no field `sped`; did you mean `speed`?"),
        (state("clip: 'walk', speed: 'on'"), "`on` is a flag, not a number"),
        (state("clip: 'walk', speed: NaN"), "expected a number"),
        (state("speed: 2"), "it says how to play a clip, but has none"),
        (state("fade: -1"), "expected a number of seconds, 0 or more"),
        (state("transitions: [{ to: 'a', when: 'finished' }]"), "where no clip plays"),
        (state("clip: 'walk', states: [{ name: 'b' }]"), "sub-states cannot play a clip"),
        (
            state("clip: 'run', blend: { by: 'speed', clips: { walk: 0 } }"),
            "both a clip and a blend",
        ),
        (blend("by: 'sped', clips: { walk: 0 }"), "no parameter `sped`; did you mean `speed`?"),
        (blend("by: [], clips: { walk: 0 }"), "one parameter, or a list of two"),
        (blend("by: 'speed', clips: {}"), "at least one clip"),
        (blend("by: 'speed', clips: { walk: 1, run: 1 }"), "`run` is at the same place as `walk`"),
        (blend("by: ['speed', 'speed'], clips: { walk: 1 }"), "a list of two numbers"),
        (blend(&format!("by: 'speed', clips: {{ {many} }}")), "more than 16 clips"),
        (top("root_motion: 'hip'"), "`hero.glb` has no joint `hip`; did you mean `hips`?"),
        (top("clips: { wak: { events: { step: 0 } } }"), "has no animation `wak`"),
        (top("clips: { run: { events: { step: [0.1, 3] } } }"), "at 3 s, outside the 0.5 s"),
        (
            top("clips: { run: { file: 'run.glb', events: { step: 0 } } }"),
            "`run.glb` is not loaded",
        ),
        (top("clips: { run: { speed: 0 } }"), "a number above 0"),
        (layer("mask: ['arm', 'hed']"), "no joint `hed`; did you mean `head`?"),
        (layer("weight: 2"), "a weight from 0 to 1"),
        (layer("reference: 'idle'"), "only an additive layer"),
        (top("layers: [{ name: 'top' }]"), "it has no states"),
        (top("layers: [{ name: 'base', states: [{ name: 'a' }] }]"), "`base` is defined twice"),
    ] {
        let said = problems(&fields, &assets());
        let is_right = |it: &String| it.starts_with("moves.json:2: ") && it.contains(expected);
        assert!(matches!(&said[..], [only] if is_right(only)), "{fields}: {said:?}");
    }
    let unloaded = problems(&state("clip: 'walk'"), &Assets::new());
    assert!(matches!(&unloaded[..], [only] if only.starts_with("moves.json:1: `hero.glb` is not")));
}

#[test]
fn a_file_with_a_bom_and_crlf_is_the_same_and_a_cut_one_is_an_error() {
    let file =
        format!("\u{feff}{{ model: 'hero.glb', {} }}", machines::MOVES).replace('\n', "\r\n");
    let [mut plain, mut saved] = [(); 2].map(|()| AnimationInstance::default());
    machine(machines::MOVES).step(&mut plain, &assets(), 0.3).unwrap();
    AnimationMachine::from_json("a", &file).unwrap().step(&mut saved, &assets(), 0.3).unwrap();
    assert_eq!(saved, plain);
    for end in (0..file.len()).step_by(7) {
        assert!(AnimationMachine::from_json("a", &file.as_bytes()[..end]).is_err());
    }
}

#[test]
fn a_machine_for_sprites_takes_no_field_that_it_would_ignore() {
    let built = Machine::<()>::builder("a").json("a.json", "{ states: [{ name: 'a', fade: 1 }] }");
    assert!(built.build().unwrap_err().to_string().ends_with("there is no field `fade`"));
}

#[test]
fn clips_come_from_files_that_each_have_one_of_the_same_name() {
    let mut assets = assets_of(Vec::new());
    for (file, mark) in [("walk.glb", 1.0), ("run.glb", 3.0)] {
        let mut channels = marked("", 1.0, mark).channels().to_vec();
        channels.push(moves(HIPS, 1.0, vec![Vec3::ZERO, Vec3::Z * mark]));
        let clip = Animation::new("mixamo.com", channels);
        assets.insert(
            file.into(),
            AssetData::new(rig("mixamorig:", Placement::default(), vec![clip])),
        );
    }
    let fields =
        "root_motion: 'hips', clips: { walk: { file: 'walk.glb' }, run: { file: 'run.glb' } },
        states: [{ name: 'a', blend: { by: 'speed', clips: { walk: -1, run: 1 } } }]";
    let (moves, mut hero) =
        (machine(&format!("parameters: {{ speed: 0 }}, {fields}")), AnimationInstance::default());
    moves.step(&mut hero, &assets, 0.5).unwrap();
    assert_eq!(local(&assets, &hero, "leg"), Vec3::new(2.0, 0.5, 0.0));
    assert_eq!((local(&assets, &hero, "hips"), hero.root_motion().movement), (Vec3::ZERO, Vec3::Z));

    let other = rig("horse_", Placement::default(), vec![marked("mixamo.com", 1.0, 0.0)]);
    assets.insert("run.glb".into(), AssetData::new(other));
    let said = problems(fields, &assets).join("\n");
    assert!(said.starts_with("moves.json:2: `run.glb` does not fit `hero.glb`"), "{said}");
    assert!(said.contains("lacks `horse_spine`"), "{said}");
}
