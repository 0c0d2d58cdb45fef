//! Whatever happens to a file, its loader neither panics nor asks for much memory.
//! `PROPTEST_CASES` sets how many mutations are tried.

use glam::Vec2;
use greenroom_abstractions::Loader;
use greenroom_formats::{
    AsepriteLoader, AtlasLoader, FontLoader, JsonLoader, SoundLoader, TiledLoader,
};
use greenroom_media::{Rect, TileMap};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use crate::{aseprite, atlas, files::Files, font, sound, tiled, tiled_forms, tiled_project};

type Edit = (Index, u8, Index);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec(any::<Edit>(), 1..4)
}

/// Random bytes seldom get past a text parser, so most edits swap a number for an awkward one.
fn mutate(file: impl AsRef<[u8]>, edits: &[Edit]) -> Vec<u8> {
    let numbers = "0 1 -1 0.5 3 16384 65535 268435455 2147483647 -2147483648 4294967295 1e38 1e-38";
    let numbers: Vec<_> = numbers.split(' ').collect();
    let mut file = file.as_ref().to_vec();
    for (place, byte, other) in edits {
        let at = place.index(file.len());
        let digits = (at..file.len()).find(|&at| file[at].is_ascii_digit() && file.is_ascii());
        match (byte % 8, digits) {
            (0, _) => file.truncate(at + 1),
            (1, _) => file[at] = *byte,
            (2, _) => file[at] = file[other.index(file.len())],
            (_, Some(start)) => {
                let count = file[start..].iter().take_while(|it| it.is_ascii_digit()).count();
                file.splice(start..start + count, other.get(&numbers).bytes());
            }
            (_, None) => file[at] = *other.get(&[0, 1, 2, 3, 127, 128, 255]),
        }
    }
    file
}

fn survive<L: Loader>(loader: L, mut files: Files, file: Vec<u8>, then: impl FnOnce(L::Asset)) {
    let memory = allocation_counter::measure(|| {
        loader.accepts(&file);
        files.load(loader, &file).map(then).ok();
    });
    assert!(memory.bytes_max < 16 << 20, "{memory:?}");
}

fn draw(map: TileMap) {
    let everywhere = Rect { min: Vec2::MIN, max: Vec2::MAX };
    for (layer, view) in
        (0..map.layers().len()).flat_map(|it| [(it, map.extent()), (it, everywhere)])
    {
        map.batches(layer, view).count();
    }
    map.tile_at("ground", [0, 1]).map(|tile| tile.image_at(1e9));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn of_binary_files(edits in edits()) {
        survive(AsepriteLoader, Files::default(), mutate(aseprite::everything(), &edits), drop);
        survive(FontLoader, Files::default(), mutate(font::font(b"none"), &edits), drop);
        survive(SoundLoader, Files::default(), mutate(sound::wav(1, 2, 16, &[7; 16]), &edits), drop);
    }

    #[test]
    fn of_ogg_comments(edits in edits()) {
        survive(SoundLoader, Files::default(), mutate(sound::BARE_COMMENT, &edits), drop);
    }

    #[test]
    #[cfg(feature = "ldtk")]
    fn of_a_levels_own_file(edits in edits()) {
        use crate::ldtk_file::{everything, files, level, project, with};
        use serde_json::{Value, json};
        let saved = everything().parse::<Value>().unwrap()["levels"][0].to_string();
        let stub = with(level("Hall", Value::Null), json!({ "externalRelPath": "a.ldtkl" }));
        let files = files().text("a.ldtkl", mutate(saved, &edits));
        survive(greenroom_formats::LdtkLoader, files, project(json!([stub])).to_string().into(), |world| {
            world.levels.iter().for_each(|level| draw((*level.map).clone()));
        });
    }

    #[test]
    fn of_user_data_and_chosen_layers(edits in edits()) {
        use crate::aseprite_parts::{choosing, knight};
        let choice = r#"{ "sprite": "knight.ase", "only": ["gear/hat"], "except": ["cape"] }"#;
        survive(AsepriteLoader, Files::default(), mutate(knight(), &edits), drop);
        survive(AsepriteLoader, choosing(), mutate(choice, &edits), drop);
    }

    #[test]
    #[cfg(feature = "libgdx")]
    fn of_libgdx_atlases(edits in edits()) {
        use crate::libgdx::{NEW, files};
        survive(greenroom_formats::LibGdxLoader, files(), mutate(NEW, &edits), drop);
    }

    #[test]
    #[cfg(all(feature = "particles", feature = "shaders"))]
    fn of_emitters_and_shaders(edits in edits()) {
        use greenroom_formats::{EmitterLoader, ShaderLoader};
        use crate::{emitter, shader};
        survive(EmitterLoader, emitter::files(), mutate(emitter::SPARKS, &edits), drop);
        survive(ShaderLoader, shader::files(), mutate(shader::WATER, &edits), |shader| {
            greenroom_render::shaders::check_for_webgl(&shader).ok();
        });
    }

    #[test]
    fn of_json(edits in edits()) {
        survive(AtlasLoader, atlas::files(), mutate(atlas::SHEET, &edits), drop);
        survive(JsonLoader, Files::default(), mutate(atlas::SHEET, &edits), drop);
    }

    #[test]
    fn of_worlds(edits in edits()) {
        use crate::tiled_world::{WORLD, WithMaps, files};
        survive(WithMaps, files(), mutate(WORLD, &edits), drop);
        #[cfg(feature = "ldtk")]
        {
            let (files, file) = (crate::ldtk_file::files(), crate::ldtk_file::everything());
            survive(greenroom_formats::LdtkLoader, files, mutate(file, &edits), |world| {
                world.levels.iter().for_each(|level| draw((*level.map).clone()));
            });
        }
    }

    #[test]
    fn of_maps(edits in edits(), choice: Index) {
        let shapes = ["orthogonal", "isometric", "staggered", "hexagonal\" hexsidelength=\"4"];
        let level = tiled::LEVEL.replace("orthogonal", shapes[choice.index(4)]);
        let encoded = tiled::map("", &tiled::encodings()[choice.index(6)]);
        let files = tiled::files();
        let with = |path, text| files.clone().text(path, mutate(text, &edits));
        survive(TiledLoader, files.clone(), mutate(&level, &edits), draw);
        survive(TiledLoader, files.clone(), mutate(encoded, &edits), draw);
        survive(TiledLoader, with("sets/walls.tsx", tiled::WALLS), level.clone().into(), draw);
        survive(TiledLoader, with("a.tiled-project", tiled_project::PROJECT), level.replace("name=\"path", "type=\"bat").into(), draw);
        survive(TiledLoader, with("templates/chest.tx", tiled::CHEST), level.into(), draw);
    }

    #[test]
    fn of_maps_in_json(edits in edits()) {
        use tiled_forms::{CHEST, LEVEL, OLD_WALLS, WALLS};
        survive(TiledLoader, tiled::files(), mutate(LEVEL, &edits), draw);
        let with = |path, text| tiled::files().text(path, mutate(text, &edits));
        survive(TiledLoader, with("sets/walls.tsx", WALLS), LEVEL.into(), draw);
        survive(TiledLoader, with("sets/walls.tsx", OLD_WALLS), LEVEL.into(), draw);
        survive(TiledLoader, with("templates/chest.tx", CHEST), LEVEL.into(), draw);
    }
}
