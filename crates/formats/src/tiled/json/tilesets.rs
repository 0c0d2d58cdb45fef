use std::collections::BTreeMap;

use greenroom_abstractions::LoadError;

use super::{Converter, Fields, Node, Object, Raw};

impl<'a> Converter<'a> {
    pub(super) fn tileset(&mut self, mut tileset: Object<'a>) -> Result<Node, LoadError> {
        tileset.take("type");
        let mut children = self.properties_of(&mut tileset)?;
        children.extend(self.image(&mut tileset)?);
        for name in ["tileoffset", "grid"] {
            if let Some(json) = tileset.take(name) {
                children.push(self.node(name, self.object(json)?, Vec::new())?);
            }
        }
        let (listed, keyed) = match tileset.take("tiles") {
            Some(tiles) if tiles.get().starts_with('{') => (None, Some(tiles)),
            tiles => (tiles, None),
        };
        for (id, tile) in self.keyed_tiles(keyed, &mut tileset)? {
            children.push(self.tile(tile)?.with("id", id));
        }
        for tile in self.list(listed)? {
            children.push(self.tile(self.object(tile)?)?);
        }
        self.node("tileset", tileset, children)
    }

    /// Before Tiled 1.2, tiles, their properties and the types of those were three tables, by id.
    fn keyed_tiles(
        &self,
        tiles: Option<Raw<'a>>,
        tileset: &mut Object<'a>,
    ) -> Result<BTreeMap<String, Object<'a>>, LoadError> {
        let mut all = BTreeMap::new();
        for (id, json) in self.table(tiles)? {
            all.insert(id, self.object(json)?);
        }
        for field in ["properties", "propertytypes"] {
            for (id, json) in self.table(tileset.take(&format!("tile{field}")))? {
                let tile = all.entry(id).or_insert(Object { json, fields: Fields::new() });
                tile.fields.insert(field.to_owned(), json);
            }
        }
        Ok(all)
    }

    /// The fields of an object that may be left out. Scripts write an empty one as `[]`.
    pub(super) fn table(&self, json: Option<Raw<'a>>) -> Result<Fields<'a>, LoadError> {
        let json = json.filter(|it| it.get() != "[]");
        json.map_or(Ok(Fields::new()), |json| Ok(self.object(json)?.fields))
    }

    fn tile(&mut self, mut tile: Object<'a>) -> Result<Node, LoadError> {
        let mut children = self.properties_of(&mut tile)?;
        children.extend(self.image(&mut tile)?);
        if let Some(json) = tile.take("objectgroup") {
            let mut group = self.object(json)?;
            group.take("type");
            let shapes = self.map_objects(&mut group)?;
            children.push(self.node("objectgroup", group, shapes)?);
        }
        if let Some(json) = tile.take("animation") {
            let mut frames = Vec::new();
            for frame in self.list(Some(json))? {
                frames.push(self.node("frame", self.object(frame)?, Vec::new())?);
            }
            children.push(self.bare("animation", json, frames)?);
        }
        self.node("tile", tile, children)
    }

    /// The image of a tileset, a tile or an image layer.
    pub(super) fn image(&mut self, owner: &mut Object<'a>) -> Result<Option<Node>, LoadError> {
        let Some(path) = owner.take("image") else { return Ok(None) };
        self.expect(path, '"', "the path of an image")?;
        let mut image = self.bare("image", path, Vec::new())?;
        self.set(&mut image, "source", Some(path))?;
        self.set(&mut image, "trans", owner.take("transparentcolor"))?;
        Ok(Some(image))
    }
}
