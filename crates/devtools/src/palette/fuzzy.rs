/// How well `query` matches `text`, and which of its characters it matches, if the query's
/// characters all come in that order. Case is ignored. Runs and the starts of words count most.
pub(super) fn score(query: &str, text: &str) -> Option<(i32, Vec<usize>)> {
    let fold = |c: char| c.to_lowercase().next().unwrap_or(c);
    let text: Vec<char> = text.chars().map(fold).collect();
    let bonus = |at: usize| match at.checked_sub(1) {
        None => 10,
        Some(before) if !text[before].is_alphanumeric() => 7,
        Some(_) => 0,
    };

    // For the query so far: the best match that ends at each place where one can.
    let mut matches = vec![(0, Vec::new())];
    for wanted in query.chars().map(fold) {
        let ending_at = |at: usize| {
            let extended = matches.iter().filter_map(|(score, places): &(i32, Vec<usize>)| {
                let step = match places.last() {
                    Some(&last) if last >= at => return None,
                    Some(&last) if last + 1 == at => 8,
                    _ => bonus(at) - 1,
                };
                Some((score + step, places))
            });
            let (score, places) = extended.max_by_key(|(score, _)| *score)?;
            Some((score, [places, &[at][..]].concat()))
        };
        matches = (0..text.len()).filter(|&at| text[at] == wanted).filter_map(ending_at).collect();
    }
    matches.into_iter().max_by_key(|(score, _)| *score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_places_are_found_and_not_merely_the_first() {
        let places = |query, text| score(query, text).map(|(_, places)| places);
        assert_eq!(places("sl", "assets.list"), Some(vec![5, 7]));
        assert_eq!(places("ST", "assets/stone.png"), Some(vec![7, 8]));
        assert_eq!(places("é", "CAFÉ"), Some(vec![3]));
        assert_eq!(places("", "quit"), Some(vec![]));
        assert_eq!(places("tq", "quit"), None);
    }
}
