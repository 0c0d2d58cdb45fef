//! What an image file is, by its contents. None of this needs a decoder, and so a feature.

/// The features that an image file needs, by its contents, or `None` if no feature reads it.
///
/// They have the same names in `greenroom-host`. A plain PNG needs none of those. Without `apng` or
/// `color-profiles` a file still loads: as its first frame, or with its colours as they are stored.
/// TGA has no signature, so a file of another kind may now and then pass for one.
///
/// ```
/// use greenroom_formats::image_features;
///
/// assert_eq!(image_features(b"GIF89a..."), Some(vec!["gif"]));
/// assert_eq!(image_features(b"<map>"), None);
/// ```
pub fn image_features(bytes: &[u8]) -> Option<Vec<&'static str>> {
    let format = format_of(bytes)?;
    let mut features = Vec::from_iter(feature_of(format));
    let has_profile = match format {
        "PNG" => {
            let chunk = |name| png_chunks(bytes).find(|it| it.0 == name).map(|it| it.1);
            features.extend(chunk(b"acTL").map(|_| "apng"));
            let gamma = chunk(b"gAMA").and_then(|data| data.first_chunk().copied());
            let has_gamma = gamma.is_some_and(|gamma| {
                chunk(b"cHRM").is_some() || !is_usual_gamma(u32::from_be_bytes(gamma))
            });
            chunk(b"iCCP").or(chunk(b"cICP")).is_some() || (has_gamma && chunk(b"sRGB").is_none())
        }
        "JPEG" => bytes.windows(12).any(|text| text == b"ICC_PROFILE\0"),
        "WebP" => riff_chunks(&bytes[12..]).any(|(name, _)| name == b"ICCP"),
        "BMP" => bmp_profile(bytes).is_some(),
        _ if features.is_empty() => return None,
        _ => false,
    };
    features.extend(has_profile.then_some("color-profiles"));
    Some(features)
}

/// Names a file's format, even one that is not read, so that the refusal can say which.
pub(crate) fn format_of(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "PNG",
        [0xFF, 0xD8, 0xFF, ..] => "JPEG",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        [b'G', b'I', b'F', b'8', ..] => "GIF",
        // Text may begin with these letters too, but has no zero in the size of its header.
        [b'B', b'M', ..] if bytes.get(17) == Some(&0) => "BMP",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "TIFF",
        [b'D', b'D', b'S', b' ', ..] => "DDS",
        [b'q', b'o', b'i', b'f', ..] => "QOI",
        [b'8', b'B', b'P', b'S', ..] => "Photoshop",
        [b'v', b'/', b'1', 1, ..] => "OpenEXR",
        [b'#', b'?', b'R', b'A', b'D', b'I', ..] => "HDR",
        [0, 0, 1, 0, ..] => "Windows icon",
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', b'f', ..] => "AVIF",
        // Whether it has a palette and its kind of pixels; further on, their depth and their order.
        [_, 0 | 1, 1..=3 | 9..=11, ..]
            if matches!(bytes.get(16..18), Some([8 | 15 | 16 | 24 | 32, 0..64])) =>
        {
            "TGA"
        }
        _ => return None,
    })
}

/// The feature that reads a format other than PNG.
pub(crate) fn feature_of(format: &str) -> Option<&'static str> {
    ["jpeg", "webp", "gif", "bmp", "tga", "qoi", "hdr"]
        .into_iter()
        .find(|feature| feature.eq_ignore_ascii_case(format))
}

/// Whether a PNG's gamma, in 100,000ths, is within 5% of 1/2.2. Browsers take that to mean sRGB.
pub(crate) fn is_usual_gamma(gamma: u32) -> bool {
    (43_182..=47_727).contains(&gamma)
}

/// The ICC profile that a BMP with a header of version 5 may hold.
pub(crate) fn bmp_profile(bytes: &[u8]) -> Option<&[u8]> {
    let header = bytes.get(14..)?;
    let number = |at| Some(u32::from_le_bytes(*header.get(at..)?.first_chunk()?) as usize);
    if number(0)? < 124 || header.get(56..60)? != b"DEBM" {
        return None;
    }
    header.get(number(112)?..)?.get(..number(116)?)
}

/// The name and data of each chunk before the pixels.
fn png_chunks(bytes: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    let mut rest = bytes.get(8..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (name, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(4..)?;
        (name != b"IDAT").then_some((name, data))
    })
}

/// The name and data of each chunk in a row of them, as a WebP has after its first 12 bytes.
pub(crate) fn riff_chunks(mut rest: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let (name, after) = rest.split_first_chunk()?;
        let (length, after) = after.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        rest = after.get(length.saturating_add(length % 2)..).unwrap_or_default();
        Some((name, after.get(..length).unwrap_or(after)))
    })
}
