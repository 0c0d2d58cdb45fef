use glam::{Quat, Vec3};
use gltf::json::{self, animation::Property};
use greenroom_media::{Animation, Channel, Interpolation, Keyframes, Motion, WeightKeyframes};

use super::{
    document,
    error::{Result, Within, damaged, item, known},
    resources::Resources,
    scene::target_count,
    tree::Tree,
};

/// The animations. One with no name is called by its number in the file.
pub(super) fn read_all(resources: &Resources, tree: &Tree) -> Result<Vec<Animation>> {
    let read = |(index, source): (usize, &document::Animation)| {
        let channels = source.channels.iter().enumerate().filter_map(|(nth, it)| {
            let channel = channel(resources, tree, source, it);
            channel.within(format_args!("animations[{index}].channels[{nth}]")).transpose()
        });
        let name = source.name.clone().filter(|name| !name.is_empty());
        Ok(Animation::new(
            name.unwrap_or_else(|| index.to_string()),
            channels.collect::<Result<_>>()?,
        ))
    };
    resources.document.animations.iter().enumerate().map(read).collect()
}

/// The channel, unless its node is not in the model, or it drives an extension that is not read.
fn channel(
    resources: &Resources,
    tree: &Tree,
    animation: &document::Animation,
    source: &document::Channel,
) -> Result<Option<Channel>> {
    let Some(target) = source.target.node.or(source.target.shows()) else { return Ok(None) };
    let Some(node) = tree.place(target)? else { return Ok(None) };
    let sampler = item(&animation.samplers, "samplers", source.sampler)?;
    let interpolation = match known(&sampler.interpolation, "interpolation")? {
        json::animation::Interpolation::Step => Interpolation::Step,
        json::animation::Interpolation::Linear => Interpolation::Linear,
        json::animation::Interpolation::CubicSpline => Interpolation::Cubic,
    };
    let times = resources.read_all::<1>(sampler.input)?.into_flattened();
    let vectors = || Ok(resources.read_all(sampler.output)?.into_iter().map(Vec3::from).collect());
    let property = source.target.node.map(|_| known(&source.target.path, "path")).transpose()?;
    let motion = match property {
        None => {
            let values = resources.read_all::<1>(sampler.output)?.into_flattened();
            Keyframes::new(interpolation, times, values).map(Motion::Visibility)
        }
        Some(Property::Scale) => {
            Keyframes::new(interpolation, times, vectors()?).map(Motion::Scale)
        }
        Some(Property::Translation) => {
            Keyframes::new(interpolation, times, vectors()?).map(Motion::Translation)
        }
        Some(Property::Rotation) => {
            let turns = resources.read_all(sampler.output)?.into_iter().map(Quat::from_array);
            Keyframes::new(interpolation, times, turns.collect()).map(Motion::Rotation)
        }
        Some(Property::MorphTargetWeights) => {
            let values = resources.read_all::<1>(sampler.output)?.into_flattened();
            let document = resources.document;
            let targets = match document.nodes[target.value()].mesh {
                Some(mesh) => target_count(item(&document.meshes, "meshes", mesh)?),
                // A file of clips has no meshes, so only the keyframes tell.
                None => {
                    let sets = if interpolation == Interpolation::Cubic { 3 } else { 1 };
                    values.len() / (sets * times.len()).max(1)
                }
            };
            // Exporters keep the channel when they leave the targets out.
            if targets == 0 {
                return Ok(None);
            }
            WeightKeyframes::new(interpolation, times, values, targets).map(Motion::Weights)
        }
    };
    match motion {
        Some(motion) => Ok(Some(Channel { node, motion })),
        None => {
            damaged("its times are missing or out of order, or do not match its values in number")
        }
    }
}
