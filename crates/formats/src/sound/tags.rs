//! The tags that follow a sound, which a decoder would take for more of it.

/// The file without the ID3v1 and APE tags at its end, in whichever order they are.
pub(super) fn without_trailing(mut file: &[u8]) -> &[u8] {
    while let Some(rest) = without_ape(file).or_else(|| without_id3v1(file)) {
        file = rest;
    }
    file
}

fn without_id3v1(file: &[u8]) -> Option<&[u8]> {
    file.split_last_chunk::<128>().filter(|(_, tag)| tag.starts_with(b"TAG")).map(|(rest, _)| rest)
}

fn without_ape(file: &[u8]) -> Option<&[u8]> {
    let footer = file.last_chunk::<32>().filter(|it| it.starts_with(b"APETAGEX"))?;
    // The size counts the footer, but not the header, which the top flag announces.
    let size = (u32::from_le_bytes(*footer[12..].first_chunk()?) as usize).max(footer.len());
    let header = if footer[23] & 0x80 == 0 { 0 } else { footer.len() };
    Some(&file[..file.len().checked_sub(size)?.checked_sub(header)?])
}
