//! A manifest may offer an asset in several formats and resolutions. This picks one.

use crate::loaders::Loaders;

/// The most files that one pattern may stand for.
pub(super) const MAX_EXPANSION: usize = 256;

/// Formats that a sprite sheet's name may have before `.json`, to say what its image is.
const TEXTURE_FORMATS: [&str; 9] =
    ["png", "jpg", "webp", "avif", "ktx", "ktx2", "basis", "dds", "astc"];

pub(super) struct Alternative {
    pub(super) path: String,
    resolution: f64,
}

/// The files that `hero@{1,2}x.{webp,png}` stands for, or `None` if they are too many.
pub(super) fn expand(pattern: &str, resolution: Option<f64>) -> Option<Vec<Alternative>> {
    // These are URLs: a query only defeats caches, and the root of the site is the asset root.
    let mut rest = pattern.split('?').next()?;
    rest = rest.strip_prefix('/').unwrap_or(rest);
    let mut heads = vec![String::new()];
    while let Some((before, after)) = rest.split_once('{')
        && let Some((choices, after)) = after.split_once('}')
    {
        if heads.len() * choices.split(',').count() > MAX_EXPANSION {
            return None;
        }
        heads = (heads.iter())
            .flat_map(|head| choices.split(',').map(move |it| [head, before, it.trim()].concat()))
            .collect();
        rest = after;
    }
    let alternative = |head: String| {
        let path = head + rest;
        Alternative { resolution: resolution.or(resolution_in(&path)).unwrap_or(1.0), path }
    };
    Some(heads.into_iter().map(alternative).collect())
}

/// Of those that can be loaded, the nearest to 1x; then the sharper; then the first.
pub(super) fn choose(alternatives: Vec<Alternative>, loaders: &Loaders) -> Option<Alternative> {
    let rank = |Alternative { path, resolution }: &Alternative| {
        let image = path.strip_suffix(".json").filter(|stem| {
            TEXTURE_FORMATS.iter().any(|format| crate::path::has_extension(stem, format))
        });
        let readable = loaders.knows(path) && image.is_none_or(|image| loaders.knows(image));
        (!readable, (resolution.log2().abs() * 1000.0).round() as u64, *resolution < 1.0)
    };
    alternatives.into_iter().min_by_key(rank)
}

fn resolution_in(path: &str) -> Option<f64> {
    path.rsplit_once('@')?.1.split_once('x')?.0.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BytesLoader;

    #[test]
    fn a_readable_file_near_its_natural_size_is_chosen() {
        let mut loaders = Loaders::default();
        loaders.push_back(BytesLoader::new(&["png", "webp", "json"]));
        for (pattern, expected) in [
            ("a.{avif, webp,png}", "a.webp"),
            ("a{@2x,,@0.5x}.png?v=3", "a.png"),
            ("/ui/a@{0.5,2,4}x.{ktx,png}", "ui/a@2x.png"),
            ("sheet.{avif,png}.json", "sheet.png.json"),
            ("a.{mp3,ogg}", "a.mp3"),
            ("a{.png", "a{.png"),
        ] {
            assert_eq!(choose(expand(pattern, None).unwrap(), &loaders).unwrap().path, expected);
        }
        assert!(expand(&"{a,b}".repeat(64), None).is_none());
    }
}
