//! KTX2 textures.
//!
//! The files are [`painted`], as encoded by Basis Universal 1.15 with `-ktx2` and:
//!
//! - `etc1s.ktx2`: `-q 255`, without the alpha.
//! - `etc1s-alpha.ktx2`: `-q 255 -mipmap`.
//! - `uastc.ktx2`: `-uastc -ktx2_no_zstandard`, without the alpha.
//! - `uastc-zstd.ktx2`: `-uastc -mipmap`.

use super::*;

const ETC1S: &[u8] = include_bytes!("files/etc1s.ktx2");
const ETC1S_ALPHA: &[u8] = include_bytes!("files/etc1s-alpha.ktx2");
const UASTC: &[u8] = include_bytes!("files/uastc.ktx2");
const UASTC_ZSTD: &[u8] = include_bytes!("files/uastc-zstd.ktx2");

/// 18 by 10 pixels, so that the last blocks are not whole.
fn painted(x: usize, y: usize, has_alpha: bool) -> [u8; 4] {
    let [r, g, b] = [[230, 40, 40], [40, 200, 60], [50, 60, 220]][(x / 4 + y / 4) % 3];
    [r, g, b, if has_alpha { 255 - 20 * y as u8 } else { 255 }]
}

fn textured(ktx2: &[u8]) -> File {
    let mut file = File::square().with_normal_map();
    file.json["images"] = json!([{"bufferView": file.view(ktx2), "mimeType": "image/ktx2"}]);
    file.json["textures"] = json!([{"extensions": {"KHR_texture_basisu": {"source": 0}}}]);
    file.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    file
}

fn with_word(ktx2: &[u8], at: usize, word: u32) -> Vec<u8> {
    [&ktx2[..at], &word.to_le_bytes(), &ktx2[at + 4..]].concat()
}

fn pixels(model: &Model3d) -> &[[u8; 4]] {
    let image = &model.roots()[0].primitives[0].material.normal_texture.as_ref().unwrap().image;
    assert_eq!(image.size().to_array(), [18, 10]);
    image.pixels()
}

#[test]
fn each_format_gives_the_picture_from_within_the_model_or_beside_it() {
    // ETC1S has 5 bits a channel, and four steps of alpha in a block.
    for (ktx2, has_alpha, error) in
        [(ETC1S, false, 8), (ETC1S_ALPHA, true, 12), (UASTC, false, 1), (UASTC_ZSTD, true, 4)]
    {
        let mut file = textured(ktx2);
        let (embedded, _) = file.load();
        for (at, found) in pixels(&embedded).iter().enumerate() {
            let expected = painted(at % 18, at / 18, has_alpha);
            let is_near = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= error);
            assert!(is_near, "pixel {at} is {found:?}, not {expected:?}");
        }
        file.json["images"] = json!([{"uri": "a.ktx2"}]);
        let beside = Files::default().text("a.ktx2", ktx2).load(GltfLoader, file.bytes()).unwrap();
        assert_eq!(pixels(&beside), pixels(&embedded));
    }
}

#[test]
fn a_second_slice_of_green_is_not_taken_for_alpha() {
    let descriptor = usize::from(ETC1S_ALPHA[48]);
    let mut ktx2 = ETC1S_ALPHA.to_vec();
    ktx2[descriptor + 47] = 4;
    let [red, _, _, second] = pixels(&textured(ETC1S_ALPHA).load().0)[100];
    assert_eq!(pixels(&textured(&ktx2).load().0)[100], [red, second, 0, 255]);
}

#[test]
fn a_cut_file_is_refused_with_its_place() {
    for ktx2 in [ETC1S_ALPHA, UASTC_ZSTD] {
        for end in (12..ktx2.len()).rev().step_by(7) {
            textured(&ktx2[..end]).assert_refused("images[0]: its KTX2 data ends early");
        }
    }
    textured(&with_word(UASTC_ZSTD, 88, 40)).assert_refused("images[0]: its Zstandard data is cut");
}

#[test]
fn a_header_that_a_texture_cannot_have_is_refused_before_the_memory_is_taken() {
    let sized = |ktx2, side| with_word(&with_word(ktx2, 20, side), 24, side);
    let memory = allocation_counter::measure(|| {
        for (ktx2, expected) in [
            (sized(ETC1S, 1 << 20), "1048576"),
            (sized(UASTC_ZSTD, 16_384), "does not match its size of 16384x16384"),
            (sized(UASTC_ZSTD, 4), "does not match its size of 4x4"),
            (with_word(UASTC, 36, 6), "cube map"),
            (with_word(UASTC, 12, 37), "neither ETC1S nor UASTC"),
        ] {
            textured(&ktx2).assert_refused(expected);
        }
    });
    assert!(memory.bytes_max < 1 << 20, "{memory:?}");
}

#[test]
fn a_huffman_code_with_a_gap_is_refused() {
    // Four codes whose one symbol is 12 zeros, a flag, and then 11 zeros and a one.
    let code = format!("{:0<14}01110{:0<39}1000", 1, 0);
    let bits = format!("{}0{:012}", code.repeat(4), 1);
    let mut ktx2 = ETC1S_ALPHA.to_vec();
    // The endpoints follow a header of 20 bytes, and as many for each of five levels.
    let start = usize::from(u16::from_le_bytes([ktx2[64], ktx2[65]])) + 120;
    for (byte, bits) in ktx2[start..].iter_mut().zip(bits.as_bytes().chunks(8)) {
        *byte = bits.iter().rev().fold(0, |byte, bit| byte << 1 | (bit & 1));
    }
    textured(&ktx2).assert_refused("images[0]: its ETC1S codebooks are damaged");
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_picture() {
    let mut below = dice();
    for ktx2 in [ETC1S, ETC1S_ALPHA, UASTC, UASTC_ZSTD] {
        let (original, rounds) = (textured(ktx2).bytes(), mutation_count());
        let loads = |_: &usize| {
            let mut file = original.clone();
            mutate(&mut file[original.len() - ktx2.len()..], &mut below);
            Files::default().load(GltfLoader, file).is_ok()
        };
        let loaded = (0..rounds).filter(loads).count();
        assert!((1..rounds).contains(&loaded), "{loaded} loaded");
    }
}
