//! Tilesets whose pixels are in another Aseprite file.

use aseprite_loader::binary::{
    chunks::tileset::{TilesetExternalFile, parse_tileset_chunk},
    header::parse_header,
};
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_syntax::{is_absolute_path, resolve_path};

use super::{
    chunks::{self, take},
    document::Document,
    pixels::Tileset,
};
use crate::problem::{Budget, Problem};

pub(super) const LINKS: Budget = Budget::new(256, "tilesets in other files");

impl Document<'_> {
    /// Reads the tilesets that the last frame linked to. `source` is the sprite's path from the
    /// file that is being loaded, and is empty if that is the sprite.
    pub(super) fn read_linked_tilesets(
        &mut self,
        source: &str,
        context: &mut dyn LoadContext,
    ) -> Result<(), LoadError> {
        let mut answers = Vec::new();
        for (id, TilesetExternalFile { external_file_id, tileset_id }) in self.links.drain(..) {
            let written = self.externals.get(&external_file_id).copied();
            let written =
                written.ok_or_else(|| Problem::damaged("a tileset's file has no name"))?;
            // A path on the artist's computer leads nowhere, so the file is sought beside the sprite.
            let name = written.rsplit(['/', '\\']).next().filter(|_| is_absolute_path(written));
            let path = resolve_path(source, name.unwrap_or(written));
            answers.push((id, tileset_id, context.read(&path), path));
        }
        for (id, their_id, answer, path) in answers {
            match answer.and_then(|bytes| Ok(self.tileset_in(&bytes, their_id)?)) {
                Ok(tileset) => _ = self.tilesets.insert(id, tileset),
                Err(LoadError::Failed(cause)) => {
                    return Err(cause
                        .wrap_err(format!("cannot use the tileset in `{path}`"))
                        .into());
                }
                Err(waiting) => return Err(waiting),
            }
        }
        Ok(())
    }

    fn tileset_in(&mut self, file: &[u8], id: u32) -> Result<Tileset, Problem> {
        let (mut rest, header) =
            parse_header(file).map_err(|_| Problem::damaged("this is not an Aseprite file"))?;
        if header.color_depth.bpp() != self.header.color_depth.bpp() {
            let instead = "give both files the same colour mode";
            return Err(Problem::unsupported("a tileset in another colour mode", instead));
        }
        let (_, count, mut rest) = chunks::take_frame(&mut rest)?;
        for _ in 0..count {
            if let (chunks::TILESET, mut body) = chunks::take_block(&mut rest)? {
                let chunk = take(&mut body, "a tileset", parse_tileset_chunk)?;
                if chunk.id == id {
                    return self.decoder.tileset(&chunk);
                }
            }
        }
        Err(Problem::damaged(format!("the file has no tileset {id}")))
    }
}
