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
