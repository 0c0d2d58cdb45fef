//! Aseprite's tags and slices count the frames of the sprite, even when an export leaves some out
//! or repeats them. Only the names of the sheet's frames say which are which.

use std::{collections::HashMap, ops::Range};

use super::{
    schema::{Meta, Tag},
    series::FrameName,
};

/// How the frames of a sheet relate to those of its sprite.
pub(super) struct Timeline {
    /// For each frame of the sheet, its number in the sprite.
    pub(super) numbers: Vec<u32>,
    /// For each tag, its frames in the sheet. There are none if the export left them all out.
    pub(super) tags: Vec<Range<usize>>,
    /// Whether the sheet was taken for an export of one tag, whose name it does not give.
    pub(super) is_one_tag: bool,
}

/// The frames of each tag in the sprite.
type Spans = [Range<u32>];

impl Timeline {
    /// `None` if tags and slices simply count the sheet's frames.
    pub(super) fn of(names: &[FrameName], tags: &[Tag], meta: &Meta) -> Option<Self> {
        let first = names.first()?;
        let app = meta.app.as_str().unwrap_or_default().to_ascii_lowercase();
        if !(first.is_of_sprite || app.contains("aseprite") || app.contains("libresprite")) {
            return None;
        }
        let span = |tag: &Tag| tag.from.0 as u32..(tag.to.0 as u32).saturating_add(1);
        let spans: Vec<_> = tags.iter().map(span).collect();
        let fits = end(&spans) as usize <= names.len();

        let is_default =
            names.iter().filter(|it| it.has_default_pattern()).count() * 2 > names.len();
        let numbers = numbers(names, is_default);
        let ascend = numbers.as_ref().is_some_and(|all| all.is_sorted_by(|a, b| a < b));
        let has_hashes = names.iter().any(|name| name.has_hash());
        let labels = labels(names, tags);
        if (has_hashes || !ascend) && labels.iter().any(Option::is_some) {
            let is_in_place = |(at, label): (u32, &Option<(usize, u32)>)| {
                label.is_none_or(|(tag, _)| spans[tag].contains(&at))
            };
            let is_whole = fits && (0..).zip(&labels).all(is_in_place);
            return (!is_whole).then(|| Self::by_label(names, &labels, &spans));
        }
        if fits && !tags.is_empty() && renumbers_tags(meta.version.as_str().unwrap_or_default()) {
            return None;
        }
        let numbers = match numbers {
            // The only frame of an export gets no number.
            _ if names.len() == 1 && !is_default => vec![0],
            Some(numbers) if ascend || first.has_layer() => numbers,
            _ => return None,
        };
        let in_first_layer = |name: &&FrameName| ascend || name.is_in_series_with(*first);
        let count = names.iter().take_while(in_first_layer).count();
        Some(Self::by_number(numbers, count, is_default, &spans))
    }

    /// For "Split Tags", which numbers the frames of each tag anew and names them after it.
    fn by_label(names: &[FrameName], labels: &[Option<(usize, u32)>], spans: &Spans) -> Self {
        let (mut tags, mut numbers) = (vec![0..0; spans.len()], Vec::new());
        for (at, label) in labels.iter().enumerate() {
            let Some((tag, number)) = *label else {
                numbers.push(names[at].number.unwrap_or(0));
                continue;
            };
            let (frames, span) = (&mut tags[tag], &spans[tag]);
            if frames.start == frames.end {
                *frames = at..at + 1;
            } else if frames.end == at && names[at].is_in_series_with(names[at - 1]) {
                frames.end += 1;
            }
            numbers.push(if (number as usize) < span.len() { span.start + number } else { number });
        }
        Self { numbers, tags, is_one_tag: false }
    }

    /// For "Ignore Empty", which leaves gaps in the numbers. Tags use the first `count` frames.
    fn by_number(mut numbers: Vec<u32>, count: usize, is_default: bool, spans: &Spans) -> Self {
        let base = base(&numbers[..count], is_default, end(spans));
        numbers.iter_mut().for_each(|number| *number = number.saturating_sub(base));
        let present = &numbers[..count];

        // An export of one tag counts from 0, and still lists every tag. If only the sprite's last
        // frame is missing, it is likelier that this one was empty.
        let is_as_long = |span: &Range<u32>| span.len() == count;
        let is_one_tag = present[count - 1] as usize == count - 1
            && spans.iter().any(|span| is_as_long(span) && span.start as usize >= count.min(2));
        let place = |frame: u32| present.partition_point(|&number| number < frame);
        let frames = |span: &Range<u32>| match is_one_tag {
            true if is_as_long(span) => 0..count,
            true => 0..0,
            false => place(span.start)..place(span.end),
        };
        let tags = spans.iter().map(frames).collect();
        if let Some(span) = spans.iter().rfind(|span| is_one_tag && is_as_long(span)) {
            numbers.iter_mut().for_each(|number| *number = number.saturating_add(span.start));
        }
        Self { numbers, tags, is_one_tag }
    }
}

/// How many frames the sprite has, as far as its tags tell.
fn end(spans: &Spans) -> u32 {
    spans.iter().map(|span| span.end).max().unwrap_or(0)
}

/// The number in each name. Among Aseprite's own names, one that was retyped follows the last.
fn numbers(names: &[FrameName], is_default: bool) -> Option<Vec<u32>> {
    let mut next = 0_u32;
    let number = |name: &FrameName| {
        let number = if is_default && !name.is_of_sprite { next } else { name.number? };
        next = number.saturating_add(1);
        Some(number)
    };
    names.iter().map(number).collect()
}

/// For each frame, the tag that it is named after and the number that follows that name.
fn labels(names: &[FrameName], tags: &[Tag]) -> Vec<Option<(usize, u32)>> {
    let indices = tags.iter().enumerate().rev().map(|(index, tag)| (&*tag.name, index));
    let indices: HashMap<_, _> = indices.filter(|(name, _)| !name.is_empty()).collect();
    let find = |label: &str| indices.get(label).copied();
    let label = |name: &FrameName| {
        let mut whole = name.labels_with_number().filter_map(find);
        let only_frame = whole.find(|&tag| tags[tag].from.0 == tags[tag].to.0).map(|tag| (tag, 0));
        only_frame.or_else(|| Some((name.labels().find_map(find)?, name.number.unwrap_or(0))))
    };
    names.iter().map(label).collect()
}

/// The number that the names would give to the sprite's first frame: `{frame1}` counts from 1.
/// Aseprite's own pattern counts from 0, unless the tags end just where another count would.
fn base(numbers: &[u32], is_default: bool, end: u32) -> u32 {
    let (first, last, count) = (numbers[0], numbers[numbers.len() - 1], numbers.len() as u32);
    let has_gaps = last.checked_sub(first) != Some(count - 1);
    if !has_gaps && end <= count && (!is_default || end == count || (1..=first).contains(&end)) {
        first
    } else {
        u32::from(first > 0 && end <= last && (!is_default || end == last))
    }
}

/// Until 2022, Aseprite moved each tag to where its frames are in the sheet.
fn renumbers_tags(version: &str) -> bool {
    let is_before = |series, release: u32| {
        let rest = version.strip_prefix(series).unwrap_or_default();
        let digits = rest.split(|it: char| !it.is_ascii_digit()).next().unwrap_or_default();
        digits.parse::<u32>().is_ok_and(|number| number < release)
    };
    is_before("1.2.", 35) || is_before("1.3-beta", 15)
}
