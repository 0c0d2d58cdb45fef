use crate::{Catalog, Tag, Value};

fn format(path: &str, file: &str, value: Value) -> String {
    Catalog::parse(path, file).unwrap().format("key", [("it", value)]).unwrap()
}

fn error(file: &str) -> String {
    Catalog::parse("en.ftl", file).err().unwrap().to_string()
}

const FORMS: &str = "key = { $it ->\n [zero] zero\n [one] one\n [two] two\n [few] few\n [many] many\n *[other] other\n}";

#[test]
fn each_language_counts_in_its_own_way() {
    let forms =
        |path| [0, 1, 2, 5, 22, 100].map(|it| format(path, FORMS, Value::Number(it.into())));
    assert_eq!(forms("en.ftl"), ["other", "one", "other", "other", "other", "other"]);
    assert_eq!(forms("pl/game.ftl"), ["many", "one", "few", "many", "few", "many"]);
    assert_eq!(forms("ar-EG.ftl"), ["zero", "one", "two", "few", "many", "other"]);
    assert_eq!(forms("pt_BR.ftl")[0], "one");
}

#[test]
fn no_number_breaks_a_message() {
    let padded = FORMS.replace("$it", "NUMBER($it, minimumFractionDigits: 999999999)");
    for number in [f64::NAN, f64::INFINITY, 1e300, -1e19, 1e-300, 0.1 + 0.2, 9e17] {
        for file in [FORMS, &padded] {
            assert_eq!(format("en.ftl", file, Value::Number(number)), "other");
        }
    }
    let file = "key = { NUMBER($it, minimumFractionDigits: 1, maximumFractionDigits: 2) }";
    let shown = [3.0, 2.0 / 3.0, -0.001].map(|it| format("en.ftl", file, Value::Number(it)));
    assert_eq!(shown, ["3.0", "0.67", "0.0"]);
    let file = "key = { NUMBER($it, minimumFractionDigits: 0) }";
    assert_eq!(format("en.ftl", file, Value::Number(3.0)), "3");
}

#[test]
fn a_player_s_text_stays_text_and_keeps_its_own_direction() {
    let greet = |path, name: &str| format(path, "key = { $it }: 5", Value::Text(name.into()));
    assert_eq!(greet("en.ftl", "{ key } $it"), "{ key } $it: 5");
    assert_eq!(greet("en.ftl", "نور"), "\u{2068}نور\u{2069}: 5");
    assert_eq!(greet("en.ftl", "\u{202e}a"), "\u{2068}\u{202e}a\u{2069}: 5");
    assert_eq!(greet("he.ftl", "Noa"), "\u{2068}Noa\u{2069}: 5");
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let file = "# A comment.\nkey =\n    One\n\n    { $it }\n";
    let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    for file in [file, &windows, file.trim_end()] {
        assert_eq!(format("en.ftl", file, Value::Number(2.0)), "One\n\n2");
    }
}

#[test]
fn a_mistake_names_its_place() {
    for (file, said) in [
        ("a = é\nb  é", "en.ftl:2:4: Expected a token starting with \"=\""),
        ("a = { $n\n", "en.ftl:1:9: Expected a token starting with \"}\""),
        ("a = 1\nb = 2\na = 3", "en.ftl:3:1: `a` is defined twice"),
        ("a = é { count }", "en.ftl:1:9: `count` is not defined in this file"),
        (r#"a = { "\u0é" }"#, "en.ftl:1:8: this escape has too few digits"),
        ("a = { -game }", "en.ftl:1:8: `-game` is not defined in this file"),
        ("a = { DATETIME($n) }", "en.ftl:1:7: there is no function `DATETIME`"),
        ("a = { 1.0000000000000000000000 }", "en.ftl:1:7: this number has more than 15 digits"),
    ] {
        assert_eq!(error(file), said);
    }
    for opener in ["{", "NUMBER(\n"] {
        assert!(error(&format!("a = {{{}", opener.repeat(100_000))).contains("more than 100"));
    }
    let deepest = format!("key = {}$it{}", "{".repeat(100), "}".repeat(100));
    let browser = std::thread::Builder::new().stack_size(1 << 20);
    let shown = browser.spawn(move || format("en.ftl", &deepest, Value::Number(1.0)));
    assert_eq!(shown.unwrap().join().unwrap(), "1");
}

#[test]
fn no_cut_or_changed_character_gives_a_panic() {
    let file = format!(
        "-t = é\n .g = x\n{FORMS}\nb = {{ \"\\u00e9\" }} {{ -t(a: 1) }} {{ b }}\n .c = ü\n"
    );
    let mut read = 0;
    for (at, old) in file.char_indices() {
        let (before, after) = (&file[..at], &file[at + old.len_utf8()..]);
        let changed =
            ["", "é", "{", "\"", "\n", "\\", "\r", "\t"].map(|new| format!("{before}{new}{after}"));
        for text in changed.iter().map(String::as_str).chain([before]) {
            let Ok(catalog) = Catalog::parse("en.ftl", text) else { continue };
            assert!(catalog.keys().all(|key| catalog.format(key, []).is_some()));
            read += 1;
        }
    }
    assert!(read > 100);
}

#[test]
fn a_file_s_name_or_folder_says_its_language() {
    let tag = |path| Tag::of_file(path).map(|it| it.to_string());
    for path in ["de.ftl", "ui/de.ftl", "de/ui.ftl", "locales/de/story.ftl", "DE.FTL"] {
        assert_eq!(tag(path).as_deref(), Some("de"), "{path}");
    }
    assert_eq!(tag("locales/tok.ftl").as_deref(), Some("tok"));
    assert_eq!(tag("pt/pt-BR.ftl").as_deref(), Some("pt-BR"));
    assert_eq!([tag("locales/english.ftl"), tag("en/vo.ftl")], [None, None]);
}

#[test]
fn the_nearest_language_is_chosen() {
    let tags = |text: &str| text.split(' ').filter_map(Tag::parse).collect::<Vec<_>>();
    let offered = tags("en pt-BR zh-Hans zh-Hant ar");
    for (preferred, chosen) in [
        ("en-GB ar", Some("en")),
        ("fi ar_EG.UTF-8 en", Some("ar")),
        ("pt-PT", Some("pt-BR")),
        ("zh-TW", Some("zh-Hant")),
        ("zh-CN-u-co-pinyin", Some("zh-Hans")),
        ("C POSIX fi", None),
    ] {
        let found = Tag::choose(&tags(preferred), &offered).map(Tag::to_string);
        assert_eq!(found.as_deref(), chosen, "{preferred}");
    }
    let [gb, en, tw, zh] = &tags("en-GB en zh-TW zh")[..] else { panic!() };
    assert!(gb.refines(en) && !en.refines(gb) && !tw.refines(zh));
}
