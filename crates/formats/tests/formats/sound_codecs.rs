//! Each fixture is 5,000 frames of a tone at half strength, with a period of 100 frames. A right
//! channel is silent. `lame`, `ffmpeg` (the mono one) and `flac` encoded them.

use greenroom_formats::{SoundLoader, sound_feature};

use crate::{files::Files, sound::TONE};

const MP3: &[u8] = include_bytes!("sounds/stereo.mp3");
const MONO_MP3: &[u8] = include_bytes!("sounds/mono.mp3");
const FLAC: &[u8] = include_bytes!("sounds/stereo.flac");
const OGG_FLAC: &[u8] = include_bytes!("sounds/stereo.oga");

fn id3v2(body: &[u8]) -> Vec<u8> {
    let size = [21, 14, 7, 0].map(|shift| (body.len() >> shift & 0x7F) as u8);
    [b"ID3\x03\0\0", &size[..], body].concat()
}

#[test]
fn a_sounds_content_names_its_feature() {
    for (file, feature) in [
        (MP3, Some("mp3")),
        (MONO_MP3, Some("mp3")),
        (FLAC, Some("flac")),
        (OGG_FLAC, Some("flac")),
        (TONE, Some("audio")),
        (b"RIFF\0\0\0\0WAVE", Some("audio")),
        (b"\xFF\xFB\x90\0 is only one header", None),
        (b"", None),
    ] {
        assert_eq!(sound_feature(file), feature);
        assert_eq!(sound_feature(&[&id3v2(FLAC), file].concat()), feature);
    }
}

#[test]
fn a_codec_loads_or_names_its_feature() {
    let (mp3, flac) = (cfg!(feature = "mp3"), cfg!(feature = "flac"));
    for (file, name, is_on) in [(MP3, "mp3", mp3), (FLAC, "flac", flac), (OGG_FLAC, "flac", flac)] {
        if is_on {
            assert_eq!(Files::default().load(SoundLoader, file).unwrap().frame_count(), 5000);
        } else {
            let refusal = Files::default().refusal(SoundLoader, file);
            assert!(refusal.starts_with("[feature]") && refusal.contains(&format!("`{name}`")));
        }
    }
}

#[cfg(all(feature = "mp3", feature = "flac"))]
mod streamed;

#[cfg(all(feature = "mp3", feature = "flac"))]
mod decoded {
    use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

    use super::*;

    /// The length of each frame of [`MP3`], but for its byte of padding.
    const FRAME: usize = 417;

    fn load(file: impl AsRef<[u8]>) -> (Vec<[i16; 2]>, Vec<String>) {
        let mut files = Files::default();
        (files.load(SoundLoader, file).unwrap().frames().to_vec(), files.warnings)
    }

    #[test]
    fn each_starts_and_ends_where_its_original_did() {
        // A shift of one frame would be an error of 1,000 at each zero crossing.
        for (file, error) in [(MP3, 900.0), (MONO_MP3, 900.0), (FLAC, 1.0), (OGG_FLAC, 1.0)] {
            let (frames, warnings) = load(file);
            assert_eq!((frames.len(), warnings), (5000, vec![]));
            for (index, &[left, right]) in frames.iter().enumerate() {
                let expected = 16384.0 * (std::f64::consts::TAU * index as f64 / 100.0).sin();
                assert!((f64::from(left) - expected).abs() <= error, "frame {index}: {left}");
                assert!(if file == MONO_MP3 { right == left } else { right.abs() < 100 });
            }
        }
    }

    #[test]
    fn tags_make_no_difference_even_if_they_look_like_sound() {
        let size = (MP3.len() as u32 + 32).to_le_bytes();
        let footer =
            [b"APETAGEX\xD0\x07\0\0", &size[..], b"\x01\0\0\0\0\0\0\x80", &[0; 8]].concat();
        let (ape, id3v1) = ([&footer, MP3, &footer].concat(), [&b"TAG"[..], &[0xFF; 125]].concat());
        let id3v2 = id3v2(MP3);
        for file in [MP3, MONO_MP3, FLAC, OGG_FLAC] {
            for (index, parts) in [
                [&id3v2, file, &id3v1],
                [&id3v2, &id3v2, file],
                [file, &ape, &id3v1],
                [file, &id3v1, &ape],
            ]
            .into_iter()
            .enumerate()
            {
                assert!(load(parts.concat()) == load(file), "arrangement {index}");
            }
        }
    }

    #[test]
    fn an_mp3_is_found_among_other_bytes() {
        let wav = crate::sound::wav(0x55, 2, 0, MP3);
        let junk = b"\0\0\xFF\xFB\x90\0LYRICSBEGIN";
        assert!(load(wav) == load(MP3) && load([junk, MP3, junk].concat()) == load(MP3));
    }

    #[test]
    fn an_mp3_without_a_header_keeps_its_delay_and_joined_ones_play_on() {
        let (bare, trimmed) = (load(&MP3[FRAME..]).0, load(MP3).0);
        assert_eq!(bare.len(), 6 * 1152);
        assert!(bare[1105..6105] == trimmed);
        assert_eq!(load([MP3, &id3v2(MP3), MP3].concat()).0.len(), 12 * 1152 - 1105);
    }

    #[test]
    fn a_flawed_mp3_plays_with_a_warning() {
        let (frames, warnings) = load(&MP3[..4 * FRAME + 100]);
        assert_eq!(frames.len(), 3 * 1152 - 1105);
        assert_eq!(
            warnings,
            ["the sound may be cut short: it has 3 of the 6 MP3 frames that it states"]
        );

        let mut file = MP3.to_vec();
        file[3 * FRAME + 8..][..24].fill(0xFF);
        let (frames, warnings) = load(file);
        assert_eq!(frames.len(), 5000);
        assert_eq!(warnings, ["the sound is damaged at 0.03 s, and is silent there"]);
    }

    #[test]
    fn a_broken_picture_in_a_flac_file_does_no_harm() {
        let file = [&FLAC[..42], b"\x06\0\0\x08", &[0xFF; 8], &FLAC[42..]].concat();
        assert!(load(file) == load(FLAC));
    }

    #[test]
    fn what_cannot_be_decoded_is_refused_with_its_cause() {
        let with = |file: &[u8], at: usize| [&file[..at], &[!file[at]], &file[at + 1..]].concat();
        for (file, cause) in [
            (FLAC[..30].to_vec(), "[damaged] the sound is cut short"),
            (FLAC[..FLAC.len() - 50].to_vec(), "[damaged] the sound is"),
            (with(FLAC, FLAC.len() / 2), "[damaged] the sound is"),
            (with(FLAC, 22), "[limit] the limit is 67108864 frames"),
            (OGG_FLAC[..OGG_FLAC.len() - 50].to_vec(), "[damaged] the sound is cut short"),
            (with(OGG_FLAC, OGG_FLAC.len() - 50), "[damaged] the Ogg page at byte"),
            (OGG_FLAC.repeat(2), "[unsupported] a chain of Ogg streams"),
            (MP3[..FRAME].to_vec(), "[damaged] the sound is cut short"),
            ([MP3, MONO_MP3].concat(), "[unsupported] an MP3 whose sample rate changes"),
            (smallest_frames(120_000), "[limit] the limit is 67108864 frames"),
            (b"\0\0\0\x20ftypM4A ".to_vec(), "[unsupported] an M4A or MP4 file"),
        ] {
            let refusal = Files::default().refusal(SoundLoader, file);
            assert!(refusal.starts_with(cause), "{refusal}, not {cause}");
        }
    }

    fn smallest_frames(count: usize) -> Vec<u8> {
        [&b"\xFF\xF3\x14\xC0"[..], &[0; 20]].concat().repeat(count)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(4),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn damage_never_panics_or_takes_much_memory(
            choice: Index,
            edits in prop::collection::vec(any::<(Index, u8)>(), 1..6),
        ) {
            let mut file = choice.get(&[MP3, MONO_MP3, FLAC, OGG_FLAC]).to_vec();
            for (place, byte) in edits {
                // Half of the edits are in the headers.
                let at = place.index(if byte % 2 == 0 { file.len() } else { file.len().min(200) });
                if byte % 16 == 2 { file.truncate(at + 1) } else { file[at] ^= byte }
            }
            let memory = allocation_counter::measure(|| _ = Files::default().load(SoundLoader, &file));
            prop_assert!(memory.bytes_max < 16 << 20, "{memory:?}");
        }
    }
}
