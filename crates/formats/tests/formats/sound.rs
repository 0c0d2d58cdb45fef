use greenroom_formats::SoundLoader;

use crate::files::Files;

/// 20,000 frames at 8 kHz: 200 Hz at half strength on the left, and silence on the right.
pub(crate) const TONE: &[u8] = include_bytes!("tone.ogg");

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
                .frames
        };
        assert_eq!(frames(1), [[16384; 2], [-16384; 2]], "{bits} bits");
        assert_eq!(frames(2), [[16384, -16384]], "{bits} bits");
    }
}

#[test]
fn a_wav_that_was_written_to_a_pipe_states_no_length() {
    let mut file = wav(PCM, 1, 16, &[0, 0x40, 0, 0x40]);
    [4, 40].into_iter().for_each(|place| file[place..place + 4].fill(0xFF));
    assert_eq!(Files::default().load(SoundLoader, file).unwrap().frames, [[16384; 2]; 2]);
}

#[test]
fn vorbis_has_its_exact_length_so_that_it_loops_without_a_gap() {
    let sound = Files::default().load(SoundLoader, TONE).unwrap();
    assert_eq!((sound.sample_rate, sound.frames.len()), (8000, 20_000));
    for (index, &[left, right]) in sound.frames.iter().enumerate() {
        let expected = 16384.0 * (std::f32::consts::TAU * index as f32 / 40.0).sin();
        assert!((f32::from(left) - expected).abs() < 2500.0 && right.abs() < 2500, "frame {index}");
    }
}

#[test]
fn what_cannot_be_played_whole_is_refused_with_its_cause() {
    let whole = wav(PCM, 1, 16, &[0; 8000]);
    for (file, cause) in [
        (&whole[..4000], "[damaged] the sound is cut short"),
        (&TONE[..TONE.len() - 50], "[damaged] the sound is cut short"),
        (&wav(PCM, 6, 16, &[0; 12]), "[unsupported] a sound of 6 channels"),
        (b"<html>Not found</html>", "[damaged] this is neither a WAV nor an Ogg file"),
        (b"", "[damaged] this is neither a WAV nor an Ogg file"),
    ] {
        let refusal = Files::default().refusal(SoundLoader, file);
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}
