//! Skins: the joints that a mesh follows.

use glam::{Affine3A, Mat4};
use gltf::json::{self, Index};
use greenroom_media::{Joint, Skin};

use super::{
    error::{Result, Within, damaged, item},
    resources::Resources,
    tree::Tree,
};

pub(super) fn read(resources: &Resources, tree: &Tree, index: Index<json::Skin>) -> Result<Skin> {
    let source = item(&resources.document.skins, "skins", index)?;
    let joints = joints(resources, tree, source).within(format_args!("skins[{index}]"))?;
    Ok(Skin { joints })
}

fn joints(resources: &Resources, tree: &Tree, source: &json::Skin) -> Result<Vec<Joint>> {
    let binds = source.inverse_bind_matrices.map(|it| resources.read_all::<16>(it)).transpose()?;
    if source.joints.is_empty() {
        return damaged("it has no joints");
    }
    if binds.as_ref().is_some_and(|binds| binds.len() < source.joints.len()) {
        return damaged("it has more joints than inverse bind matrices");
    }
    let joint = |(nth, &joint): (usize, &Index<json::Node>)| {
        let Some(node) = tree.place(joint)? else {
            return damaged(format!("its joint nodes[{joint}] is not in the model"));
        };
        let bind = binds.as_ref().map_or(Mat4::IDENTITY, |it| Mat4::from_cols_array(&it[nth]));
        Ok(Joint { node, inverse_bind: Affine3A::from_mat4(bind) })
    };
    source.joints.iter().enumerate().map(joint).collect()
}
