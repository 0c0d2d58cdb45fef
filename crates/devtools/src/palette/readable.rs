//! JSON as a person would write it down: no quotes, and indentation for what does not fit a line.

use serde_json::Value;

/// A list or an object that fits in this many bytes stays on one line.
const LINE: usize = 56;
const MAX_LINES: usize = 200;

/// What leads up to a value, such as its key, and the value.
pub(super) type Line = (String, String);

pub(super) fn readable(value: &Value) -> Vec<Line> {
    let mut lines = Vec::new();
    match value {
        Value::Null => {}
        Value::Object(entries) if !entries.is_empty() => {
            unfold(value, "", "", &mut lines);
            if lines.len() == entries.len() {
                align(&mut lines);
            }
        }
        _ => write(value, String::new(), "", &mut lines),
    }
    if lines.len() > MAX_LINES {
        lines.truncate(MAX_LINES);
        lines.push(("… and more, which --exec prints whole".into(), String::new()));
    }
    lines
}

/// Makes a table of keys and values.
fn align(lines: &mut [Line]) {
    let widths = lines.iter().map(|(lead, _)| lead.chars().count());
    let width = widths.filter(|&width| width < LINE / 2).max().unwrap_or(0);
    lines.iter_mut().for_each(|(lead, _)| *lead = format!("{lead:width$}"));
}

fn write(value: &Value, lead: String, indent: &str, lines: &mut Vec<Line>) {
    match (value, inline(value)) {
        (Value::String(text), _) if text.contains('\n') => {
            lines.extend((!lead.is_empty()).then_some((lead, String::new())));
            lines.extend(text.lines().map(|line| (indent.to_owned(), line.to_owned())));
        }
        (_, Some(text)) => lines.push((lead, text)),
        _ if lead.ends_with(": ") => {
            lines.push((lead, String::new()));
            unfold(value, indent, indent, lines);
        }
        _ => unfold(value, &lead, indent, lines),
    }
}

/// Writes each part on its own line. The first begins with `lead`, and the others with `indent`.
fn unfold(value: &Value, lead: &str, indent: &str, lines: &mut Vec<Line>) {
    let items = value.as_array().into_iter().flatten().map(|item| ("- ".to_owned(), item));
    let entries = value.as_object().into_iter().flatten().map(|(key, it)| (format!("{key}: "), it));
    for (index, (label, part)) in items.chain(entries).enumerate() {
        if lines.len() > MAX_LINES {
            return;
        }
        let lead = if index == 0 { lead } else { indent };
        write(part, format!("{lead}{label}"), &format!("{indent}  "), lines);
    }
}

fn inline(value: &Value) -> Option<String> {
    let parts: Option<Vec<_>> = match value {
        Value::String(text) if !text.is_empty() => return Some(text.clone()),
        Value::Array(items) if items.len() < LINE => items.iter().map(inline).collect(),
        Value::Object(entries) if entries.len() < LINE => {
            entries.iter().map(|(key, it)| Some(format!("{key}: {}", inline(it)?))).collect()
        }
        Value::Array(_) | Value::Object(_) => None,
        _ => return Some(value.to_string()),
    };
    let text = parts?.join(", ");
    (text.len() <= LINE && !text.contains('\n'))
        .then(|| if value.is_array() { format!("[{text}]") } else { format!("{{{text}}}") })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_is_too_long_for_a_line_is_unfolded() {
        let long = "x".repeat(LINE);
        let lines = readable(&json!({ "a": [1, { "b": "" }], "c": [{ "d": long, "e": "1\n2" }] }));
        let lines: Vec<_> = lines.into_iter().map(|(lead, value)| lead + &value).collect();
        let d = format!("  - d: {long}");
        assert_eq!(lines, ["a: [1, {b: \"\"}]", "c: ", &d, "    e: ", "      1", "      2"]);
        assert_eq!(readable(&json!(vec![0; 100_000])).len(), MAX_LINES + 1);
    }
}
