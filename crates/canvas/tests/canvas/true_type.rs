//! Writes as much of a TrueType file as a test needs.

use std::collections::BTreeMap;

pub(crate) struct TrueType {
    units_per_em: u16,
    ascender: i16,
    descender: i16,
    /// In the order of their characters. They count from 1, because glyph 0 means "missing".
    pub(crate) glyphs: Vec<Glyph>,
    /// What to add between two glyphs: a row for each left one, with a column for each right one.
    pub(crate) kerning: Vec<Vec<i32>>,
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
            (*b"kern", self.kerning_classes()),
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

    /// One horizontal subtable of format 2, in which glyphs that kern alike share a row or a column.
    fn kerning_classes(&self) -> Vec<u8> {
        let count = self.glyphs.len();
        let (rows, lefts) = classes(self.kerning.iter().cloned());
        let column = |right| rows.iter().map(|row| row[right]).collect();
        let (columns, rights) = classes((0..count).map(column));

        let (row_bytes, classes_bytes) = (2 * columns.len() as i32, 4 + 2 * count as i32);
        let [left_at, right_at, array_at] = [0, 1, 2].map(|nth| 14 + nth * classes_bytes);
        let length = array_at + row_bytes * rows.len() as i32;
        assert!(length <= u16::MAX.into(), "the kerning does not fit one subtable");
        let mut table = vec![0, 1, 0, length, 0x0201, row_bytes, left_at, right_at, array_at];
        table.extend([1, count as i32]);
        table.extend(lefts.iter().map(|row| array_at + row * row_bytes));
        table.extend([1, count as i32]);
        table.extend(rights.iter().map(|column| 2 * column));
        table.extend((0..rows.len()).flat_map(|row| columns.iter().map(move |it| it[row])));
        words(table)
    }
}

/// The distinct lines, and which of them each line is. The first is all zeros, for the missing glyph.
fn classes(lines: impl Iterator<Item = Vec<i32>>) -> (Vec<Vec<i32>>, Vec<i32>) {
    let (mut distinct, mut indices) = (Vec::new(), Vec::new());
    for line in lines {
        if distinct.is_empty() {
            distinct.push(vec![0; line.len()]);
        }
        let index = distinct.iter().position(|known| *known == line).unwrap_or(distinct.len());
        if index == distinct.len() {
            distinct.push(line);
        }
        indices.push(index as i32);
    }
    (distinct, indices)
}

impl Glyph {
    fn outline(&self) -> Vec<u8> {
        if self.contours.is_empty() {
            return Vec::new();
        }
        let contours: Vec<_> = self.contours.iter().map(|it| without_midpoints(it)).collect();
        let ends = contours.iter().scan(-1, |end, contour| {
            *end += contour.len() as i32;
            Some(*end)
        });
        let header = words([contours.len() as i32, 0, 0, 0, 0].into_iter().chain(ends).chain([0]));

        let (mut flags, mut xs, mut ys, mut last) = (Vec::new(), Vec::new(), Vec::new(), (0, 0));
        for point in contours.iter().flatten() {
            let (x, y) = (step(point.x - last.0, &mut xs), step(point.y - last.1, &mut ys));
            flags.push(u8::from(point.on_curve) | x << 1 | y << 2);
            last = (point.x, point.y);
        }
        [header, flags, xs, ys].concat()
    }
}

/// A reader puts back the point halfway between two control points.
fn without_midpoints(contour: &[Point]) -> Vec<&Point> {
    let is_implied = |index: usize| match contour.get(index.saturating_sub(1)..index + 2) {
        Some([a, point, b]) if point.on_curve && !a.on_curve && !b.on_curve => {
            (a.x + b.x - 2 * point.x).abs() <= 1 && (a.y + b.y - 2 * point.y).abs() <= 1
        }
        _ => false,
    };
    (0..contour.len()).filter(|&index| !is_implied(index)).map(|index| &contour[index]).collect()
}

/// Writes a step along one axis in as few bytes as it needs, and gives the flags that say how.
fn step(by: i16, out: &mut Vec<u8>) -> u8 {
    const SHORT: u8 = 1;
    const SAME_OR_POSITIVE: u8 = 8;
    match u8::try_from(by.unsigned_abs()) {
        Ok(0) => SAME_OR_POSITIVE,
        Ok(length) => {
            out.push(length);
            if by > 0 { SHORT | SAME_OR_POSITIVE } else { SHORT }
        }
        Err(_) => {
            out.extend(by.to_be_bytes());
            0
        }
    }
}
