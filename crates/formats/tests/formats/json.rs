use greenroom_formats::JsonLoader;

use crate::files::Files;

#[test]
fn data_loses_its_byte_order_mark() {
    let bytes = Files::default().load(JsonLoader, "\u{feff}{\"lives\": 3}\r\n").unwrap();
    assert_eq!(*bytes.0, *b"{\"lives\": 3}\r\n");
}

#[test]
fn a_mistake_is_pointed_at() {
    let json = "{\r\n  \"név\": 1,\r\n  \"é\" 2\r\n}";
    assert_eq!(Files::default().refusal(JsonLoader, json), "[syntax] art/file:3:7: expected `:`");
    let report = Files::default().load(JsonLoader, json).unwrap_err();
    let label = report.labels().unwrap().next().unwrap();
    assert_eq!(&json[label.offset()..][..label.len()], "2");
}

#[test]
fn a_minified_file_is_not_quoted_whole() {
    let json = format!("[{}", "1,".repeat(100_000));
    let report = Files::default().load(JsonLoader, json).unwrap_err();
    assert!(report.to_string().starts_with("art/file:1:200001:") && report.source_code().is_none());
}

#[test]
fn another_encoding_is_named() {
    let utf16: Vec<_> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let refusal = |bytes: &[u8]| Files::default().refusal(JsonLoader, bytes);
    assert_eq!(refusal(&utf16), "[encoding] art/file:1:1: this is not UTF-8 text");
    assert_eq!(refusal(b"[\n\"caf\xe9\"]"), "[encoding] art/file:2:5: this is not UTF-8 text");
}

#[test]
fn data_may_have_comments_and_trailing_commas() {
    let typed = r#"// Règles
    { "url": "http://a/*b*/,]", /* "off": 1,
      */ "list": [1, [2,], {"a": "\"//",}, // the last
      ], } // no line end"#;
    let bytes = Files::default().load(JsonLoader, typed).unwrap();
    let data: serde_json::Value = serde_json::from_slice(&bytes.0).unwrap();
    assert_eq!(
        data,
        serde_json::json!({"url": "http://a/*b*/,]", "list": [1, [2], {"a": "\"//"}]})
    );
}

#[test]
fn a_mistake_after_a_comment_keeps_its_place() {
    let json = "/* één\r\n twee */ {\r\n  /* 三つ */ \"é\" 2,\r\n}";
    assert_eq!(Files::default().refusal(JsonLoader, json), "[syntax] art/file:3:16: expected `:`");
    let report = Files::default().load(JsonLoader, json).unwrap_err();
    let label = report.labels().unwrap().next().unwrap();
    let quote = report.source_code().unwrap().read_span(label.inner(), 1, 0).unwrap();
    assert_eq!(&json[label.offset()..][..label.len()], "2");
    assert!(str::from_utf8(quote.data()).unwrap().contains("/* 三つ */"));

    for (json, column) in [("[,]", 2), ("[1,,]", 4), ("{\"a\":,}", 6), ("[1 /* open", 4), ("1,", 2)]
    {
        let refusal = Files::default().refusal(JsonLoader, json);
        assert!(refusal.starts_with(&format!("[syntax] art/file:1:{column}:")), "{refusal}");
    }
}

#[test]
fn what_stands_in_place_of_a_value_is_named() {
    for (json, expected) in [
        ("[1, NaN, 2]", "1:5: expected a value, found `NaN`"),
        ("```json\n{}\n```", "1:1: expected a value, found ````json`"),
        ("[1,,2]", "1:4: expected a value, found `,`"),
        (" // to do\n", "1:1: the file is empty"),
    ] {
        assert_eq!(
            Files::default().refusal(JsonLoader, json),
            format!("[syntax] art/file:{expected}")
        );
    }
}
