//! Reporting what the graphics device would not do, while the game plays on without it.

use std::sync::Arc;

use greenroom_abstractions::{AssetData, Refusal, Refused, RenderError, describe};
use greenroom_assets::AssetCache;
use greenroom_media::{LayerContent, Model3d, TileMap};
use indexmap::IndexSet;
use miette::Diagnostic;
use thiserror::Error;

use crate::{
    assets::sheets,
    report,
    troubles::{Subject, Troubles},
};

/// The log takes no more reports than this, as a game could make a new image in every frame.
const MAX_LOGGED: usize = 64;

/// What the device has refused.
#[derive(Default)]
pub(crate) struct DeviceTroubles {
    /// The reports of the frame that is being drawn.
    current: IndexSet<String>,
    /// The first of them, on one line.
    summary: Option<String>,
    /// Each is logged once, however often it comes into view.
    logged: IndexSet<String>,
}

#[derive(Debug, Error, Diagnostic)]
#[error("{what} is left out of the picture")]
#[diagnostic(code(greenroom::host::left_out))]
struct LeftOut {
    what: String,
    #[source]
    #[diagnostic_source]
    cause: RenderError,
}

impl DeviceTroubles {
    /// Reports what a frame was drawn without, by the name of its asset if it has one.
    pub(crate) fn report_refusals(&mut self, refusals: Vec<Refusal>, assets: &AssetCache) {
        for Refusal { part, error, .. } in refusals {
            // A sheet belongs to its own file first, and then to the maps that use it.
            let owners = assets.loaded().filter(|(_, data)| contains(data, &part));
            let owner = owners.min_by_key(|(_, data)| !is_whole(data, &part));
            let kind = match &part {
                Refused::Image(image) if let Some(target) = image.target_id() => match target.index
                {
                    0 => format!("the render target `{}`", target.name),
                    _ => target.name.to_string(),
                },
                Refused::Shader(path) => format!("this version of `{path}`"),
                Refused::Image(image) => format!("a {}x{} image", image.size().x, image.size().y),
                Refused::Mesh(mesh) => format!("a mesh of {} vertices", mesh.vertices().len()),
                _ => "a part of the frame".into(),
            };
            let what = match owner {
                Some((name, data)) if is_whole(&data, &part) => format!("`{name}`"),
                Some((name, _)) => format!("{kind} in `{name}`"),
                None => kind,
            };
            self.report(&LeftOut { what, cause: error });
        }
    }

    /// Notes something that keeps this frame from being whole.
    pub(crate) fn report(&mut self, problem: &(impl Diagnostic + 'static)) {
        let Self { current, summary, logged } = self;
        let text = report::plain(problem);
        if logged.len() < MAX_LOGGED && logged.insert(text.clone()) {
            report::show_trouble(problem);
        }
        summary.get_or_insert_with(|| describe(problem));
        current.insert(text);
    }

    /// Ends a frame: its troubles take the place of the last one's. Gives the first, on one line.
    pub(crate) fn end_frame(&mut self, troubles: &mut Troubles) -> Option<String> {
        match self.summary {
            Some(_) => {
                _ = troubles
                    .note(Subject::Device, Vec::from_iter(self.current.drain(..)).join("\n"))
            }
            None => troubles.clear(&Subject::Device),
        }
        self.summary.take()
    }
}

fn is_whole(asset: &AssetData, part: &Refused) -> bool {
    matches!((asset.get(), part), (Some(own), Refused::Image(image)) if Arc::ptr_eq(own, image))
}

fn contains(asset: &AssetData, part: &Refused) -> bool {
    let mut images = Vec::from_iter(sheets(asset));
    let mut meshes = Vec::new();
    if let Some(map) = asset.get::<TileMap>() {
        let tiles = map.tilesets().iter().flat_map(|tileset| tileset.tiles.values());
        images.extend(tiles.filter_map(|tile| Some(&tile.image.as_ref()?.0)));
        images.extend(map.layers().iter().filter_map(|layer| match &layer.content {
            LayerContent::Image { image, .. } => image.as_ref(),
            _ => None,
        }));
    }
    let mut nodes = Vec::from_iter(asset.get::<Model3d>().into_iter().flat_map(|it| it.roots()));
    while let Some(node) = nodes.pop() {
        nodes.extend(&node.children);
        for primitive in node.primitives.iter() {
            meshes.push(&primitive.mesh);
            let maps = primitive.material.all_textures();
            images.extend(maps.map(|(texture, _)| &texture.image));
        }
    }
    match part {
        Refused::Image(image) => images.into_iter().any(|own| Arc::ptr_eq(own, image)),
        Refused::Mesh(mesh) => meshes.into_iter().any(|own| Arc::ptr_eq(own, mesh)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use greenroom_media::{Color, Image, Material, Mesh, Node, Primitive, Texture, Topology};

    use super::*;

    #[test]
    fn a_model_is_known_by_the_meshes_and_textures_deep_in_it() {
        let [skin, twin] = [(); 2].map(|()| Arc::new(Image::solid(Color::WHITE)));
        let mesh = Arc::new(Mesh::new(Topology::Points, Vec::new(), Vec::new()).unwrap());
        let material = Material::default().with_texture(Texture::new(skin.clone())).into();
        let (mut root, mut child) = (Node::default(), Node::default());
        child.primitives = [Primitive { mesh: mesh.clone(), material }].into();
        root.children.push(child);
        let model = AssetData::new(Model3d::new(vec![root], Vec::new()));

        let parts = [Refused::Mesh(mesh), Refused::Image(skin), Refused::Image(twin)];
        assert_eq!(parts.map(|part| contains(&model, &part)), [true, true, false]);
    }
}
