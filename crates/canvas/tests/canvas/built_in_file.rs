//! Writes `src/text/built_in.bin`, which is a part of Noto Sans.
//!
//! Its notices come first, as text that ends with a zero. The rest is signed numbers as zigzag LEB128,
//! with 2048 units to the em:
//!
//! 1. The ascent, the descent and the number of glyphs.
//! 2. For each glyph: the step to its character, its advance, its row and column of kerning, the letter
//!    and the accent that make it, and the length of its contours in bytes.
//! 3. The kerning's number of columns and of entries, and those row by row.
//! 4. For each contour: its number of points, and the step to each. The step in x is doubled, with one
//!    added for a control point.

use std::ops::RangeInclusive;

use harfrust::{
    Buffer, Feature, Font, ShapeOptions, ShapePlan, ShaperFont,
    font::{
        glyph::outline::{DrawMemory, DrawOptions, PathElement},
        name::NameId,
    },
    unicode::{Decomposed, decompose},
};

/// The Latin alphabets of Europe, with their punctuation.
const CHARACTERS: [RangeInclusive<char>; 8] =
    [' '..='~', '¡'..='ž', 'Ș'..='ț', '–'..='—', '‘'..='…', '‹'..='›', '€'..='€', '−'..='−'];

/// What the original says of its owners and its licence, which every copy has to carry.
const NOTICES: [NameId; 5] = [
    NameId::COPYRIGHT_NOTICE,
    NameId::TRADEMARK,
    NameId::DESIGNER,
    NameId::LICENSE_DESCRIPTION,
    NameId::LICENSE_URL,
];
const CHANGES: &str =
    "Modified from Noto Sans Regular: only some glyphs and their kerning are kept";

pub(crate) fn bytes() -> Vec<u8> {
    let font = Font::new(notosans::REGULAR_TTF, 0).unwrap();
    assert_eq!(font.units_per_em(), 2048);
    let glyph = |character: char| font.charmap().map_unicode(character);
    let kept: Vec<_> = CHARACTERS.into_iter().flatten().filter(|&it| glyph(it).is_some()).collect();
    let advance = |it: char| font.glyph_metrics().h_advance(glyph(it).unwrap()) as i32;

    let width = measurer(&font);
    let alone: Vec<_> = kept.iter().map(|&it| (it, width(&[it]))).collect();
    let row = |&(a, left): &(char, i32)| {
        alone.iter().map(|&(b, right)| width(&[a, b]) - left - right).collect()
    };
    let (rows, row_of) = classes(alone.iter().map(row));
    let (columns, column_of) =
        classes((0..kept.len()).map(|b| rows.iter().map(|it| it[b]).collect()));

    let line = font.metrics().h_line().unwrap();
    let mut table = vec![line.ascender.to_f32() as i32, -line.descender.to_f32() as i32];
    table.push(kept.len() as i32);
    let (mut outlines, mut last) = (Vec::new(), 0);
    for (index, &character) in kept.iter().enumerate() {
        let mut path = Vec::new();
        let outline = font.outline_glyphs().get(glyph(character).unwrap()).unwrap();
        outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut path).unwrap();
        let contours = encode(&contours(&path));
        let [letter, accent] = match decompose(character.into()) {
            Some(Decomposed::Pair(letter, accent)) => [letter as i32, accent as i32],
            _ => [0, 0],
        };
        let step = character as i32 - std::mem::replace(&mut last, character as i32);
        table.extend([step, advance(character), row_of[index], column_of[index], letter, accent]);
        table.push(contours.len() as i32);
        outlines.extend(contours);
    }
    table.extend([columns.len(), columns.len() * rows.len()].map(|it| it as i32));
    table.extend((0..rows.len()).flat_map(|row| columns.iter().map(move |column| column[row])));

    let notice = |id| Some(font.names().get(id)?.english_or_first()?.name().to_string());
    let notices: Vec<_> = NOTICES.into_iter().filter_map(notice).chain([CHANGES.into()]).collect();
    [notices.join("\n").into_bytes(), vec![0], encode(&table), outlines].concat()
}

/// Measures characters, without ligatures.
fn measurer(font: &Font) -> impl Fn(&[char]) -> i32 {
    let features: [Feature; 2] = ["-liga", "-ccmp"].map(|it| it.parse().unwrap());
    let (direction, script) = (harfrust::Direction::LeftToRight, Some(harfrust::Script::LATIN));
    let (shaper, plan) =
        (ShaperFont::new(font), ShapePlan::new(font, direction, script, None, &features));
    move |characters| {
        let mut buffer = Buffer::new();
        buffer.push_str(&String::from_iter(characters));
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_flags(harfrust::BufferFlags::PRESERVE_DEFAULT_IGNORABLES);
        let options = ShapeOptions::new().plan(Some(&plan)).features(&features);
        harfrust::shape(&shaper, &mut buffer, options).unwrap();
        buffer.glyph_positions().iter().map(|it| it.x_advance).sum()
    }
}

/// The distinct lines, and which of them each line is.
fn classes(lines: impl Iterator<Item = Vec<i32>>) -> (Vec<Vec<i32>>, Vec<i32>) {
    let (mut distinct, mut indices) = (Vec::new(), Vec::new());
    for line in lines {
        let index = distinct.iter().position(|known| *known == line).unwrap_or(distinct.len());
        if index == distinct.len() {
            distinct.push(line);
        }
        indices.push(index as i32);
    }
    (distinct, indices)
}

fn contours(path: &[PathElement]) -> Vec<i32> {
    let (mut numbers, mut last) = (Vec::new(), (0, 0));
    for contour in path.split_inclusive(|it| matches!(it, PathElement::Close)) {
        let points = contour.iter().flat_map(|element| match *element {
            PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => vec![(x, y, false)],
            PathElement::QuadTo { cx0, cy0, x, y } => vec![(cx0, cy0, true), (x, y, false)],
            PathElement::CurveTo { .. } => unreachable!("TrueType has no cubic curves"),
            PathElement::Close => vec![],
        });
        let mut points: Vec<_> =
            points.map(|(x, y, it)| (x.round() as i32, y.round() as i32, it)).collect();
        if points.len() > 1 && points.last() == points.first() {
            points.pop();
        }
        // The reader puts back the point halfway between two control points.
        let is_implied = |index: usize| match points.get(index.saturating_sub(1)..index + 2) {
            Some([a @ (.., true), (x, y, false), b @ (.., true)]) => {
                (a.0 + b.0 - 2 * x).abs() <= 1 && (a.1 + b.1 - 2 * y).abs() <= 1
            }
            _ => false,
        };
        let kept: Vec<_> = (0..points.len()).filter(|&index| !is_implied(index)).collect();
        numbers.push(kept.len() as i32);
        for (x, y, is_control) in kept.into_iter().map(|index| points[index]) {
            numbers.extend([2 * (x - last.0) + i32::from(is_control), y - last.1]);
            last = (x, y);
        }
    }
    numbers
}

fn encode(numbers: &[i32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for number in numbers {
        let mut zigzag = ((number << 1) ^ (number >> 31)) as u32;
        while zigzag >= 0x80 {
            bytes.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        bytes.push(zigzag as u8);
    }
    bytes
}
