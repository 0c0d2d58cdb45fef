//! The changes of some ticks, packed into a line.
//!
//! They are stored path by path, and each number as its distance from a straight line through the
//! two before it. What moves or counts steadily then takes a few bits a tick, once it is deflated.

use std::{
    collections::BTreeMap,
    io::{self, Read, Write},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::atom::{Atom, Kind};

/// The most ticks in a block, and so the furthest that a replay has to read ahead.
pub(crate) const MAX_BLOCK_TICKS: usize = 300;

/// The most bytes that a block may unpack to.
const MAX_UNPACKED: u64 = 1 << 30;

/// The paths that changed in one tick, and what they changed to.
pub(crate) type Sample = Vec<(String, Atom)>;

/// What is expected of the ticks just before it in a recording.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Block {
    pub(crate) ticks: usize,
    /// Each path's [`Series`] as JSON, in zlib, in base64.
    fields: String,
}

/// One path's changes: the ticks from each to the next, their kinds, and the numbers or the texts.
#[derive(Default, Serialize, Deserialize)]
struct Series(Vec<usize>, String, Vec<i64>, Vec<String>);

/// Guesses the next number of a series.
#[derive(Default)]
struct Trend {
    kind: Kind,
    last: i64,
    step: i64,
}

impl Trend {
    fn guess(&self, kind: Kind) -> i64 {
        if kind == self.kind { self.last.wrapping_add(self.step) } else { 0 }
    }

    fn follow(&mut self, kind: Kind, number: i64) {
        let step = if kind == self.kind { number.wrapping_sub(self.last) } else { 0 };
        *self = Self { kind, last: number, step };
    }
}

impl Block {
    /// Packs each path's changes, which come with their ticks, counted from 0.
    pub(super) fn pack(
        ticks: usize,
        changes: BTreeMap<String, Vec<(usize, Atom)>>,
    ) -> io::Result<Self> {
        let series = changes.into_iter().map(|(path, changes)| (path, Series::of(changes)));
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&serde_json::to_vec(&BTreeMap::from_iter(series))?)?;
        Ok(Self { ticks, fields: BASE64_STANDARD.encode(packed.finish()?) })
    }

    /// A sample for each of its ticks.
    pub(crate) fn unpack(&self) -> io::Result<Vec<Sample>> {
        if self.ticks > MAX_BLOCK_TICKS {
            return Err(io::Error::other(format!("the limit is {MAX_BLOCK_TICKS} ticks a line")));
        }
        let (packed, mut json) = (BASE64_STANDARD.decode(&self.fields), Vec::new());
        let packed = packed.map_err(io::Error::other)?;
        ZlibDecoder::new(&*packed).take(MAX_UNPACKED).read_to_end(&mut json)?;
        let mut samples = vec![Sample::new(); self.ticks];
        for (path, series) in serde_json::from_slice::<BTreeMap<String, Series>>(&json)? {
            let fits = series.spread(&path, &mut samples);
            fits.ok_or_else(|| io::Error::other(format!("`{path}` does not fit its ticks")))?;
        }
        Ok(samples)
    }
}

impl Series {
    fn of(changes: Vec<(usize, Atom)>) -> Self {
        let (mut series, mut trend, mut last) = (Self::default(), Trend::default(), 0);
        let Self(gaps, kinds, numbers, texts) = &mut series;
        for (tick, Atom { kind, number, text }) in changes {
            gaps.push(tick - std::mem::replace(&mut last, tick));
            kinds.push((kind as u8).into());
            if kind.has_text() {
                texts.push(text);
            } else {
                numbers.push(number.wrapping_sub(trend.guess(kind)));
                trend.follow(kind, number);
            }
        }
        series
    }

    fn spread(self, path: &str, samples: &mut [Sample]) -> Option<()> {
        let Self(gaps, kinds, numbers, texts) = self;
        let (mut numbers, mut texts) = (numbers.into_iter(), texts.into_iter());
        let (mut kinds, mut trend, mut tick) = (kinds.bytes(), Trend::default(), 0_usize);
        for gap in gaps {
            let mut atom = Atom { kind: Kind::named(kinds.next()?)?, ..Atom::default() };
            if atom.kind.has_text() {
                atom.text = texts.next()?;
            } else {
                atom.number = numbers.next()?.wrapping_add(trend.guess(atom.kind));
                trend.follow(atom.kind, atom.number);
            }
            tick = tick.checked_add(gap)?;
            samples.get_mut(tick)?.push((path.to_owned(), atom));
        }
        Some(())
    }
}
