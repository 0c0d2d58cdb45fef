//! What moves a primitive's vertices: the joints that they follow, and its morph targets.

use glam::Vec3;
use gltf::json::mesh::Semantic;
use greenroom_media::{Influences, Mesh, MorphTarget};

use super::{
    attributes::Attributes,
    error::{Result, Within, damaged},
    shading,
};

/// The directions that the file gives. The others were made here, so no morph target has them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Directions {
    None,
    Normals,
    NormalsAndTangents,
}

/// The influences of each of `origins`, which are vertices of the file, for a skin of `joints`.
/// Also the first vertex that has no weight, if there is one.
pub(super) fn influences(
    attributes: &Attributes,
    origins: &[u32],
    joints: usize,
) -> Result<(Vec<Influences>, Option<usize>)> {
    let (budget, mut sets) = (&attributes.resources.budget, Vec::new());
    while let Some(indices) = attributes.get(Semantic::Joints(sets.len() as u32), &[4])?
        && let Some(weights) = attributes.get(Semantic::Weights(sets.len() as u32), &[4])?
    {
        // Sets may share their accessors, so this bounds the time that they take.
        budget.spend::<u32>(origins.len())?;
        sets.push((indices, weights));
    }
    budget.spend::<Influences>(origins.len())?;
    let in_skin = |joint: f32| u16::try_from(joint as i64).ok().filter(|&it| joints > it.into());

    let (mut all, mut pairs) = (Vec::with_capacity(origins.len()), Vec::new());
    let mut unweighted = None;
    for at in origins.iter().map(|&at| at as usize) {
        pairs.clear();
        for (indices, weights) in &sets {
            let set = indices.floats(at, [0.0; 4]).into_iter().zip(weights.floats(at, [0.0; 4]));
            // Exporters pad with any joint at all, and rounding leaves weights just below zero.
            for (joint, weight) in set.filter(|&(_, weight)| weight > 0.0 || !weight.is_finite()) {
                if !weight.is_finite() {
                    return damaged(format!("vertex {at} has a weight that is not finite"));
                }
                let Some(joint) = in_skin(joint) else {
                    return damaged(format!(
                        "vertex {at} follows joint {joint}, but its skin has only {joints}"
                    ));
                };
                pairs.push((joint, weight));
            }
        }
        if pairs.is_empty() {
            // As in three.js, a vertex that was never painted follows the first joint it names.
            let first = sets.first().and_then(|set| in_skin(set.0.floats(at, [0.0])[0]));
            pairs.push((first.unwrap_or(0), 1.0));
            unweighted.get_or_insert(at);
        }
        all.push(Influences::new(pairs.iter().copied()));
    }
    Ok((all, unweighted))
}

/// The morph targets of `mesh`, whose vertices came from `origins` in the file.
pub(super) fn morph_targets(
    attributes: &Attributes,
    origins: &[u32],
    mesh: &Mesh,
    given: Directions,
) -> Result<Vec<MorphTarget>> {
    let budget = &attributes.resources.budget;
    let deltas = |index| {
        let Some(accessor) = attributes.open(index, &[3])? else { return Ok(Vec::new()) };
        budget.spend::<Vec3>(origins.len())?;
        let delta = |&at: &u32| Vec3::from(accessor.floats(at as usize, [0.0; 3]));
        let deltas: Vec<_> = origins.iter().map(delta).collect();
        match deltas.iter().position(|delta| !delta.is_finite()) {
            Some(bad) => {
                damaged(format!("vertex {} has a number that is not finite", origins[bad]))
            }
            None => Ok(unless_zero(deltas)),
        }
    };
    let read = |source: &gltf::json::mesh::MorphTarget| {
        let positions = deltas(source.positions)?;
        let normals = if given == Directions::None {
            budget.spend::<Vec3>(positions.len())?;
            unless_zero(shading::flat_normal_deltas(mesh, &positions))
        } else {
            deltas(source.normals)?
        };
        let tangents = source.tangents.filter(|_| given == Directions::NormalsAndTangents);
        Ok(MorphTarget { positions, normals, tangents: deltas(tangents)? })
    };
    let sources = attributes.primitive.targets.iter().flatten().enumerate();
    sources.map(|(nth, it)| read(it).within(format_args!("targets[{nth}]"))).collect()
}

/// An empty list stands for zeros, and costs nothing to draw.
fn unless_zero(deltas: Vec<Vec3>) -> Vec<Vec3> {
    if deltas.iter().all(|&delta| delta == Vec3::ZERO) { Vec::new() } else { deltas }
}
