use std::collections::BTreeSet;

use greenroom_abstractions::{AssetRef, HandleError};
use greenroom_media::{Animation, Atlas, Model3d, Name, SkeletonError, TileMap};
use miette::Diagnostic;
use thiserror::Error;

use crate::{
    FrameRef,
    glyph_atlas::{MAX_PAGES, MAX_SIDE},
};

/// The first thing that a [`Canvas`](crate::Canvas) had to leave out.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum DrawError {
    /// An asset was not there.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Asset(#[from] HandleError),
    /// An atlas has no such frame.
    #[error("`{atlas}` has no frame `{frame}`")]
    #[diagnostic(code(greenroom::canvas::no_frame), help("{help}"))]
    NoFrame { atlas: Name, frame: String, help: String },
    /// A map has no such layer.
    #[error("`{map}` has no layer `{layer}`")]
    #[diagnostic(code(greenroom::canvas::no_layer), help("{help}"))]
    NoLayer { map: Name, layer: String, help: String },
    /// A model has no such animation, and was drawn at rest.
    #[error("`{model}` has no animation `{animation}`")]
    #[diagnostic(code(greenroom::canvas::no_animation), help("{help}"))]
    NoAnimation { model: Name, animation: String, help: String },
    /// A model has no such part or joint.
    #[error("`{model}` has no node `{node}`")]
    #[diagnostic(code(greenroom::canvas::no_node), help("{help}"))]
    NoNode { model: Name, node: String, help: String },
    /// None of a model's meshes has such a morph target.
    #[error("`{model}` has no morph target `{target}`")]
    #[diagnostic(code(greenroom::canvas::no_morph_target), help("{help}"))]
    NoMorphTarget { model: Name, target: String, help: String },
    /// An animation of another file does not fit a model, which was drawn at rest.
    #[error("`{model}` cannot play an animation of `{source_file}`")]
    #[diagnostic(forward(error))]
    Skeleton {
        model: Name,
        source_file: Name,
        #[source]
        error: SkeletonError,
    },
    /// The glyphs of one frame did not fit the cache.
    #[error("this frame's glyphs do not fit {MAX_PAGES} pages of {MAX_SIDE}x{MAX_SIDE} pixels")]
    #[diagnostic(
        code(greenroom::canvas::too_many_glyphs),
        help("show fewer different characters at once, or fewer sizes of large text")
    )]
    TooManyGlyphs,
    /// Something else was asked for that cannot be drawn, such as a parameter that a shader lacks.
    #[error("{problem}")]
    #[diagnostic(code(greenroom::canvas::refused), help("{help}"))]
    Refused { problem: String, help: String },
}

impl DrawError {
    pub(crate) fn refused(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Refused { problem: problem.into(), help: help.into() }
    }

    pub(crate) fn not_finite(what: impl std::fmt::Display) -> Self {
        Self::refused(format!("{what} is infinite or not a number"), "look for a division by zero")
    }

    /// What a message calls an asset.
    pub(crate) fn label<T>(asset: &AssetRef<T>) -> Name {
        match asset {
            AssetRef::Handle(handle) => handle.name(),
            AssetRef::Shared(_) => const { Name::new("(made in code)") },
        }
    }

    pub(crate) fn no_frame(label: Name, atlas: &Atlas, frame: FrameRef) -> Self {
        let (frame, help) = match frame {
            FrameRef::Index(index) => {
                (index.to_string(), format!("it has {}, counted from 0", atlas.frames().len()))
            }
            FrameRef::Name(name) => {
                (name.to_owned(), choices(name, atlas.frames().iter().map(|it| it.name.as_str())))
            }
        };
        Self::NoFrame { atlas: label, frame, help }
    }

    pub(crate) fn no_nine_slice(label: Name, atlas: &Atlas, name: &str) -> Self {
        let frames = atlas.frames().iter().map(|it| it.name.as_str());
        let help = choices(name, atlas.slices.keys().map(String::as_str).chain(frames));
        Self::NoFrame { atlas: label, frame: name.to_owned(), help }
    }

    pub(crate) fn no_layer(label: Name, map: &TileMap, layer: &str) -> Self {
        let help = choices(layer, map.layers().iter().map(|it| it.name.as_str()));
        Self::NoLayer { map: label, layer: layer.to_owned(), help }
    }

    /// Says that the model called `label` lacks an animation, and lists those of similar names.
    pub fn no_animation(label: Name, model: &Model3d, animation: &str) -> Self {
        let help = choices(animation, model.animations().iter().map(Animation::name));
        Self::NoAnimation { model: label, animation: animation.to_owned(), help }
    }

    /// Says that the model called `label` lacks a node, and lists those of similar names.
    pub fn no_node(label: Name, model: &Model3d, node: &str) -> Self {
        Self::NoNode {
            model: label,
            node: node.to_owned(),
            help: choices(node, model.node_names()),
        }
    }

    pub(crate) fn no_morph_target(label: Name, model: &Model3d, target: &str) -> Self {
        let mut names = BTreeSet::new();
        for (index, node) in model.drawn_nodes() {
            names.extend((0..model.rest_pose().weights(index).len()).map(|number| {
                let name = node.morph_names.get(number).filter(|name| !name.is_empty());
                name.cloned().unwrap_or_else(|| number.to_string())
            }));
        }
        let help = choices(target, names.iter().map(String::as_str));
        Self::NoMorphTarget { model: label, target: target.to_owned(), help }
    }
}

/// Lists the few names that begin most like the one that was wanted.
pub(crate) fn choices<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> String {
    let shared = |name: &str| {
        // A rig's prefix, as in `mixamorig:Hips`, need not be typed.
        let name = name.rsplit(':').next().filter(|_| !wanted.contains(':')).unwrap_or(name);
        name.bytes().zip(wanted.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
    };
    let mut names: Vec<_> = names.collect();
    names.sort_by_cached_key(|name| std::cmp::Reverse(shared(name)));
    let listed: Vec<_> = names.iter().take(5).map(|name| format!("`{name}`")).collect();
    match names.len() - listed.len() {
        _ if listed.is_empty() => "it has none at all".to_owned(),
        0 => format!("it has {}", listed.join(", ")),
        more => format!("it has {} and {more} more", listed.join(", ")),
    }
}
