//! Reports without miette's drawing, whose Unicode tables are slow to build and large to download.

use std::{error::Error, iter::successors};

use miette::{Diagnostic, LabeledSpan, SourceCode};

use crate::flattened::Flattened;

pub(crate) fn plain(problem: &dyn Diagnostic) -> String {
    let problem = Flattened(problem);
    let causes = successors(problem.source(), |&cause| cause.source());
    let mut lines = vec![problem.to_string()];
    lines.extend(causes.map(|cause| format!("  caused by: {cause}")));
    let labels = problem.labels().into_iter().flatten();
    lines.extend(labels.filter_map(|label| quote(problem.source_code()?, &label)));
    lines.extend(problem.help().map(|help| format!("  help: {help}")));
    lines.extend(problem.code().map(|code| format!("  code: {code}")));
    lines.extend(problem.related().into_iter().flatten().map(plain));
    lines.join("\n")
}

fn quote(source: &dyn SourceCode, label: &LabeledSpan) -> Option<String> {
    let found = source.read_span(label.inner(), 0, 0).ok()?;
    let (file, line, column) =
        (found.name().unwrap_or_default(), found.line() + 1, found.column() + 1);
    let text = String::from_utf8_lossy(found.data());
    let text = text.lines().next().map(|text| format!("`{text}` ")).unwrap_or_default();
    Some(format!("  at {file}:{line}:{column}: {text}{}", label.label().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use miette::{NamedSource, miette};

    use super::*;

    #[test]
    fn it_says_what_failed_where_and_what_to_do() {
        let labels = vec![LabeledSpan::at(12..16, "here")];
        let error = miette!(labels = labels, help = "fix it", code = "game::typo", "no such key")
            .with_source_code(NamedSource::new("keys.json", "{\n  \"jump\": spce\n}"))
            .wrap_err("cannot start");
        let expected = "cannot start\n  caused by: no such key\n  at keys.json:2:11: `spce` here\n  \
            help: fix it\n  code: game::typo";
        assert_eq!(plain(error.as_ref()), expected);
    }
}
