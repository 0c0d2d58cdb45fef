mod schema;

use std::{ops::Range, sync::Arc};

use glam::Vec3;
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Atlas, Emitter, EmitterSettings, ParticleLook};
use greenroom_syntax::nearest;

use self::schema::{File, Frame, Space};
use crate::{
    problem::Problem,
    text::{JsonFile, Text},
};

/// The longest file, in bytes.
const MAX_BYTES: usize = 1 << 20;

/// Loads a `.particles` file as an [`Emitter`]. It is JSON, and may have comments.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmitterLoader;

impl Loader for EmitterLoader {
    type Asset = Emitter;

    fn extensions(&self) -> &[&str] {
        &["particles"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Emitter, LoadError> {
        if bytes.len() > MAX_BYTES {
            return Err(
                Problem::Limit { what: "bytes in an emitter", limit: MAX_BYTES as u64 }.into()
            );
        }
        let path = context.path().to_owned();
        let json = JsonFile::new(&path, bytes)?;
        let text = json.text();
        let file: File = text.json_or(text.body, Problem::Setting)?;
        let look = look(&file, text, context)?;
        Emitter::new(settings(file, look))
            .map_err(|error| wrong(text, error.setting, error.to_string()))
    }
}

/// The file has its angles in degrees.
fn settings(file: File, look: Option<ParticleLook>) -> EmitterSettings {
    let mut it = EmitterSettings::default();
    it.look = look.unwrap_or(it.look);
    let own_width = match &it.look {
        ParticleLook::Image(image) if !file.is_3d => image.size().x as f32,
        ParticleLook::Frames { atlas, frames, .. } if !file.is_3d => {
            let first = frames.first().and_then(|&index| atlas.frames().get(index as usize));
            first.map_or(1.0, |frame| frame.size().x)
        }
        _ => 1.0,
    };
    let radians = |range| <[f32; 2]>::from(range).map(f32::to_radians);
    (it.is_3d, it.is_local) = (file.is_3d, file.space == Space::Local);
    (it.filter, it.blend) = (file.filter.map(Into::into), file.blend);
    (it.rate, it.duration) = (file.rate, file.duration.unwrap_or(it.duration));
    it.bursts = file.bursts.iter().map(|burst| (burst.time, burst.count)).collect();
    it.life = file.life.map_or(it.life, Into::into);
    it.shape = file.shape.map_or(it.shape, Into::into);
    it.direction =
        file.direction.map_or(if file.is_3d { Vec3::Y } else { Vec3::NEG_Y }, Into::into);
    it.spread =
        file.spread.unwrap_or(if file.direction.is_some() { 0.0 } else { 180.0 }).to_radians();
    (it.speed, it.gravity, it.drag) = (file.speed.into(), file.gravity.into(), file.drag);
    (it.swirl, it.turbulence) = (file.swirl.to_radians(), file.turbulence);
    it.size = file.size.map_or([own_width; 2], Into::into);
    (it.rotation, it.spin) = (radians(file.rotation), radians(file.spin));
    it.scale = file.scale.map_or(it.scale, |curve| curve.0);
    it.color = file.color.map_or(it.color, |curve| curve.0);
    it
}

fn look(
    file: &File,
    text: Text,
    context: &mut dyn LoadContext,
) -> Result<Option<ParticleLook>, LoadError> {
    let blame = |setting, path| move |error| text.blame(span_of(text, setting), path, error);
    let picks = [("frames", file.frames.is_some()), ("clip", file.clip.is_some())];
    let pick = picks.iter().find(|pick| pick.1).map(|pick| pick.0);
    match (&file.image, &file.atlas, pick) {
        (Some(_), Some(_), _) => {
            Err(wrong(text, "atlas", "give `image` or `atlas`, not both".into()))
        }
        (_, None, Some(pick)) => Err(wrong(text, pick, format!("`{pick}` needs an `atlas`"))),
        (None, None, None) => Ok(None),
        (Some(path), None, None) => {
            Ok(Some(ParticleLook::Image(context.dependency(path).map_err(blame("image", path))?)))
        }
        (None, Some(path), _) => {
            let atlas: Arc<Atlas> = context.dependency(path).map_err(blame("atlas", path))?;
            let frames =
                frames(file, &atlas).map_err(|why| wrong(text, pick.unwrap_or("atlas"), why))?;
            Ok(Some(ParticleLook::Frames {
                atlas,
                frames,
                is_animated: file.clip.is_some() || file.animate,
            }))
        }
    }
}

fn frames(file: &File, atlas: &Atlas) -> Result<Vec<u32>, String> {
    fn lacks<'a>(what: &str, name: &str, names: impl Iterator<Item = &'a String>) -> String {
        let near = nearest(name, names.map(String::as_str));
        let near = near.map(|near| format!(": did you mean `{near}`?")).unwrap_or_default();
        format!("the atlas has no {what} `{name:.80}`{near}")
    }
    let index = |frame: &Frame| match frame {
        Frame::Index(index) => Ok(*index),
        Frame::Name(name) => {
            let names = atlas.frames().iter().map(|frame| &frame.name);
            atlas.index_of(name).ok_or_else(|| lacks("frame", name, names))
        }
    };
    match (&file.frames, &file.clip) {
        (Some(_), Some(_)) => Err("give `frames` or `clip`, not both".into()),
        (Some(frames), None) => frames.iter().map(index).collect(),
        (None, Some(name)) => {
            let clip =
                atlas.clips.get(name).ok_or_else(|| lacks("clip", name, atlas.clips.keys()))?;
            let mut frames = Vec::from_iter(clip.frames.iter().map(|frame| frame.index));
            if clip.reverse {
                frames.reverse();
            }
            Ok(frames)
        }
        (None, None) => Ok((0..atlas.frames().len() as u32).collect()),
    }
}

fn wrong(text: Text, setting: &str, why: String) -> LoadError {
    text.error(span_of(text, setting), Problem::Setting(why))
}

/// Where a setting's key is, or else the start of the file.
fn span_of(text: Text, setting: &str) -> Range<usize> {
    let key = format!("\"{setting}\"");
    let is_key = |at: &usize| text.body[at + key.len()..].trim_start().starts_with(':');
    let found = text.body.match_indices(&key).map(|(at, _)| at).find(is_key);
    found.map_or(0..0, |at| at..at + key.len())
}
