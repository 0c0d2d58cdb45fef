/// A frame's name, taken apart. Aseprite's are `{title} ({layer}) #{tag} {frame}.{extension}`,
/// with the parts that the export needs, unless the artist has chosen another pattern.
#[derive(Clone, Copy)]
pub(super) struct FrameName<'a> {
    /// All but the extension.
    whole: &'a str,
    /// What comes before the number.
    prefix: &'a str,
    /// The last number in it.
    pub(super) number: Option<u32>,
    suffix: &'a str,
    /// Whether the extension is that of an Aseprite file.
    pub(super) is_of_sprite: bool,
}

/// How many words a tag's name may have, and still be recognised in a frame's.
const MAX_WORDS: usize = 16;

impl<'a> FrameName<'a> {
    pub(super) fn new(name: &'a str) -> Self {
        let stem = name.strip_suffix(".aseprite").or(name.strip_suffix(".ase"));
        let (whole, is_digit) = (stem.unwrap_or(name), |it: char| it.is_ascii_digit());
        let (numbered, suffix) =
            whole.split_at(whole.rfind(is_digit).map_or(whole.len(), |at| at + 1));
        let prefix = numbered.trim_end_matches(is_digit);
        let number = numbered[prefix.len()..].parse().ok();
        Self { whole, prefix, number, suffix, is_of_sprite: stem.is_some() }
    }

    /// Whether the two differ in nothing but their numbers.
    pub(super) fn is_in_series_with(self, other: Self) -> bool {
        (self.prefix, self.suffix) == (other.prefix, other.suffix)
    }

    /// Whether it ends as Aseprite's own pattern does, which counts from 0.
    pub(super) fn has_default_pattern(self) -> bool {
        self.is_of_sprite && self.prefix.ends_with(' ') && self.suffix.is_empty()
    }

    pub(super) fn has_layer(self) -> bool {
        self.prefix.ends_with(") ")
    }

    pub(super) fn has_hash(self) -> bool {
        self.prefix.contains('#')
    }

    /// What could be the name of a tag, if the number counts that tag's frames. Longest first.
    pub(super) fn labels(self) -> impl Iterator<Item = &'a str> {
        endings(self.prefix.trim_end_matches([' ', '_', '-', ':', '/', '.']))
    }

    /// The labels, if the number is part of the tag's name. A tag's only frame has no other.
    pub(super) fn labels_with_number(self) -> impl Iterator<Item = &'a str> {
        let is_frame =
            move |label: &&str| label.parse::<u32>().is_ok() && !self.prefix.ends_with('#');
        endings(self.whole).filter(move |label| !is_frame(label))
    }
}

fn endings(text: &str) -> impl Iterator<Item = &str> {
    let breaks = text.rmatch_indices(|it: char| !it.is_alphanumeric()).take(MAX_WORDS);
    let starts: Vec<_> = breaks.map(|(at, it)| at + it.len()).chain([0]).collect();
    starts.into_iter().rev().map(|start| &text[start..])
}
