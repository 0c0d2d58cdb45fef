use glam::{UVec2, Vec2};
use greenroom_abstractions::AssetRef;
use greenroom_media::{Color, Image, Name, SpriteInstance};

use crate::{Canvas, turn::turn};

/// Where and how an image is drawn. A bare position converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprite {
    position: Vec2,
    anchor: Option<Vec2>,
    size: Option<Vec2>,
    scale: Vec2,
    /// The cosine and sine of the rotation.
    turn: Vec2,
    pub(crate) source: Option<(UVec2, UVec2)>,
    tint: [u8; 4],
}

impl Sprite {
    /// The whole image at its own size, with its top left corner at `position`.
    #[inline]
    pub fn at(position: Vec2) -> Self {
        Self {
            position,
            anchor: None,
            size: None,
            scale: Vec2::ONE,
            turn: Vec2::X,
            source: None,
            tint: [255; 4],
        }
    }

    /// Chooses the point that lies at the position, about which the sprite turns and grows:
    /// (0, 0) is its top left and (1, 1) its bottom right.
    #[inline]
    pub fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// Anchors the sprite by its middle.
    #[inline]
    pub fn centered(self) -> Self {
        self.anchor(Vec2::splat(0.5))
    }

    /// Stretches the sprite to this size, before any scale.
    #[inline]
    pub fn size(self, size: Vec2) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Multiplies the size.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// Mirrors the sprite about its anchor: left for right, top for bottom, or both.
    #[inline]
    pub fn flip(self, x: bool, y: bool) -> Self {
        let sign = |flip| if flip { -1.0 } else { 1.0 };
        Self { scale: self.scale * Vec2::new(sign(x), sign(y)), ..self }
    }

    /// Turns the sprite clockwise, in radians.
    #[inline]
    pub fn rotate(self, angle: f32) -> Self {
        Self { turn: self.turn.rotate(turn(angle)), ..self }
    }

    /// Shows only this part of the image, in its pixels. It is cut to fit the image.
    #[inline]
    pub fn source(self, top_left: impl Into<UVec2>, size: impl Into<UVec2>) -> Self {
        Self { source: Some((top_left.into(), size.into())), ..self }
    }

    /// Multiplies the image's colours and alpha.
    #[inline]
    pub fn tint(self, color: Color) -> Self {
        Self { tint: color.premultiplied().to_bytes(), ..self }
    }

    #[inline]
    pub(crate) fn instance(&self, image: UVec2) -> SpriteInstance {
        let (corner, extent) = self.source.map_or((UVec2::ZERO, image), |(corner, extent)| {
            let corner = corner.min(image);
            (corner, extent.min(image - corner))
        });
        let source = [corner.x, corner.y, extent.x, extent.y].map(|side| side as u16);
        SpriteInstance { source, ..self.place(extent.as_vec2(), Vec2::ZERO) }
    }

    /// Everything but the source, for a picture that has this size and anchor unless told otherwise.
    #[inline]
    pub(crate) fn place(&self, size: Vec2, anchor: Vec2) -> SpriteInstance {
        let size = self.size.unwrap_or(size) * self.scale;
        let (across, down) = (self.turn * size.x, self.turn.perp() * size.y);
        let anchor = self.anchor.unwrap_or(anchor);
        let origin = self.position - across * anchor.x - down * anchor.y;
        SpriteInstance { origin, across, down, source: [0; 4], tint: self.tint }
    }
}

impl From<Vec2> for Sprite {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ImageKey {
    Name(Name),
    /// The run holds the image, so no other can come to have its address.
    Address(usize),
}

impl ImageKey {
    #[inline]
    pub(crate) fn of(image: &Image) -> Self {
        Self::Address(std::ptr::from_ref(image).addr())
    }
}

impl Canvas<'_> {
    /// Draws an image. Consecutive sprites of one image are one draw call.
    #[inline]
    pub fn sprite<'r>(&mut self, image: impl Into<AssetRef<'r, Image>>, sprite: impl Into<Sprite>) {
        let image = image.into();
        let key = match image {
            AssetRef::Handle(handle) => ImageKey::Name(handle.name()),
            AssetRef::Shared(image) => ImageKey::of(image),
        };
        if self.run_image != Some(key) {
            let Some(image) = self.find(image) else { return };
            self.open_run(image);
            self.run_image = Some(key);
        }
        if let Some(run) = self.list.runs.last() {
            self.list.sprites.push(sprite.into().instance(run.image.size()));
        }
    }
}
