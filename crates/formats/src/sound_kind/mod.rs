//! Tells sounds apart by their content. It needs no decoder, so it works with every feature off.

pub(crate) mod mpeg;

/// The feature of `greenroom-host` that a sound needs, whatever its file is called: `mp3`, `flac`,
/// or `audio` for a WAV and any other Ogg file. It is `None` for anything else.
///
/// Pass the whole file, because a tag with a large picture may come first.
///
/// ```
/// assert_eq!(greenroom_formats::sound_feature(b"fLaC"), Some("flac"));
/// assert_eq!(greenroom_formats::sound_feature(b"<html>"), None);
/// ```
pub fn sound_feature(file: &[u8]) -> Option<&'static str> {
    SoundKind::of(without_id3(file)).map(|kind| match kind {
        SoundKind::Wav | SoundKind::Ogg => "audio",
        SoundKind::Mp3 => "mp3",
        SoundKind::Flac | SoundKind::OggFlac => "flac",
    })
}

#[derive(Clone, Copy)]
pub(crate) enum SoundKind {
    Wav,
    Ogg,
    Mp3,
    Flac,
    OggFlac,
}

impl SoundKind {
    /// Of a file that has no tag in front.
    pub(crate) fn of(file: &[u8]) -> Option<Self> {
        let has = |at: usize, mark: &[u8; 4]| file.get(at..at + 4) == Some(mark);
        match file.first_chunk()? {
            // Old Windows tools put a WAV's header in front of an MP3.
            b"RIFF" if has(12, b"fmt ") && file.get(20..22) == Some(&[0x55, 0]) => Some(Self::Mp3),
            b"RIFF" | b"RF64" | b"BW64" => Some(Self::Wav),
            // The first page has one segment, so its packet starts at 28.
            b"OggS" if has(29, b"FLAC") => Some(Self::OggFlac),
            b"OggS" => Some(Self::Ogg),
            b"fLaC" => Some(Self::Flac),
            // Matroska, AIFF and MP4 may hold MP3 frames, or bytes like them, among other things.
            b"\x1A\x45\xDF\xA3" | b"FORM" | b"RIFX" => None,
            _ if has(4, b"ftyp") => None,
            _ => mpeg::find_frames(file).map(|_| Self::Mp3),
        }
    }
}

/// Taggers that were made for MP3 put an ID3v2 tag in front of any file, and some add a second.
pub(crate) fn without_id3(mut file: &[u8]) -> &[u8] {
    while let Some((&[b'I', b'D', b'3', _, _, flags, ref size @ ..], rest)) =
        file.split_first_chunk::<10>()
    {
        let size = size.iter().fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7F));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        file = rest.get(size + footer..).unwrap_or_default();
    }
    file
}
