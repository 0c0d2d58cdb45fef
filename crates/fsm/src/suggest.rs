const MAX_LISTED: usize = 12;

/// Help for a name that is not among `known`: the one that was probably meant, or else a list.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match greenroom_syntax::nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        _ if known.is_empty() => "none has been defined".into(),
        _ => {
            let more = if known.len() > MAX_LISTED { ", ..." } else { "" };
            format!("there are `{}`{more}", known[..known.len().min(MAX_LISTED)].join("`, `"))
        }
    }
}
