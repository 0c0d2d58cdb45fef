//! Plain data that games draw: colours, images, meshes, materials and the draw list.
//!
//! Loaders make these values, a game arranges them in a [`DrawList`], and a renderer draws that.
//!
//! **Entry rule:** a type belongs here if a loader makes it or a draw list holds it, with the methods
//! that build, check and read it, and [`Resident`] to keep a copy beside it. Nothing here touches a
//! file or a device. What runs while a frame is drawn goes in `greenroom-render`.
//!
//! ```
//! use greenroom_media::{Color, Image};
//!
//! let teal: Color = "#20B2AA".parse()?;
//! let image = Image::from_fn([2, 2], |_| teal)?;
//! assert_eq!(image.pixels()[0], [0x20, 0xB2, 0xAA, 0xFF]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod blend;
mod bounds;
mod camera;
mod clip;
mod color;
mod draw_list;
mod emitter;
mod environment;
mod font;
mod image;
mod light;
mod material;
mod mesh;
mod model3d;
mod resident;
mod shader;
mod shapes;
mod sound;
mod tile_map;
mod user_data;
mod world;

pub use atlas::{Atlas, AtlasError, AtlasFrame, SliceKey};
pub use blend::{BlendFactor, BlendMode, Blending};
pub use bounds::Bounds;
pub use camera::{Camera, Projection, Ray};
pub use clip::{Clip, ClipFrame, Playback};
pub use color::{Color, ParseColorError};
pub use draw_list::{
    Clear, DrawList, EffectOrder, FlatVertex, RunShading, Scissor, SpriteInstance, SpriteRun,
    Sprites, TargetPass, Triangles,
};
pub use emitter::{
    Emitter, EmitterError, EmitterSettings, EmitterShape, ParticleLook, ParticlePicture,
};
pub use environment::{Environment, Sky};
pub use font::{Font, GlyphKind, GlyphOutline, GlyphPicture, ShapedGlyph, TextRun, Typeface};
pub use glam;
pub use greenroom_base::Name;
pub use image::{Filter, Image, ImageError, TargetId};
pub use light::{Ambient, Fog, FogFalloff, Light, LightKind};
pub use material::{AlphaMode, Material, Sampler, Texture, Wrap};
pub use mesh::{Influences, Mesh, MeshError, MorphTarget, Topology, Vertex};
pub use model3d::{
    Animation, Channel, GlobalPose, Interpolation, Joint, JointPalette, Keyframes, LocalPose,
    LocalTransform, Model3d, Motion, Node, Placement, Primitive, SkeletonError, Skin,
    WeightKeyframes, portable_quat,
};
pub use resident::Resident;
pub use shader::{Shader, ShaderKind, ShaderParameter, ShaderTexture, ShaderValues, Shading};
pub use sound::{EncodedSound, Sound, SoundDecoder};
pub use tile_map::{
    Cell, Cells, Grid, Layer, LayerContent, LayerPart, MapEditor, MapObject, MapRevision,
    MapTextStyle, ObjectShape, Orientation, Properties, Property, Rect, Side, Stagger, Tile,
    TileBatch, TileData, TileEdits, TileError, TileImage, TileMap, TileRef, TileSheet, TileWorld,
    Tileset, WorldLevel,
};
pub use user_data::{AtlasUserData, UserData};
pub use world::{Deformation, MeshBatch, MeshInstance, ShadowMap, ToneMap, World};
