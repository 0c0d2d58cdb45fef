use glam::{BVec2, Vec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{BlendMode, Cell, Color, Layer, LayerContent, ObjectShape, Tile};

use super::{Reader, element::Element};

impl Reader<'_> {
    /// Reads the layers in a map, or in the group with this index.
    pub(super) fn read_layers(
        &mut self,
        parent: Element,
        group: Option<usize>,
        depth: u64,
    ) -> Result<(), LoadError> {
        parent.check_depth(depth)?;
        for element in parent.children() {
            if !matches!(element.name(), "layer" | "objectgroup" | "imagelayer" | "group") {
                continue;
            }
            let mut layer = self.layer(element, group)?;
            self.read_content(element, &mut layer)?;
            self.warn_about(element, &layer);
            self.layers.push(layer);
            if element.name() == "group" {
                self.read_layers(element, Some(self.layers.len() - 1), depth + 1)?;
            }
        }
        Ok(())
    }

    /// What all kinds of layer have, combined with what their group has.
    fn layer(&mut self, element: Element, group: Option<usize>) -> Result<Layer, LoadError> {
        // Before layers had offsets, an image layer had a position.
        let position = match element.name() {
            "imagelayer" => element.pair(["x", "y"], Vec2::ZERO)?,
            _ => Vec2::ZERO,
        };
        let mut layer = Layer::new(element.string("name"), LayerContent::Group);
        layer.class = element.string("class");
        layer.properties = self.properties(element, "layer")?;
        layer.group = group;
        layer.visible = element.flag("visible")?.unwrap_or(true);
        layer.offset = element.pair(["offsetx", "offsety"], position)?;
        layer.parallax = element.pair(["parallaxx", "parallaxy"], Vec2::ONE)?;
        if !has_bare_tint(element) {
            layer.tint = element.color("tintcolor")?.unwrap_or(Color::WHITE);
        }
        layer.tint.a *= element.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        layer.blend = blend_mode(element).unwrap_or_default();
        if let Some(outer) = group.map(|index| &self.layers[index]) {
            if layer.blend == BlendMode::Normal {
                layer.blend = outer.blend;
            }
            layer.visible &= outer.visible;
            layer.offset += outer.offset;
            layer.parallax *= outer.parallax;
            layer.tint = layer.tinted(outer.tint);
        }
        Ok(layer)
    }

    fn read_content(&mut self, element: Element, layer: &mut Layer) -> Result<(), LoadError> {
        layer.content = match element.name() {
            "layer" => LayerContent::Tiles(self.cells(element)?),
            "objectgroup" => {
                let (objects, styles) =
                    self.objects(element, self.grid.ground_to_map(), layer.offset)?;
                layer.text_styles = styles;
                LayerContent::Objects(objects)
            }
            "imagelayer" => {
                let repeats = |name| Ok::<_, LoadError>(element.flag(name)?.unwrap_or(false));
                let repeat = BVec2::new(repeats("repeatx")?, repeats("repeaty")?);
                LayerContent::Image { image: self.backdrop(element, repeat)?, repeat }
            }
            _ => LayerContent::Group,
        };
        Ok(())
    }

    fn warn_about(&mut self, element: Element, layer: &Layer) {
        let mut warn = |what: &str| self.warnings.insert(format!("layer `{}` {what}", layer.name));
        if let Err(mode) = blend_mode(element) {
            warn(&format!("has the blend mode `{mode:.40}`, which is not supported"));
        }
        if has_bare_tint(element) {
            warn("has a tint with no `#`, which is ignored, as it is in Tiled");
        }
        let mut used = layer.cells().map(|cells| cells.distinct()).unwrap_or_default();
        for object in layer.objects() {
            if let ObjectShape::Tile(cell) = object.shape {
                used.insert(cell);
            }
        }
        let unknown = used.into_iter().find(|&cell| Tile::find(&self.tilesets, cell).is_none());
        if let Some(number) = unknown.map(Cell::number) {
            warn(&format!("uses tile {number}, which no tileset has, so it is not drawn"));
        }
    }
}

fn has_bare_tint(layer: Element) -> bool {
    layer.attribute("tintcolor").is_some_and(|tint| !tint.is_empty() && !tint.starts_with('#'))
}

/// The error is a mode that cannot be drawn.
fn blend_mode(layer: Element) -> Result<BlendMode, String> {
    match layer.attribute("mode").unwrap_or("normal") {
        "normal" => Ok(BlendMode::Normal),
        "add" => Ok(BlendMode::Add),
        "multiply" => Ok(BlendMode::Multiply),
        "screen" => Ok(BlendMode::Screen),
        other => Err(other.to_owned()),
    }
}
