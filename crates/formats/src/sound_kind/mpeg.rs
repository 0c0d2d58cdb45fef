//! An MP3 has no signature. It is known by a run of frames, each of which says where the next is.

/// In units of 8 kbit/s, for MPEG-1 and for the later versions. A free rate, 0, cannot be decoded.
const BIT_RATES: [[u8; 16]; 2] = [
    [0, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40, 0],
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20, 0],
];

/// So many headers in a row turn up by chance once in about 10¹³ bytes.
const RUN: usize = 3;

/// What the first bytes of a Layer III frame say.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) sample_rate: u32,
    /// In bytes, with the header.
    pub(crate) length: usize,
}

impl Header {
    pub(crate) fn at(bytes: &[u8]) -> Option<Self> {
        let &[0xFF, kind, rates, _] = bytes.first_chunk()? else { return None };
        // The last bit only says whether there is a checksum.
        let halvings = match kind | 1 {
            0xFB => 0,
            0xF3 => 1,
            0xE3 => 2,
            _ => return None,
        };
        let sample_rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
        let table = usize::from(halvings > 0);
        let bytes_a_second = 1000 * u32::from(BIT_RATES[table][usize::from(rates >> 4)]);
        let length = (1152 >> table) * bytes_a_second / sample_rate + u32::from(rates >> 1 & 1);
        (bytes_a_second > 0).then_some(Self { sample_rate, length: length as usize })
    }
}

/// The bytes from the first run of frames on. A shorter run counts if it is all that there is.
pub(crate) fn find_frames(bytes: &[u8]) -> Option<&[u8]> {
    (0..bytes.len()).find_map(|start| {
        let mut rest = &bytes[start..];
        let sample_rate = Header::at(rest)?.sample_rate;
        for _ in 0..RUN {
            let header = Header::at(rest).filter(|it| it.sample_rate == sample_rate)?;
            rest = rest.get(header.length..)?;
            if start == 0 && (rest.is_empty() || rest.starts_with(b"TAG")) {
                break;
            }
        }
        Some(&bytes[start..])
    })
}
