//! ffmpeg encoded each fixture from 24 seconds of mono at 22,050 Hz. The FLAC is a stair that climbs
//! by one in 4,096 frames, and the others are a rising tone.

use std::f64::consts::TAU;

use greenroom_formats::SoundLoader;
use greenroom_media::Sound;

use super::MP3;
use crate::{
    files::Files,
    sound::{logged, wav},
};

const LONG_OGG: &[u8] = include_bytes!("../sounds/long.ogg");
const LONG_MP3: &[u8] = include_bytes!("../sounds/long.mp3");
const LONG_FLAC: &[u8] = include_bytes!("../sounds/long.flac");
const FRAMES: usize = 24 * 22_050;

fn load(file: &[u8]) -> Sound {
    Files::default().load(SoundLoader, file).unwrap()
}

/// Gives its frames, once it has shown that a seek gives the same and logs nothing.
fn frames_from_any_place(file: &[u8]) -> Vec<[i16; 2]> {
    logged();
    let sound = load(file);
    assert!(sound.bytes() < 3 * sound.frame_count(), "it is streamed");
    let (frames, mut decoder) = (sound.frames().into_owned(), sound.decoder());
    assert_eq!(frames.len(), sound.frame_count());
    let near_the_ends = (0..8).flat_map(|nth| [frames.len() - 1 - nth * 500, nth * 500]);
    for first in near_the_ends.chain((0..100).map(|nth| nth * 327_059 % frames.len())) {
        let block = decoder.frames_from(first);
        assert!(!block.is_empty() && frames[first..].starts_with(block), "from frame {first}");
    }
    assert!(decoder.frames_from(frames.len()).is_empty());
    assert_eq!(logged(), [""; 0]);
    frames
}

#[test]
fn a_long_lossy_sound_matches_its_original_wherever_it_is_read_from() {
    for file in [LONG_OGG, LONG_MP3] {
        let frames = frames_from_any_place(file);
        assert_eq!(frames.len(), FRAMES);
        let squares = frames.iter().enumerate().map(|(index, frame)| {
            let time = index as f64 / 22_050.0;
            (f64::from(frame[0]) / 32768.0 - 0.4 * (TAU * (300.0 + 5.0 * time) * time).sin())
                .powi(2)
        });
        // A shift of one frame would make it 0.034.
        let error = (squares.sum::<f64>() / FRAMES as f64).sqrt();
        assert!(error < 0.015, "{error}");
    }
}

#[test]
fn a_long_lossless_sound_is_exact_wherever_it_is_read_from() {
    let stair = (0..FRAMES).map(|index| [(index / 4096) as i16; 2]);
    assert!(frames_from_any_place(LONG_FLAC).into_iter().eq(stair));
    let saw = Vec::from_iter((0..FRAMES).flat_map(|index| (index as i16).to_le_bytes()));
    let frames = frames_from_any_place(&wav(1, 1, 16, &saw));
    assert!(frames.into_iter().eq((0..FRAMES).map(|index| [index as i16; 2])));
}

#[test]
fn a_long_mp3_starts_as_a_short_one_does_and_takes_about_its_files_size() {
    let file = MP3.repeat(80);
    assert!(frames_from_any_place(&file).starts_with(&load(MP3).frames()));

    let mut sound = None;
    let held = allocation_counter::measure(|| sound = Some(load(&file))).bytes_current;
    assert!(held < file.len() as i64, "{held} bytes for a file of {}", file.len());
    let playing = allocation_counter::measure(|| {
        let (mut decoder, mut first) = (sound.unwrap().decoder(), 0);
        while let count @ 1.. = decoder.frames_from(first).len() {
            first += count;
        }
    });
    assert!(playing.bytes_max < 100 << 10, "{playing:?}");
}

#[test]
fn a_flaw_late_in_a_long_sound_is_found_when_it_is_loaded() {
    let refusal = Files::default().refusal(SoundLoader, &LONG_OGG[..LONG_OGG.len() - 50]);
    assert!(refusal.starts_with("[damaged] the sound is cut short"), "{refusal}");

    let (mut file, mut files) = (MP3.repeat(80), Files::default());
    file[79 * MP3.len() + 3 * 417 + 8..][..24].fill(0xFF);
    let sound = files.load(SoundLoader, file).unwrap();
    assert_eq!(files.warnings, ["the sound is damaged at 12.41 s, and is silent there"]);
    let flaw = (79 * 6 + 2) * 1152 - 1105;
    assert_eq!(sound.decoder().frames_from(flaw), [[0; 2]; 1152]);
}
