const MAX_LISTED: usize = 12;
/// Comparing costs the product of two lengths, and nobody misspells a name this long.
const MAX_COMPARED: usize = 128;

/// Help for a name that is not among `known`: the one that was probably meant, or else a list.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let (name, limit) = (name.to_lowercase(), name.len().div_ceil(3));
    let nearest = known
        .iter()
        .filter(|known| known.len().max(name.len()) <= MAX_COMPARED)
        .map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known))
        .min_by_key(|&(distance, _)| distance);
    match nearest {
        Some((distance, nearest)) if distance <= limit => format!("did you mean `{nearest}`?"),
        _ if known.is_empty() => "none has been defined".into(),
        _ => {
            let more = if known.len() > MAX_LISTED { ", ..." } else { "" };
            format!("there are `{}`{more}", known[..known.len().min(MAX_LISTED)].join("`, `"))
        }
    }
}
