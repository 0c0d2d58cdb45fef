use std::ops::Range;

use glam::{UVec2, Vec4};
use miette::{Diagnostic, NamedSource, SourceSpan};
use thiserror::Error;

use super::survey::Survey;
use crate::ToneMap;

/// A full-screen pass: a shader file that defines `vec4 effect(vec2 uv)`.
#[derive(Debug)]
pub struct Effect {
    path: String,
    text: String,
    survey: Survey,
}

impl Effect {
    /// How many flags an effect can take.
    pub const MAX_FLAGS: usize = 8;

    /// An effect from a shader's text. Reports call the file `path`.
    pub fn new(path: impl Into<String>, text: &str) -> Result<Self, EffectError> {
        let mut effect = Self::trusted(path, text.trim_start_matches('\u{feff}'));
        effect.survey =
            Survey::of(&effect.text).map_err(|(line, why)| effect.error(Some(line), why))?;
        Ok(effect)
    }

    fn trusted(path: impl Into<String>, text: &str) -> Self {
        Self { path: path.into(), text: text.into(), survey: Survey::default() }
    }

    /// Turns light into premultiplied sRGB, by the curve in [`tone_map_flag`](Self::tone_map_flag).
    pub fn tone_map() -> Self {
        Self::trusted("tonemap.glsl", &[super::COLOR, include_str!("tonemap.glsl")].concat())
    }

    /// The flag that picks a curve.
    pub fn tone_map_flag(curve: ToneMap) -> Vec4 {
        Vec4::splat(curve as u8 as f32)
    }

    /// Smooths jagged edges.
    pub fn anti_alias() -> Self {
        Self::trusted("antialias.glsl", include_str!("antialias.glsl"))
    }

    /// Copies a picture, and turns its sRGB into linear light if the flag is 1.
    pub fn copy() -> Self {
        Self::trusted("copy.glsl", &[super::COLOR, include_str!("copy.glsl")].concat())
    }

    /// The size of the picture that the effect draws aside, if it leaves the main one alone.
    pub fn aside(&self, picture: UVec2) -> Option<UVec2> {
        self.survey.aside.map(|divisor| picture.map(|side| side.div_ceil(divisor)))
    }

    /// The effect between a renderer's own lines, and where its text lies in the result.
    pub fn wrap(&self, before: &str, after: &str) -> (String, Range<usize>) {
        let own = before.len()..before.len() + self.text.len();
        ([before, &self.text, "\n", after].concat(), own)
    }

    /// The shaders' `flags`. Those not given are zero.
    pub fn flag_uniforms(flags: &[Vec4]) -> [Vec4; Self::MAX_FLAGS] {
        std::array::from_fn(|index| flags.get(index).copied().unwrap_or_default())
    }

    /// A report of a compiler's `message` about a `line` of the file, which counts from 1.
    pub fn error(&self, line: Option<usize>, message: impl Into<String>) -> EffectError {
        let locate = |line: usize| {
            let code = self.text.lines().nth(line.checked_sub(1)?)?.trim();
            let offset = code.as_ptr().addr() - self.text.as_ptr().addr();
            Some((line, SourceSpan::from((offset, code.len()))))
        };
        let (found, message) = match (line.and_then(locate), self.survey.unclosed) {
            (None, Some(line)) => (locate(line), "what opens here is never closed".into()),
            (found, _) => (found, message.into()),
        };
        EffectError {
            file: Box::new(NamedSource::new(&self.path, self.text.clone())),
            line: found.map(|(line, _)| line),
            span: found.map(|(_, span)| span),
            message,
        }
    }
}

/// A shader file that does not compile.
#[derive(Debug, Error)]
#[error("{}{}: {message}", file.name(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct EffectError {
    file: Box<NamedSource<String>>,
    line: Option<usize>,
    span: Option<SourceSpan>,
    message: String,
}

impl Diagnostic for EffectError {
    fn code(&self) -> Option<Box<dyn std::fmt::Display + '_>> {
        Some(Box::new("greenroom::render::shader"))
    }

    fn help(&self) -> Option<Box<dyn std::fmt::Display + '_>> {
        Some(Box::new(
            "the file must define `vec4 effect(vec2 uv)`, in the GLSL common to ES 1.00 and 450",
        ))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(&*self.file)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        Some(Box::new(self.span.map(miette::LabeledSpan::underline).into_iter()))
    }
}
