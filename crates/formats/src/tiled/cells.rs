use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{Cell, Cells};
use ruzstd::decoding::StreamingDecoder;

use super::{MAP_SIDE, Reader, element::Element, size};
use crate::problem::{Budget, Problem};

const REACH: Budget = Budget::new(Cells::REACH as u64, "cells from the origin of a map");

impl Reader<'_> {
    /// The cells of a tile layer, which an endless map stores in chunks.
    pub(super) fn cells(&mut self, layer: Element) -> Result<Cells, LoadError> {
        let mut cells = Cells::default();
        let Some(data) = layer.child("data") else { return Ok(cells) };
        let origin = corner(layer)?;
        for chunk in data.all("chunk") {
            self.fill(&mut cells, data, chunk, chunk, origin.saturating_add(corner(chunk)?))?;
        }
        let blank = data.child("tile").is_none() && data.texts().all(|it| it.1.trim().is_empty());
        if data.child("chunk").is_none() && !blank {
            self.fill(&mut cells, data, data, layer, origin)?;
        }
        Ok(cells)
    }

    /// Fills the rectangle that `sized` measures from `content`, which is encoded as `data` says.
    fn fill(
        &mut self,
        cells: &mut Cells,
        data: Element,
        content: Element,
        sized: Element,
        corner: IVec2,
    ) -> Result<(), LoadError> {
        let UVec2 { x: width, y: height } = size(sized, ["width", "height"], MAP_SIDE)?;
        let end = corner.saturating_add_unsigned(UVec2::new(width, height));
        let reach = corner.min_element().unsigned_abs().max(end.max_element().unsigned_abs());
        let stored = |side: u32| u64::from(side.next_multiple_of(Cells::BLOCK_SIDE));
        REACH
            .check(reach.into())
            .and_then(|()| self.cells.spend(stored(width) * stored(height)))
            .map_err(|problem| sized.error("width", problem))?;

        let count = width as usize * height as usize;
        let decoded = decode(data, content, count)?;
        if decoded.len() != count {
            let found =
                if decoded.len() > count { "more".to_owned() } else { decoded.len().to_string() };
            let problem =
                format!("{width}x{height} cells need {count} values, but there are {found}");
            return Err(content.error("", Problem::Damaged(problem)));
        }
        for (y, row) in (corner.y..).zip(decoded.chunks(width.max(1) as usize)) {
            cells.set_row([corner.x, y], row);
        }
        Ok(())
    }
}

fn corner(element: Element) -> Result<IVec2, LoadError> {
    let [x, y] = ["x", "y"].map(|name| element.whole::<i32>(name));
    Ok(IVec2::new(x?.unwrap_or(0), y?.unwrap_or(0)))
}

/// Stops at one cell more than `count`, which is enough to tell that there are too many.
fn decode(data: Element, content: Element, count: usize) -> Result<Vec<Cell>, LoadError> {
    match data.attribute("encoding").unwrap_or_default() {
        "" => {
            let cell = |tile: Element| Ok(Cell(tile.whole("gid")?.unwrap_or(0)));
            content.all("tile").take(count + 1).map(cell).collect()
        }
        "csv" => csv(content).take(count + 1).collect(),
        "base64" => {
            let compression = data.attribute("compression").unwrap_or_default();
            let bytes = unpack(content.text(), compression, (count as u64 + 1) * 4)
                .map_err(|problem| content.error("compression", problem))?;
            Ok(bytes.as_chunks().0.iter().map(|&cell| Cell(u32::from_le_bytes(cell))).collect())
        }
        other => {
            let what = format!("the encoding `{other:.40}`");
            Err(data.error("encoding", Problem::unsupported(what, "use CSV or Base64")))
        }
    }
}

fn csv(content: Element) -> impl Iterator<Item = Result<Cell, LoadError>> {
    let lines = content.texts().flat_map(|(offset, text)| {
        text.lines().enumerate().map(move |(index, line)| (offset, index, line))
    });
    lines.flat_map(move |(offset, index, line)| {
        let values = line.split(',').map(str::trim_ascii).filter(|value| !value.is_empty());
        values.map(move |value| {
            // A script that writes JSON may give a whole number a point.
            value.strip_suffix(".0").unwrap_or(value).parse().map(Cell).map_err(|_| {
                let problem = Problem::damaged(format!("`{value:.40}` is not a tile's number"));
                content.error_in_text(value, offset, index, problem)
            })
        })
    })
}

fn unpack(base64: String, compression: &str, limit: u64) -> Result<Vec<u8>, Problem> {
    let damaged = |error: &dyn std::error::Error| {
        Problem::damaged(format!("the layer's cells cannot be unpacked: {error}"))
    };
    let base64: String = base64.split_ascii_whitespace().collect();
    let packed = BASE64_STANDARD.decode(base64).map_err(|error| damaged(&error))?;
    let stream: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?),
        other => {
            let what = format!("the compression `{other:.40}`");
            return Err(Problem::unsupported(what, "use zlib, gzip or Zstandard"));
        }
    };
    let mut bytes = Vec::new();
    stream.take(limit).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
