//! Finds a world's maps, and their places, by the names of their files.

use glam::{Vec2, vec2};
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::Rect;
use regex_lite::{Regex, RegexBuilder};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Entry;
use crate::{
    problem::{Budget, Problem},
    text::Text,
};

const PATTERNS: Budget = Budget::new(256, "patterns in a world");
const LENGTH: Budget = Budget::new(1024, "bytes in a pattern");
const COMPILED_BYTES: usize = 1 << 16;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a pattern")]
pub(super) struct Pattern<'a> {
    #[serde(borrow)]
    regexp: &'a RawValue,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    #[serde(default)]
    offset_x: f32,
    #[serde(default)]
    offset_y: f32,
    map_width: Option<f32>,
    map_height: Option<f32>,
}

/// Gives `add` each map beside the world that fits a pattern.
pub(super) fn search<'a>(
    text: Text<'a>,
    patterns: &[Pattern<'a>],
    context: &mut dyn LoadContext,
    warnings: &mut Vec<String>,
    mut add: impl FnMut(Entry<'a>) -> Result<(), LoadError>,
) -> Result<(), LoadError> {
    if patterns.is_empty() {
        return Ok(());
    }
    let lists = ["tmx", "tmj", "json"].map(|extension| context.list("", extension));
    let mut names = lists.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    names.sort_unstable();

    let mut room = PATTERNS;
    for pattern in patterns {
        let cause = pattern.regexp.get();
        let fail = |problem| text.error(text.span_of(cause), problem);
        room.spend(1).map_err(fail)?;
        let regex = compile(&text.json::<String>(cause)?).map_err(fail)?;
        let step = vec2(pattern.multiplier_x.unwrap_or(1.0), pattern.multiplier_y.unwrap_or(1.0));
        if step.cmpeq(Vec2::ZERO).any() {
            return Err(fail(Problem::damaged("a multiplier of this pattern is 0")));
        }
        let size = vec2(pattern.map_width.unwrap_or(step.x), pattern.map_height.unwrap_or(step.y));

        let mut fitting =
            names.iter().filter_map(|name| Some((name, regex.captures(name)?))).peekable();
        if fitting.peek().is_none() {
            warnings.push(format!("no map beside the world fits the pattern `{regex}`"));
        }
        for (name, groups) in fitting {
            // Tiled too takes a group that is no number for 0.
            let number = |group| groups.get(group).and_then(|it| it.as_str().parse::<i32>().ok());
            let at = Vec2::from([1, 2].map(|group| number(group).unwrap_or(0) as f32));
            let area = Rect::new(at * step + vec2(pattern.offset_x, pattern.offset_y), size.abs());
            add(Entry { path: name.clone(), area, cause })?;
        }
    }
    Ok(())
}

fn compile(pattern: &str) -> Result<Regex, Problem> {
    LENGTH.check(pattern.len() as u64)?;
    let instead = r"write one like `map-(\\d+)-(\\d+)\\.tmx`, whose two groups are x and y";
    let refuse = |why: String| Problem::unsupported(format!("this pattern ({why})"), instead);
    let regex = RegexBuilder::new(pattern).size_limit(COMPILED_BYTES).build();
    let regex = regex.map_err(|error| refuse(error.to_string()))?;
    match regex.captures_len() - 1 {
        2 => Ok(regex),
        groups => Err(refuse(format!("it needs 2 groups, and has {groups}"))),
    }
}
