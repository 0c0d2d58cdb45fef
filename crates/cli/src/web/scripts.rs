//! The page's modules, joined into one without their comments: a third of the download, and one request.
//!
//! This is no parser. It relies on how the page is written: each import is one line and renames nothing,
//! no two modules declare the same name at their top level, and no string has `/**` or a line break.

use std::collections::BTreeMap;

type Files = BTreeMap<String, Vec<u8>>;

const FOLDER: &str = "greenroom/";

/// Moves into `main.js` all that it imports. An import of a file that is not there is dropped.
pub(super) fn bundle(files: &mut Files) {
    let mut script = String::new();
    append("main.js", files, &mut script);
    files.insert(format!("{FOLDER}main.js"), script.into());
}

/// Takes a module out of the files, and appends it after those that it imports, as a browser runs them.
fn append(name: &str, files: &mut Files, script: &mut String) {
    let Some(bytes) = files.remove(&format!("{FOLDER}{name}")) else { return };
    let module = without_docs(&String::from_utf8_lossy(&bytes));
    for line in code_lines(&module) {
        match line.strip_prefix("import ").and_then(|rest| rest.split_once("\"./")) {
            Some((_, file)) => append(file.trim_end_matches("\";"), files, script),
            None => script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]),
        }
    }
}

/// The script that wasm-bindgen writes, without its comments and indentation.
pub(super) fn tighten(script: &str) -> String {
    code_lines(&without_docs(script)).flat_map(|line| [line, "\n"]).collect()
}

fn code_lines(script: &str) -> impl Iterator<Item = &str> {
    script.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with("//"))
}

fn without_docs(mut rest: &str) -> String {
    let mut code = String::new();
    while let Some((before, after)) = rest.split_once("/**")
        && let Some((_, after)) = after.split_once("*/")
    {
        code.push_str(before);
        rest = after;
    }
    code + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_module_comes_once_and_after_those_that_it_imports() {
        let files = [
            (
                "main.js",
                "// Why.\r\nimport { a } from \"./a.js\";\r\nimport { b } from \"./b.js\";\r\na(b);",
            ),
            (
                "a.js",
                "import { b } from \"./b.js\";\n/**\n * Doc.\n */\nexport const a = /** @type {A} */b;",
            ),
            ("b.js", "import { c } from \"./absent.js\";\n\n  export const b = \"https://host\";"),
            ("worker.js", "// Its own."),
        ];
        let mut files = files.map(|(name, text)| (format!("greenroom/{name}"), text.into())).into();
        super::bundle(&mut files);
        assert_eq!(Vec::from_iter(files.keys()), ["greenroom/main.js", "greenroom/worker.js"]);
        assert_eq!(
            files["greenroom/main.js"],
            b"const b = \"https://host\";\nconst a = b;\na(b);\n"
        );
    }
}
