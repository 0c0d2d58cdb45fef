use glam::{UVec2, Vec2Swizzles};

/// How a picture is turned and mirrored, by EXIF's number.
pub(super) fn in_exif(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x112;
    const SHORT: usize = 3;
    let is_big_endian = match exif.first_chunk()? {
        b"MM\0*" => true,
        b"II*\0" => false,
        _ => return None,
    };
    let number = |at: usize, width: usize| {
        let digits = exif.get(at..)?.get(..width)?.iter();
        let push = |number, &digit: &u8| number << 8 | usize::from(digit);
        Some(if is_big_endian { digits.fold(0, push) } else { digits.rfold(0, push) })
    };
    // The directory is a count, and then 12 bytes an entry: a tag, a type, a count and a value.
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|nth| directory + 2 + nth * 12);
    let entry = entries.find(|&at| [number(at, 2), number(at + 2, 2)] == [TAG, SHORT].map(Some))?;
    number(entry + 8, 2)
}

/// A number outside 2 to 8 leaves the picture alone.
pub(super) fn upright(number: usize, size: UVec2, rgba: Vec<u8>) -> (UVec2, Vec<u8>) {
    let 2..=8 = number else { return (size, rgba) };
    let is_turned = number >= 5;
    let (from_right, from_below) =
        (matches!(number, 2 | 3 | 7 | 8), matches!(number, 3 | 4 | 6 | 7));

    let shown = if is_turned { size.yx() } else { size };
    let mut turned = Vec::with_capacity(rgba.len());
    for (x, y) in (0..shown.y).flat_map(|y| (0..shown.x).map(move |x| (x, y))) {
        let (x, y) = if is_turned { (y, x) } else { (x, y) };
        let x = if from_right { size.x - 1 - x } else { x };
        let y = if from_below { size.y - 1 - y } else { y };
        turned.extend(rgba.as_chunks::<4>().0[(y * size.x + x) as usize]);
    }
    (shown, turned)
}
