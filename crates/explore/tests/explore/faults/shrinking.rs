use greenroom_explore::{Attempt, Input, minimise};
use greenroom_host::InputEvent;

/// A tick for each letter, with a dot for an idle one and `B` for `a` and `b` at once.
fn inputs(script: &str) -> Vec<Input> {
    let action = |name: &str| InputEvent::Action(greenroom::prelude::Name::intern(name));
    let input = |letter| match letter {
        '.' => Input::default(),
        'B' => Input::new([action("a"), action("b")]),
        _ => Input::new([action(&letter.to_string())]),
    };
    script.chars().map(input).collect()
}

fn holds(input: &Input, letter: &str) -> bool {
    input.contains(&inputs(letter)[0][0])
}

#[test]
fn input_that_does_not_matter_goes_and_the_ticks_that_do_stay() {
    let shrunk = minimise(inputs("xxyy..xBByxyxxyyxyxyxxx"), &mut |inputs| {
        let lit = inputs.iter().position(|input| holds(input, "b"));
        lit.filter(|lit| lit + 5 <= inputs.len())
            .map_or(Attempt::Passes, |it| Attempt::Fails(it + 5))
    });
    assert_eq!(shrunk, inputs("b...."));
}

#[test]
fn a_walk_there_and_back_goes() {
    let shrunk = minimise(inputs("rrrrrrruuullllddda"), &mut |inputs| {
        let count = |letter| inputs.iter().filter(|input| holds(input, letter)).count();
        let is_there = count("r") == count("l") + 3 && count("u") == count("d") && count("a") == 1;
        if is_there { Attempt::Fails(inputs.len()) } else { Attempt::Passes }
    });
    assert_eq!(shrunk, inputs("rrra"));
}

#[test]
fn when_the_time_is_up_the_last_input_that_failed_is_kept() {
    let (mut failed, long) = (None, inputs("abcdefgh"));
    let shrunk = minimise(long.clone(), &mut |inputs| match failed {
        Some(_) => Attempt::Stop,
        None if inputs.iter().any(|input| holds(input, "h")) => {
            failed = Some(inputs.to_vec());
            Attempt::Fails(inputs.len())
        }
        None => Attempt::Passes,
    });
    assert!(shrunk.len() < long.len());
    assert_eq!(Some(shrunk), failed);
}
