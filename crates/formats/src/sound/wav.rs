//! Many tools write WAV headers with wrong sizes, which players forgive and the decoder does not.

use greenroom_abstractions::LoadContext;

use super::cut_short;
use crate::problem::Problem;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xFFFE;

/// Sound generators count some or all of the header in the size of the data.
const HEADER_BYTES: usize = 44;
/// A tool that writes to a pipe does not know the size, and states about 2 or 4 GiB.
const UNKNOWN_SIZE: usize = 0x7FFF_0000;

/// The file with a correct header and no chunk that is not needed.
pub(super) fn tidy(file: &[u8], context: &mut dyn LoadContext) -> Result<Vec<u8>, Problem> {
    if file.get(8..12).ok_or_else(cut_short)? != b"WAVE" {
        return Err(Problem::damaged("this RIFF file is not a WAV file"));
    }
    let find =
        |id| std::iter::successors(Chunk::at(&file[12..]), Chunk::next).find(|it| it.id == id);
    let format = find(b"fmt ").and_then(|it| plain_format(it.body())).ok_or_else(cut_short)?;
    let mut data = find(b"data").ok_or_else(cut_short)?;

    // RF64 states the size in a chunk of its own, and a recorder that is stopped leaves it at 0.
    if let Some(size) = find(b"ds64").and_then(|it| it.body().get(8..)?.first_chunk()) {
        data.size = usize::try_from(u64::from_le_bytes(*size)).unwrap_or(usize::MAX);
    }
    if data.size == 0 && Chunk::at(data.rest).is_none_or(|it| it.size > it.rest.len()) {
        data.size = data.rest.len();
    }
    let (samples, stated) = (data.body(), data.size);
    if stated - samples.len() > HEADER_BYTES && stated < UNKNOWN_SIZE {
        if samples.is_empty() {
            return Err(cut_short());
        }
        let present = samples.len();
        context.warn(format!(
            "the sound may be cut short: it has {present} of the {stated} bytes that it states"
        ));
    }

    let size = |bytes: usize| (bytes as u32).to_le_bytes();
    let whole = size(20 + format.len() + samples.len());
    let (format_size, data_size) = (size(format.len()), size(samples.len()));
    Ok([&b"RIFF"[..], &whole, b"WAVEfmt ", &format_size, &format, b"data", &data_size, samples]
        .concat())
}

/// A `fmt` chunk in its shortest form, or `None` if it is not whole.
fn plain_format(chunk: &[u8]) -> Option<Vec<u8>> {
    let word = |at: usize| Some(u16::from_le_bytes(*chunk.get(at..)?.first_chunk()?));
    // The extensible form has the real encoding at the start of a GUID.
    let encoding = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
    let (bits, layout) = (word(14)?, &chunk[2..14]);
    // A sample fills the top of whole bytes, so one of 12 bits reads as one of 16.
    let (bits, extension) = match encoding {
        PCM | FLOAT => (bits.checked_next_multiple_of(8).unwrap_or(bits), &[][..]),
        A_LAW | MU_LAW => (bits, &[0, 0][..]),
        _ => (bits, &chunk[16..chunk.len().min(18 + usize::from(word(16).unwrap_or(0))) & !1]),
    };
    Some([&encoding.to_le_bytes(), layout, &bits.to_le_bytes(), extension].concat())
}

struct Chunk<'a> {
    id: &'a [u8; 4],
    /// As it is stated.
    size: usize,
    /// The rest of the file, from the end of the chunk's header.
    rest: &'a [u8],
}

impl<'a> Chunk<'a> {
    fn at(bytes: &'a [u8]) -> Option<Self> {
        let (id, rest) = bytes.split_first_chunk()?;
        let (size, rest) = rest.split_first_chunk()?;
        Some(Self { id, size: u32::from_le_bytes(*size) as usize, rest })
    }

    fn body(&self) -> &'a [u8] {
        &self.rest[..self.size.min(self.rest.len())]
    }

    /// A chunk of odd size should be followed by a byte of padding, but is not always.
    fn next(&self) -> Option<Self> {
        let after = self.rest.get(self.size..)?;
        let is_whole = |it: &Self| it.id[0].is_ascii_graphic() && it.size <= it.rest.len();
        Self::at(after).filter(is_whole).or_else(|| Self::at(after.get(self.size % 2..)?))
    }
}
