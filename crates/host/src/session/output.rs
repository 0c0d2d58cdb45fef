//! The files that a run writes: screenshots, figures and the event log.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use greenroom_abstractions::Result;
use greenroom_events::EventStream;
use greenroom_media::Image;
use serde_json::{Value, json};

use super::Session;
use crate::{HostError, costs};

impl Session {
    /// The last frame, drawn again without a tick.
    pub fn screenshot(&mut self) -> Result<Image> {
        let mut capture = self.capture_frame()?;
        if !self.is_initialised {
            // The device was lost in that frame, and may have been replaced.
            capture = self.capture_frame()?;
        }
        let why_not = self.frame.drawing.error.clone();
        Ok(capture.ok_or_else(|| why_not.map_or(HostError::NoFrame, HostError::Incomplete))?)
    }

    fn capture_frame(&mut self) -> Result<Option<Image>> {
        self.initialise()?;
        #[cfg(feature = "devtools")]
        self.refresh_overlay();
        self.frame.drawing.renderer.capture_next_frame();
        self.render()?;
        Ok(self.frame.drawing.renderer.take_capture())
    }

    pub(crate) fn save_screenshot(&mut self, path: &Path) -> Result {
        let encoded = encode_png(&self.screenshot()?);
        let written = encoded.map_err(io::Error::other).and_then(|png| std::fs::write(path, png));
        Ok(written.map_err(|cause| HostError::Write { path: path.into(), cause })?)
    }

    pub(crate) fn stats(&self) -> Value {
        let (renderer, mut stats) = (&self.frame.drawing.renderer, self.costs.summary());
        let held = renderer.stats();
        stats["renderer"] = json!(renderer.device());
        stats["size"] = json!(self.frame.drawing.view.pixels);
        stats["memory"] = json!({
            "asset_bytes": self.frame.assets.cache.snapshot().bytes,
            "rewind_bytes": self.frame.timeline.bytes(),
            "peak_resident_bytes": costs::peak_resident_bytes(),
            "textures": held.textures,
            "buffers": held.buffers,
        });
        stats
    }

    pub(super) fn save_stats(&self, path: &Path) -> Result {
        let written = std::fs::write(path, format!("{:#}\n", self.stats()));
        Ok(written.map_err(|cause| HostError::Write { path: path.into(), cause })?)
    }
}

fn encode_png(image: &Image) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.size().x, image.size().y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.pixels().as_flattened())?;
    writer.finish()?;
    Ok(file)
}

/// Writes each event as it happens, in one piece, so that another program can follow the file.
pub(super) fn log_events(events: &mut EventStream, path: PathBuf) -> Result<(), HostError> {
    let mut file =
        Some(File::create(&path).map_err(|cause| HostError::Write { path: path.clone(), cause })?);
    events.on_any(move |event| {
        let Some(open) = &mut file else { return };
        let line = serde_json::to_string(event).map_err(io::Error::from);
        if let Err(cause) = line.and_then(|line| open.write_all((line + "\n").as_bytes())) {
            crate::report::show(&HostError::Write { path: path.clone(), cause });
            file = None;
        }
    });
    Ok(())
}
