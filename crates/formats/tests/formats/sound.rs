use std::cell::RefCell;

use greenroom_formats::SoundLoader;

use crate::files::Files;

/// 20,000 frames at 8 kHz: 200 Hz at half strength on the left, and silence on the right.
pub(crate) const TONE: &[u8] = include_bytes!("tone.ogg");
pub(crate) const BARE_COMMENT: &[u8] = include_bytes!("bare-comment.ogg");

const PCM: u16 = 1;
const FLOAT: u16 = 3;

pub(crate) fn wav(encoding: u16, channels: u16, bits: u16, samples: &[u8]) -> Vec<u8> {
    let (frame, length) = (channels * bits / 8, samples.len() as u32);
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &encoding.to_le_bytes(),
        &channels.to_le_bytes(),
        &8000_u32.to_le_bytes(),
        &(8000 * u32::from(frame)).to_le_bytes(),
        &frame.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        samples,
    ];
    parts.concat()
}

#[test]
fn every_sample_format_gives_the_same_frames() {
    let floats = [0.5_f32, -0.5].map(f32::to_le_bytes).concat();
    for (encoding, bits, samples) in [
        (PCM, 8, &[0xC0, 0x40][..]),
        (PCM, 16, &[0, 0x40, 0, 0xC0]),
        (PCM, 24, &[0, 0, 0x40, 0, 0, 0xC0]),
        (FLOAT, 32, &floats),
    ] {
        let frames = |channels| {
            Files::default()
                .load(SoundLoader, wav(encoding, channels, bits, samples))
                .unwrap()
                .frames()
                .to_vec()
        };
        assert_eq!(frames(1), [[16384; 2], [-16384; 2]], "{bits} bits");
        assert_eq!(frames(2), [[16384, -16384]], "{bits} bits");
    }
}

#[test]
fn a_wav_that_was_written_to_a_pipe_states_no_length() {
    let mut file = wav(PCM, 1, 16, &[0, 0x40, 0, 0x40]);
    [4, 40].into_iter().for_each(|place| file[place..place + 4].fill(0xFF));
    assert_eq!(*Files::default().load(SoundLoader, file).unwrap().frames(), [[16384; 2]; 2]);
}

#[test]
fn vorbis_has_its_exact_length_so_that_it_loops_without_a_gap() {
    let sound = Files::default().load(SoundLoader, TONE).unwrap();
    assert_eq!((sound.sample_rate, sound.frame_count()), (8000, 20_000));
    for (index, &[left, right]) in sound.frames().iter().enumerate() {
        let expected = 16384.0 * (std::f32::consts::TAU * index as f32 / 40.0).sin();
        assert!((f32::from(left) - expected).abs() < 2500.0 && right.abs() < 2500, "frame {index}");
    }
}

#[test]
fn what_cannot_be_played_whole_is_refused_with_its_cause() {
    let whole = wav(PCM, 1, 16, &[0; 8000]);
    for (file, cause) in [
        (&whole[..44], "[damaged] the sound is cut short"),
        (&whole[..30], "[damaged] the sound is cut short"),
        (b"RIFX\0\0\0\0WAVE", "[unsupported] a big-endian WAV"),
        (&TONE[..TONE.len() - 50], "[damaged] the sound is cut short"),
        (&wav(PCM, 6, 16, &[0; 12]), "[unsupported] a sound of 6 channels"),
        (b"<html>Not found</html>", "[damaged] this is not a WAV, Ogg, MP3 or FLAC file"),
        (b"", "[damaged] this is not a WAV, Ogg, MP3 or FLAC file"),
    ] {
        let refusal = Files::default().refusal(SoundLoader, file);
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

fn chunk(id: &[u8; 4], stated: u32, body: &[u8]) -> Vec<u8> {
    [id, &stated.to_le_bytes()[..], body].concat()
}

#[test]
fn a_wav_with_a_careless_header_gives_the_same_frames() {
    let samples = [0, 0x40, 0, 0xC0];
    let plain = wav(PCM, 1, 16, &samples);
    let (format, data) = (&plain[12..36], &plain[36..]);
    let longer =
        |more: &[u8]| chunk(b"fmt ", 16 + more.len() as u32, &[&format[8..], more].concat());
    let riff =
        |size, chunks: &[&[u8]]| chunk(b"RIFF", size, &[b"WAVE", &*chunks.concat()].concat());
    let with = |at: usize, byte| [&plain[..at], &[byte], &plain[at + 1..]].concat();
    let sizes = chunk(b"ds64", 28, &[&[0; 8][..], &4_u64.to_le_bytes(), &[0; 12]].concat());
    let large = riff(!0, &[&sizes, format, &chunk(b"data", !0, &samples), &chunk(b"junk", 0, b"")]);
    for (what, file) in [
        ("a RIFF size that is 4 too small", with(4, 36)),
        ("a data size that is 8 too large", with(40, 12)),
        ("a data size that counts the header", with(40, 48)),
        ("sizes that were never filled in", riff(0, &[format, &chunk(b"data", 0, &samples)])),
        (
            "the sizes that SoX pipes",
            riff(0x7FFF_F024, &[format, &chunk(b"data", 0x7FFF_F000, &samples)]),
        ),
        (
            "half a frame at the end",
            riff(41, &[format, &chunk(b"data", 5, &[0, 0x40, 0, 0xC0, 9])]),
        ),
        ("a `fmt` of 20 bytes", riff(44, &[&longer(&[2, 0, 0, 0]), data])),
        ("a `fmt` of 50 bytes", riff(74, &[&longer(&[0; 34]), data])),
        ("`fmt` after `data`", riff(40, &[data, format])),
        ("a wrong block size", with(32, 0)),
        ("12 bits in 16", with(34, 12)),
        ("an odd chunk with its padding", riff(52, &[format, &chunk(b"note", 3, b"abc\0"), data])),
        ("an odd chunk without", riff(51, &[format, &chunk(b"note", 3, b"abc"), data])),
        ("a broken list", riff(60, &[format, &chunk(b"LIST", 12, b"INFOINAM\xFF\0\0\0"), data])),
        ("a long `fact`", riff(56, &[format, &chunk(b"fact", 8, &[2, 0, 0, 0, 0, 0, 0, 0]), data])),
        ("a tag in front", [b"ID3\x03\0\0\0\0\x01\0", &[0; 128][..], &plain].concat()),
        ("RF64", [b"RF64", &large[4..]].concat()),
    ] {
        let mut files = Files::default();
        let frames = files
            .load(SoundLoader, file)
            .map(|it| it.frames().to_vec())
            .map_err(|it| it.to_string());
        assert_eq!((frames, files.warnings), (Ok(vec![[16384; 2], [-16384; 2]]), vec![]), "{what}");
    }
}

#[test]
fn a_wav_that_lacks_much_of_its_data_plays_the_rest_with_a_warning() {
    let mut files = Files::default();
    let sound = files.load(SoundLoader, &wav(PCM, 1, 16, &[0; 8820])[..44 + 4410]).unwrap();
    assert_eq!(sound.frame_count(), 2205);
    assert_eq!(
        files.warnings,
        ["the sound may be cut short: it has 4410 of the 8820 bytes that it states"]
    );
}

thread_local!(static LOGGED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOGGED.with_borrow_mut(|lines| lines.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// The warnings that this thread has logged since the last call.
pub(crate) fn logged() -> Vec<String> {
    _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);
    LOGGED.take()
}

#[test]
fn the_tags_of_an_ogg_file_make_no_difference() {
    logged();
    let in_front = [b"ID3\x03\0\0\0\0\0\x04\0\0\0\0", BARE_COMMENT].concat();
    let behind = [BARE_COMMENT, b"TAG", &[b' '; 125]].concat();
    for file in [BARE_COMMENT, &in_front, &behind] {
        let mut files = Files::default();
        let sound = files.load(SoundLoader, file).unwrap();
        assert_eq!((sound.frame_count(), files.warnings, logged()), (2205, vec![], vec![]));
    }
}
