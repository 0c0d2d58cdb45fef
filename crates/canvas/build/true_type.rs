//! Writes as much of a TrueType file as the canvas reads.

use std::collections::BTreeMap;

pub(crate) struct TrueType {
    units_per_em: u16,
    ascender: i16,
    descender: i16,
    /// In the order of their characters. They count from 1, because glyph 0 means "missing".
    pub(crate) glyphs: Vec<Glyph>,
    /// The left glyph, the right one, and what to add between them, in that order.
    pub(crate) kerning: Vec<(u16, u16, i16)>,
    /// What it says of itself, by the ids of the `name` table.
    pub(crate) names: BTreeMap<u16, String>,
}

pub(crate) struct Glyph {
    pub(crate) character: char,
    pub(crate) advance: u16,
    pub(crate) contours: Vec<Vec<Point>>,
}

pub(crate) struct Point {
    pub(crate) x: i16,
    pub(crate) y: i16,
    pub(crate) on_curve: bool,
}

/// Big-endian 16-bit numbers, signed or not.
fn words(words: impl IntoIterator<Item = i32>) -> Vec<u8> {
    words.into_iter().flat_map(|word| (word as u16).to_be_bytes()).collect()
}

fn longs(longs: impl IntoIterator<Item = usize>) -> Vec<u8> {
    longs.into_iter().flat_map(|long| (long as u32).to_be_bytes()).collect()
}

impl TrueType {
    pub(crate) fn new(units_per_em: u16, ascender: i16, descender: i16) -> Self {
        let (glyphs, kerning, names) = Default::default();
        Self { units_per_em, ascender, descender, glyphs, kerning, names }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let count = self.glyphs.len() as i32 + 1;
        let (mut head, mut hhea) = ([0; 27], [0; 18]);
        (head[0], head[9], head[25]) = (1, self.units_per_em.into(), 1);
        (hhea[0], hhea[2], hhea[3]) = (1, self.ascender.into(), self.descender.into());
        hhea[17] = count;
        let advances = self.glyphs.iter().flat_map(|glyph| [glyph.advance.into(), 0]);

        let (mut outlines, mut offsets) = (Vec::new(), vec![0, 0]);
        for glyph in &self.glyphs {
            outlines.extend(glyph.outline());
            offsets.push(outlines.len());
        }

        let tables = BTreeMap::from([
            (*b"cmap", self.character_map()),
            (*b"glyf", outlines),
            (*b"head", words(head)),
            (*b"hhea", words(hhea)),
            (*b"hmtx", words([0, 0].into_iter().chain(advances))),
            (*b"kern", self.kerning_pairs()),
            (*b"loca", longs(offsets)),
            (*b"maxp", words([0, 0x5000, count])),
            (*b"name", self.name_table()),
        ]);

        let (mut file, mut body) = (words([1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
        for (tag, table) in &tables {
            file.extend(tag);
            file.extend(longs([0, 12 + 16 * tables.len() + body.len(), table.len()]));
            body.extend(table);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [file, body].concat()
    }

    /// One Unicode subtable of format 12.
    fn character_map(&self) -> Vec<u8> {
        let mut ranges: Vec<[usize; 3]> = Vec::new();
        for (id, code) in (1..).zip(self.glyphs.iter().map(|glyph| glyph.character as usize)) {
            match ranges.last_mut() {
                Some([_, last, _]) if *last + 1 == code => *last = code,
                _ => ranges.push([code, code, id]),
            }
        }
        let header = longs([16 + 12 * ranges.len(), 0, ranges.len()]);
        [words([0, 1, 0, 4, 0, 12, 12, 0]), header, longs(ranges.concat())].concat()
    }

    /// UTF-16, in American English.
    fn name_table(&self) -> Vec<u8> {
        let count = self.names.len() as i32;
        let (mut records, mut texts) = (words([0, count, 6 + 12 * count]), Vec::new());
        for (&id, name) in &self.names {
            let text = words(name.encode_utf16().map(i32::from));
            records.extend(words([3, 1, 0x409, id.into(), text.len() as i32, texts.len() as i32]));
            texts.extend(text);
        }
        [records, texts].concat()
    }

    /// One horizontal subtable of format 0.
    fn kerning_pairs(&self) -> Vec<u8> {
        let count = self.kerning.len() as i32;
        let pairs = self.kerning.iter().flat_map(|&(a, b, by)| [a.into(), b.into(), by.into()]);
        words([0, 1, 0, 14 + 6 * count, 1, count, 0, 0, 0].into_iter().chain(pairs))
    }
}

impl Glyph {
    fn outline(&self) -> Vec<u8> {
        if self.contours.is_empty() {
            return Vec::new();
        }
        let points = || self.contours.iter().flatten();
        let ends = self.contours.iter().scan(-1, |end, contour| {
            *end += contour.len() as i32;
            Some(*end)
        });
        let steps = |axis: fn(&Point) -> i16| {
            let places = points().map(move |point| i32::from(axis(point)));
            words(places.scan(0, |last, place| Some(place - std::mem::replace(last, place))))
        };
        [
            words([self.contours.len() as i32, 0, 0, 0, 0].into_iter().chain(ends).chain([0])),
            points().map(|point| u8::from(point.on_curve)).collect(),
            steps(|point| point.x),
            steps(|point| point.y),
        ]
        .concat()
    }
}
