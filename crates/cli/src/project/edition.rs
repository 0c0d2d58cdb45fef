//! Which of a game's cargo features go into a build for others.
//!
//! Cargo cannot subtract a dependency's features, so a game forwards its own to the host.

use miette::{Diagnostic, Result};
use thiserror::Error;

use super::{Project, ProjectError, cargo};

const RENDERERS: [&str; 2] = ["gl1", "gl2"];

#[derive(Debug, Error, Diagnostic)]
enum FeatureError {
    #[error("the game's default features name no renderer")]
    #[diagnostic(
        code(greenroom::cli::no_renderer),
        help(
            r#"under [features] in Cargo.toml, add `gl1 = ["greenroom-host/gl1"]` and put "gl1" in `default`"#
        )
    )]
    NoRenderer,
    #[error("greenroom-host keeps its `{0}` feature, which this build must be without")]
    #[diagnostic(
        code(greenroom::cli::stuck_feature),
        help(
            r#"in Cargo.toml, give greenroom-host `default-features = false` and take "{0}" out of its `features`
then add `{0} = ["greenroom-host/{0}"]` under [features], and put "{0}" in `default`"#
        )
    )]
    Stuck(&'static str),
}

impl Project {
    /// The arguments, for any cargo command, that choose the game's default features less some.
    /// It checks, before anything is built, that the host really loses what is left out.
    pub(crate) fn edition_args(
        &self,
        target: Option<&str>,
        with: &[String],
        without: &[&'static str],
    ) -> Result<Vec<String>> {
        let args = self.feature_args(target, with, without);
        let present = host_features(&args)?;
        match without.iter().find(|unwanted| present.iter().any(|it| it == *unwanted)) {
            Some(stuck) => Err(FeatureError::Stuck(stuck).into()),
            None => Ok(args),
        }
    }

    pub(super) fn feature_args(
        &self,
        target: Option<&str>,
        with: &[String],
        without: &[&'static str],
    ) -> Vec<String> {
        let defaults = self.default_features.iter();
        let kept = defaults.filter(|feature| !without.contains(&on_the_host(feature)));
        let features: Vec<_> = kept.chain(with).map(String::as_str).collect();
        let mut args =
            vec!["--no-default-features".into(), "--features".into(), features.join(",")];
        args.extend(target.map(|target| format!("--target={target}")));
        args
    }

    /// The renderers that the game ships with. There is at least one.
    pub(crate) fn renderers(&self) -> Result<Vec<&'static str>> {
        let is_default =
            |name: &&str| self.default_features.iter().any(|it| on_the_host(it) == *name);
        let renderers: Vec<_> = RENDERERS.into_iter().filter(is_default).collect();
        if renderers.is_empty() { Err(FeatureError::NoRenderer.into()) } else { Ok(renderers) }
    }
}

pub(super) fn host_features(edition: &[String]) -> Result<Vec<String>, ProjectError> {
    let mut tree = cargo::command();
    tree.args(["tree", "--edges=normal", "--depth=1", "--prefix=none", "--format={f} {p}"]);
    let lines = cargo::read(tree.args(edition))?;
    let hosts = lines.lines().filter_map(|line| line.split_once(" greenroom-host "));
    Ok(hosts.flat_map(|(features, _)| features.split(',')).map(str::to_owned).collect())
}

/// Every renderer but this one.
pub(crate) fn other_renderers(renderer: &str) -> impl Iterator<Item = &'static str> {
    RENDERERS.into_iter().filter(move |other| *other != renderer)
}

fn on_the_host(feature: &str) -> &str {
    feature.strip_prefix("greenroom-host/").unwrap_or(feature)
}
