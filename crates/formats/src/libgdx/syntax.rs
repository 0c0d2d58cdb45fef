//! The file is a list of names, each followed by lines of `key: value`.

use greenroom_abstractions::LoadError;

use crate::{
    problem::{Budget, Problem},
    text::Text,
};

const FIELDS: Budget = Budget::new(256, "fields in one page or region");

/// A page or a region. Its strings are slices of the text, so an error can point at them.
pub(super) struct Block<'a> {
    text: Text<'a>,
    pub(super) name: &'a str,
    /// Whether it is the first, or comes after an empty line.
    pub(super) follows_gap: bool,
    fields: Vec<(&'a str, &'a str)>,
}

/// The blocks of a file, in order.
pub(super) fn blocks(text: Text<'_>) -> impl Iterator<Item = Result<Block<'_>, LoadError>> {
    let lines = text.body.lines().flat_map(|line| line.trim_end().split('\r'));
    let mut lines = lines.map(str::trim).peekable();
    // Fields before the first page are a header, which libGDX does not read either.
    while lines.next_if(|line| line.is_empty() || field(line).is_some()).is_some() {}
    let mut follows_gap = true;
    std::iter::from_fn(move || {
        while lines.next_if(|line| line.is_empty()).is_some() {
            follows_gap = true;
        }
        let (name, follows_gap) = (lines.next()?, std::mem::take(&mut follows_gap));
        let mut block = Block { text, name, follows_gap, fields: Vec::new() };
        while let Some(field) = lines.peek().copied().and_then(field) {
            lines.next();
            if let Err(problem) = FIELDS.check(block.fields.len() as u64 + 1) {
                return Some(Err(block.error(field.0, problem)));
            }
            block.fields.push(field);
        }
        Some(Ok(block))
    })
}

fn field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    // A path that starts with a drive is a name.
    (!value.starts_with(['\\', '/'])).then(|| (key.trim(), value.trim()))
}

impl<'a> Block<'a> {
    /// The value of a field. Of two with one key the later counts.
    pub(super) fn get(&self, key: &str) -> Option<&'a str> {
        self.fields.iter().rfind(|(it, _)| it.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    }

    /// The value of a field that is a list of whole numbers.
    pub(super) fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>, LoadError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let numbers = value.split(',').take(N + 1).map(|number| number.trim().parse().ok());
        let numbers = numbers.collect::<Option<Vec<i32>>>().and_then(|it| it.try_into().ok());
        numbers.map(Some).ok_or_else(|| {
            let wanted = match N {
                1 => "a whole number".to_owned(),
                _ => format!("{N} whole numbers with commas between them"),
            };
            let problem = format!("`{key}` must be {wanted}, not `{value:.40}`");
            self.error(value, Problem::damaged(problem))
        })
    }

    pub(super) fn error(&self, at: &str, problem: Problem) -> LoadError {
        self.text.error(self.text.span_of(at), problem)
    }
}
