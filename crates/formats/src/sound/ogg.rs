//! A game has no use for an Ogg file's tags, and the decoder logs each flaw that it finds in them.

use symphonia::core::{checksum::Crc32, io::Monitor};

const COMMENTS: &[u8] = b"\x03vorbis";
/// The bits of a page's flags.
const CONTINUED: u8 = 1;
#[cfg(feature = "flac")]
const FIRST: u8 = 2;
const LAST: u8 = 4;

/// The file without its comments or any tag that follows its last page.
pub(super) fn tidy(file: &[u8]) -> Vec<u8> {
    let (mut file, mut start, mut has_ended) = (file.to_vec(), 0, false);
    while let Some((header, length)) = measure_page(&file[start..]) {
        let page = &mut file[start..start + length];
        if page[5] & CONTINUED == 0 && page[header..].starts_with(COMMENTS) {
            drop_comments(page, header + COMMENTS.len());
        }
        (start, has_ended) = (start + length, page[5] & LAST != 0);
    }
    if has_ended && !file[start..].starts_with(b"OggS") {
        file.truncate(start);
    }
    file
}

/// The packets of the stream that the file starts with, end to end.
#[cfg(feature = "flac")]
pub(super) fn first_stream(file: &[u8]) -> Result<Vec<u8>, crate::problem::Problem> {
    use crate::problem::Problem;

    let (mut rest, mut stream) = (file, Vec::new());
    loop {
        let (header, length) = measure_page(rest).ok_or_else(super::cut_short)?;
        let page;
        (page, rest) = rest.split_at(length);
        if page[22..26] != checksum(page) {
            let at = file.len() - rest.len() - length;
            return Err(Problem::damaged(format!("the Ogg page at byte {at} is damaged")));
        }
        // These bytes are the stream's serial number.
        if page[14..18] != file[14..18] {
            continue;
        }
        stream.extend_from_slice(&page[header..]);
        if page[5] & LAST != 0 {
            if measure_page(rest).is_some() && rest[5] & FIRST != 0 {
                return Err(symphonia::core::errors::Error::ResetRequired.into());
            }
            return Ok(stream);
        }
    }
}

/// The length of the header of the page that starts here, and of all of it.
fn measure_page(bytes: &[u8]) -> Option<(usize, usize)> {
    let header = 27 + usize::from(*bytes.get(26)?);
    let body: usize = bytes.get(27..header)?.iter().map(|&segment| usize::from(segment)).sum();
    (bytes.starts_with(b"OggS") && header + body <= bytes.len()).then_some((header, header + body))
}

/// Zeroes the length of the vendor's name and the count of comments, which then follows it.
/// A damaged page stays as damaged as it was.
fn drop_comments(page: &mut [u8], at: usize) {
    if page.len() >= at + 8 && page[22..26] == checksum(page) {
        page[at..at + 8].fill(0);
        let sum = checksum(page);
        page[22..26].copy_from_slice(&sum);
    }
}

fn checksum(page: &[u8]) -> [u8; 4] {
    let mut crc = Crc32::new(0);
    [&page[..22], &[0; 4], &page[26..]].into_iter().for_each(|part| crc.process_buf_bytes(part));
    crc.crc().to_le_bytes()
}
