use std::{ops::Range, sync::Arc};

use glam::Vec4;
use greenroom_media::{Color, Material, Model3d, Node};

use super::{ModelInstance, buffers::Buffers};
use crate::DrawError;

/// How one instance draws some nodes otherwise than its model does.
pub(super) struct Override {
    pub(super) nodes: Range<usize>,
    pub(super) look: Look,
}

pub(super) enum Look {
    Tint(Vec4),
    Material(Arc<Material>),
}

/// A part is each node of its name, with all that is within it.
impl ModelInstance<'_> {
    /// Leaves a part out, with its lights and its shadow.
    pub fn hide(&mut self, part: &str) -> &mut Self {
        self.set_shown(part, false)
    }

    /// Draws a part that the file or the animation hides, unless it is within one that is hidden.
    pub fn show(&mut self, part: &str) -> &mut Self {
        self.set_shown(part, true)
    }

    /// Shows or hides a part.
    pub fn set_shown(&mut self, part: &str, is_shown: bool) -> &mut Self {
        self.change(part, |_, node, buffers| buffers.pose.set_hidden(node, !is_shown))
    }

    /// Multiplies the colours of the whole model.
    pub fn tint(&mut self, tint: Color) -> &mut Self {
        let look = Look::Tint(tint.to_linear());
        self.buffers.overrides.push(Override { nodes: 0..usize::MAX, look });
        self
    }

    /// Multiplies the colours of a part, as well as any other tint does.
    pub fn tint_part(&mut self, part: &str, tint: Color) -> &mut Self {
        self.restyle(part, || Look::Tint(tint.to_linear()))
    }

    /// Draws all of a part in another material. The last one that is given counts.
    pub fn material(&mut self, part: &str, material: &Arc<Material>) -> &mut Self {
        self.restyle(part, || Look::Material(material.clone()))
    }

    /// Sets the weight of a morph target, in each mesh that has it. A target with no name is called
    /// by its number, from `"0"`.
    pub fn morph(&mut self, target: &str, weight: f32) -> &mut Self {
        let Ok(model) = self.model else { return self };
        if !weight.is_finite() {
            return self.fail(|| DrawError::not_finite(format_args!("the weight of `{target}`")));
        }
        let mut is_found = false;
        for (index, node) in model.drawn_nodes() {
            let weights = self.buffers.pose.weights_mut(index);
            if let Some(found) = morph_target(node, target).and_then(|it| weights.get_mut(it)) {
                (*found, is_found) = (weight, true);
            }
        }
        let label = self.label;
        if is_found { self } else { self.fail(|| DrawError::no_morph_target(label, model, target)) }
    }

    fn restyle(&mut self, part: &str, look: impl Fn() -> Look) -> &mut Self {
        // A mesh often has the name of the node that it is in, and must not be tinted twice.
        let mut last = 0..0;
        self.change(part, |model, node, buffers| {
            if !last.contains(&node) {
                last = model.subtree(node);
                buffers.overrides.push(Override { nodes: last.clone(), look: look() });
            }
        })
    }

    fn change(
        &mut self,
        part: &str,
        mut change: impl FnMut(&Model3d, usize, &mut Buffers),
    ) -> &mut Self {
        let Ok(model) = self.model else { return self };
        let mut is_found = false;
        for node in model.nodes_named(part) {
            change(model, node, &mut self.buffers);
            is_found = true;
        }
        let label = self.label;
        if is_found { self } else { self.fail(|| DrawError::no_node(label, model, part)) }
    }
}

fn morph_target(node: &Node, name: &str) -> Option<usize> {
    let is_unnamed = |&index: &usize| node.morph_names.get(index).is_none_or(String::is_empty);
    let named = node.morph_names.iter().position(|it| it == name);
    named.or_else(|| name.parse().ok().filter(is_unnamed))
}
