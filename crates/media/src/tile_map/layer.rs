use std::{collections::BTreeMap, sync::Arc};

use glam::{BVec2, Vec2};

use crate::{BlendMode, Cells, Color, Image, MapObject, MapTextStyle, Properties};

/// One layer of a [`TileMap`](crate::TileMap).
///
/// Its visibility, offset, tint, blend mode and parallax already include those of the groups around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// The layer's name.
    pub name: String,
    /// The layer's custom class.
    pub class: String,
    /// The layer's custom properties.
    pub properties: Properties,
    /// The index of the group that it is in.
    pub group: Option<usize>,
    /// Whether it is shown.
    pub visible: bool,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// Multiplies its colours. The alpha includes its opacity.
    pub tint: Color,
    /// How it meets the layers below.
    pub blend: BlendMode,
    /// How fast it scrolls: 1 with the map, and 0 not at all.
    pub parallax: Vec2,
    /// What is on it.
    pub content: LayerContent,
    /// The styles of its text objects, by their index among its objects. Any other has the default.
    pub text_styles: BTreeMap<usize, MapTextStyle>,
}

/// What is on a [`Layer`].
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum LayerContent {
    /// Tiles on the grid.
    Tiles(Cells),
    /// Objects, from back to front.
    Objects(Vec<MapObject>),
    /// A picture, if one was chosen, which may repeat without end along each axis.
    Image { image: Option<Arc<Image>>, repeat: BVec2 },
    /// Nothing of its own. The layers in it follow it.
    Group,
}

impl Layer {
    /// A visible layer with no offset, tint or parallax.
    pub fn new(name: impl Into<String>, content: LayerContent) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            properties: Properties::default(),
            group: None,
            visible: true,
            offset: Vec2::ZERO,
            tint: Color::WHITE,
            blend: BlendMode::Normal,
            parallax: Vec2::ONE,
            content,
            text_styles: BTreeMap::new(),
        }
    }

    /// The layer's tint, multiplied by another.
    pub fn tinted(&self, by: Color) -> Color {
        let Color { r, g, b, a } = self.tint;
        Color::rgba(r * by.r, g * by.g, b * by.b, a * by.a)
    }

    /// The layer's cells, if it is a tile layer.
    pub fn cells(&self) -> Option<&Cells> {
        if let LayerContent::Tiles(cells) = &self.content { Some(cells) } else { None }
    }

    /// The style of the text object with this index.
    pub(super) fn text_style(&self, index: usize) -> MapTextStyle {
        self.text_styles.get(&index).copied().unwrap_or_default()
    }

    /// The layer's objects. Only an object layer has any.
    pub fn objects(&self) -> &[MapObject] {
        if let LayerContent::Objects(objects) = &self.content { objects } else { &[] }
    }
}
