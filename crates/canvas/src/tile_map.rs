use std::sync::Arc;

use glam::{Affine2, BVec2, Vec2, vec2};
use greenroom_abstractions::{AssetRef, Handle};
use greenroom_media::{
    BlendMode, Color, Font, Image, LayerContent, LayerPart, MapObject, MapTextStyle, ObjectShape,
    Rect, TileBatch, TileMap,
};

use crate::{Align, Canvas, DrawError, Sprite, TextStyle};

/// How many times an image layer repeats along an axis, however far the view zooms out.
const MAX_REPEATS: f32 = 512.0;

/// Where and how a tile map is drawn. A bare position converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct MapStyle<'a> {
    position: Vec2,
    seconds: f64,
    layer: Option<&'a str>,
    objects: bool,
    text: bool,
    fonts: &'a [Handle<Font>],
    parallax: bool,
    tint: Color,
}

impl<'a> MapStyle<'a> {
    /// Every visible layer, with the map's pixel (0, 0) at `position`.
    pub fn at(position: Vec2) -> Self {
        Self {
            position,
            seconds: 0.0,
            layer: None,
            objects: true,
            text: true,
            fonts: &[],
            parallax: true,
            tint: Color::WHITE,
        }
    }

    /// Shows animated tiles as they are this many seconds after they began.
    pub fn time(self, seconds: impl Into<f64>) -> Self {
        Self { seconds: seconds.into(), ..self }
    }

    /// Draws only the layers of this name, with any that are grouped in them.
    /// Hidden layers stay hidden.
    pub fn layer(self, name: &'a str) -> Self {
        Self { layer: Some(name), ..self }
    }

    /// Whether object layers are drawn, as they are at first.
    pub fn objects(self, objects: bool) -> Self {
        Self { objects, ..self }
    }

    /// Whether text objects are drawn, as they are at first.
    pub fn text(self, text: bool) -> Self {
        Self { text, ..self }
    }

    /// Draws text objects in these [fonts](TextStyle::fonts), rather than in the built-in one.
    pub fn fonts(self, fonts: &'a [Handle<Font>]) -> Self {
        Self { fonts, ..self }
    }

    /// Whether layers scroll at their own speeds, as they do at first.
    pub fn parallax(self, parallax: bool) -> Self {
        Self { parallax, ..self }
    }

    /// Multiplies the map's colours and alpha.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    fn selects(&self, map: &TileMap, index: usize) -> bool {
        let Some(name) = self.layer else { return true };
        let layers = map.layers();
        let group = |&inner: &usize| layers[inner].group.filter(|&outer| outer < inner);
        std::iter::successors(Some(index), group).any(|index| layers[index].name == name)
    }
}

impl From<Vec2> for MapStyle<'_> {
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

impl Canvas<'_> {
    /// Draws a tile map. Only what is in view costs time, and tiles that are not animated go to the
    /// GPU once.
    pub fn tile_map<'r, 's>(
        &mut self,
        map: impl Into<AssetRef<'r, TileMap>>,
        style: impl Into<MapStyle<'s>>,
    ) {
        let (map, style) = (map.into(), style.into());
        let label = DrawError::label(&map);
        let Some(map) = self.find(map) else { return };
        if let Some(name) = style.layer.filter(|name| map.layer(name).is_none()) {
            return self.fail(|| DrawError::no_layer(label, map, name));
        }

        let outer = self.settings();
        let placed = self.transform * Affine2::from_translation(style.position);
        let from_target = placed.inverse();
        if !from_target.is_finite() {
            return;
        }
        let view = self.visible().transformed(from_target);
        let travel = if style.parallax { view.center() - map.parallax_origin } else { Vec2::ZERO };

        self.close_run();
        for (index, layer) in map.layers().iter().enumerate() {
            let wanted = style.objects || !matches!(layer.content, LayerContent::Objects(_));
            if !(wanted && layer.visible && style.selects(map, index)) {
                continue;
            }
            let offset = layer.offset + travel * (1.0 - layer.parallax);
            let view = Rect { min: view.min - offset, max: view.max - offset };
            let tint = layer.tinted(style.tint);
            self.transform = placed * Affine2::from_translation(offset);
            if layer.blend != BlendMode::Normal {
                self.set_blend(layer.blend);
            }
            if let LayerContent::Image { image: Some(image), repeat } = &layer.content {
                self.image_layer(image, *repeat, view, tint);
            }
            for part in map.parts(index, view) {
                match part {
                    LayerPart::Tiles(batch) => self.tile_batch(map, batch, style.seconds, tint),
                    LayerPart::Text(object, look) if style.text => {
                        self.text_object(object, look, style.fonts, layer.offset, tint);
                    }
                    _ => {}
                }
            }
            self.restore(outer);
        }
    }

    fn tile_batch(&mut self, map: &TileMap, batch: &TileBatch, seconds: f64, tint: Color) {
        let outer = self.settings();
        self.close_run();
        self.brush.tint = tint;
        match batch {
            TileBatch::Still(image, sprites) => self.push_retained(image, sprites),
            TileBatch::Animated(tiles) => {
                for &(cell, mut sprite) in tiles {
                    let Some(now) = map.tile(cell).map(|it| it.image_at(seconds)) else { continue };
                    self.open_run(now.image);
                    sprite.source = now.source;
                    self.list.sprites.push(sprite);
                }
            }
        }
        self.restore(outer);
    }

    /// An object's transform includes its layer's `offset`, and so does the canvas's.
    fn text_object(
        &mut self,
        object: &MapObject,
        look: MapTextStyle,
        fonts: &[Handle<Font>],
        offset: Vec2,
        tint: Color,
    ) {
        let ObjectShape::Text(words) = &object.shape else { return };
        let Color { r, g, b, a } = look.color;
        let color = Color::rgba(r * tint.r, g * tint.g, b * tint.b, a * tint.a * object.opacity);
        let align = match look.align.x {
            ..0.25 => Align::Left,
            0.25..0.75 => Align::Center,
            _ => Align::Right,
        };
        let style = TextStyle::at(object.size * look.align)
            .anchor(look.align)
            .align(align)
            .wrap(if look.wrap && object.size.x > 0.0 { object.size.x } else { f32::INFINITY })
            .size(look.size)
            .color(color)
            .fonts(fonts);
        self.scoped(|canvas| {
            canvas.transform *= Affine2::from_translation(-offset) * object.transform;
            canvas.text(words, style);
        });
    }

    fn image_layer(&mut self, image: &Arc<Image>, repeat: BVec2, view: Rect, tint: Color) {
        let size = image.size().as_vec2();
        let first = Vec2::select(repeat, (view.min / size).floor(), Vec2::ZERO);
        let count = Vec2::select(repeat, (view.max / size).ceil() - first, Vec2::ONE);
        let count = count.min(Vec2::splat(MAX_REPEATS)).as_uvec2();
        for copy in 0..count.element_product() {
            let at = first + vec2((copy % count.x) as f32, (copy / count.x) as f32);
            self.sprite(image, Sprite::at(at * size).tint(tint));
        }
    }
}
