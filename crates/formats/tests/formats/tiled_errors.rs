use base64::prelude::{BASE64_STANDARD, Engine};
use greenroom_formats::TiledLoader;

use crate::{
    aseprite_file::zlib,
    tiled::{LEVEL, WALLS, files, layer, map},
};

#[track_caller]
fn refused(xml: &str, expected: &str) {
    let refusal = files().refusal(TiledLoader, xml);
    assert!(refusal.starts_with(expected), "{refusal}");
}

#[test]
fn a_mistake_gives_its_line() {
    for (from, to, expected) in [
        ("</layer>", "</leyer>", "[syntax] art/file:17:3: expected 'layer' tag"),
        ("</map>", "", "[syntax] art/file:26:"),
        ("650,4", "650,x", "[damaged] art/file:15:1: `x` is not a tile's number"),
        ("650,4", "650", "[damaged] art/file:13:4: 2x2 cells need 4 values, but there are 3"),
        ("\"2.5\"", "\"2,5\"", "[damaged] art/file:12:45: `offsety` should be a number, not `2,5`"),
        ("\"2.5\"", "\"NaN\"", "[damaged] art/file:12:45:"),
        ("\"9\"", "\"many\"", "[damaged] art/file:7:"),
        ("orthogonal", "oblique", "[unsupported] art/file:3:6: the orientation `oblique`"),
        ("\"csv\"", "\"hex\"", "[unsupported] art/file:13:10: the encoding `hex`"),
        (
            "chest.tx",
            "box.tx",
            "[dependency] art/file:21:31: cannot use `templates/box.tx`: no such",
        ),
    ] {
        refused(&LEVEL.replace(from, to), expected);
    }
    refused(WALLS, "[damaged] art/file:1:1: expected <map>, found <tileset>");
}

#[test]
fn a_mistake_in_a_tileset_names_that_file() {
    let refusal = |walls: &str| files().text("sets/walls.tsx", walls).refusal(TiledLoader, LEVEL);
    assert_eq!(
        refusal(&WALLS.replace("walls.png", "lost.png")),
        "[dependency] art/sets/walls.tsx:2:9: cannot use `lost.png`: no such file"
    );
    assert_eq!(
        refusal("{}"),
        "[damaged] art/sets/walls.tsx:1:1: expected a tileset, found other data"
    );
}

#[test]
fn excess_is_refused_before_it_is_allocated() {
    let nested = |open: &str, close: &str| map("", &(open.repeat(2000) + &close.repeat(2000)));
    refused(&nested("<group>", "</group>"), "[limit]");
    refused(
        &nested(r#"<properties><property type="class">"#, "</property></properties>"),
        "[limit]",
    );
    refused(&LEVEL.replace("width=\"2\"", "width=\"4000000000\""), "[limit] art/file:3:");
    refused(
        &LEVEL.replace("\"2\" height=\"2\"", "\"60000\" height=\"60000\""),
        "[limit] art/file:12:",
    );
    let far = r#"<chunk x="2147483647" y="0" width="1" height="1">1</chunk>"#;
    refused(&map("", &layer(r#"encoding="csv""#, far)), "[limit]");
    refused(&LEVEL.replace("SYSTEM \"map.dtd\"", "[<!ENTITY a \"b\">]"), "[syntax]");

    let bomb = BASE64_STANDARD.encode(zlib(&vec![0; 1 << 24]));
    let xml = map("", &layer(r#"encoding="base64" compression="zlib""#, &bomb));
    let memory = allocation_counter::measure(|| refused(&xml, "[damaged]"));
    assert!(memory.bytes_max < 1 << 21, "{memory:?}");
}

#[test]
fn what_is_left_out_is_named() {
    let mut files = files();
    let xml =
        LEVEL.replace("650,4", "650,99").replace("name=\"sky\"", "name=\"sky\" mode=\"overlay\"");
    files
        .load(
            TiledLoader,
            xml.replace("<polyline points=\"0,0 4,0\"/>", "<text bold=\"1\">Hi</text>"),
        )
        .unwrap();
    assert_eq!(
        files.warnings,
        [
            "`bold` text is drawn plain",
            "layer `ground` uses tile 99, which no tileset has, so it is not drawn",
            "layer `sky` has the blend mode `overlay`, which is not supported",
        ]
    );
}
