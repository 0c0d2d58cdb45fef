//! Cuts the built-in font out of Noto Sans, so that a game carries only a small part of that.

#[path = "../src/text/kerning.rs"]
mod kerning;
mod true_type;

use std::{env, error::Error, fs, ops::RangeInclusive, path::Path};

use kerning::Kerning;
use true_type::{Glyph, Point, TrueType};
use ttf_parser::{Face, OutlineBuilder, name_id};

/// The Latin alphabets of Europe, with their punctuation.
const CHARACTERS: [RangeInclusive<char>; 8] =
    [' '..='~', '¡'..='ž', 'Ș'..='ț', '–'..='—', '‘'..='…', '‹'..='›', '€'..='€', '−'..='−'];

/// What the original says of its owners and its licence, which every copy has to carry.
const NOTICES: [u16; 5] = [
    name_id::COPYRIGHT_NOTICE,
    name_id::TRADEMARK,
    name_id::DESIGNER,
    name_id::LICENSE,
    name_id::LICENSE_URL,
];
const CHANGES: &str =
    "Modified from Noto Sans Regular: only some glyphs and their kerning are kept";

fn main() -> Result<(), Box<dyn Error>> {
    let face = Face::parse(notosans::REGULAR_TTF, 0)?;
    let characters = CHARACTERS.into_iter().flatten();
    let kept: Vec<_> = characters.filter_map(|it| Some((it, face.glyph_index(it)?))).collect();

    let mut font = TrueType::new(face.units_per_em(), face.ascender(), face.descender());
    for &(character, id) in &kept {
        let advance = face.glyph_hor_advance(id).unwrap_or(0);
        let mut glyph = Glyph { character, advance, contours: Vec::new() };
        face.outline_glyph(id, &mut glyph);
        font.glyphs.push(glyph);
    }

    let kerning = Kerning::of(&face);
    let row = |left| kept.iter().map(|&(_, right)| kerning.between(left, right)).collect();
    font.kerning = kept.iter().map(|&(_, left)| row(left)).collect();

    let notices = face.names().into_iter().filter(|it| NOTICES.contains(&it.name_id));
    font.names.extend(notices.filter_map(|it| Some((it.name_id, it.to_string()?))));
    font.names.insert(name_id::FAMILY, "Greenroom Built-in".into());
    font.names.insert(name_id::DESCRIPTION, CHANGES.into());

    fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.ttf"), font.to_bytes())?;
    println!("cargo::rerun-if-changed=build");
    Ok(())
}

impl Glyph {
    fn add(&mut self, x: f32, y: f32, on_curve: bool) {
        if let Some(contour) = self.contours.last_mut() {
            contour.push(Point { x: x.round() as i16, y: y.round() as i16, on_curve });
        }
    }
}

impl OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.contours.push(Vec::new());
        self.add(x, y, true);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(x, y, true);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.add(control_x, control_y, false);
        self.add(x, y, true);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("TrueType has no cubic curves");
    }

    fn close(&mut self) {
        // The last point repeats the first.
        self.contours.last_mut().and_then(Vec::pop);
    }
}
