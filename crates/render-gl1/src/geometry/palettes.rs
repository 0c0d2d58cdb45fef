//! Sharing a skinned mesh's primitives out among palettes of joints, each of which fits a shader.

use greenroom_media::{Influences, Mesh};

/// The joints of one draw call. They take 96 of the 128 vectors that ES 2.0 promises, and hold any
/// triangle, which has 24 joints at most.
pub(super) const PALETTE: usize = 32;

/// Only the latest few groups take more primitives, which keeps the work linear.
const OPEN_GROUPS: usize = 16;

/// The finest weight that fits in an `f32` beside a place in the palette.
const WEIGHT_STEPS: f32 = (1 << 17) as f32;

/// Primitives, and all the joints that move them.
#[derive(Default)]
pub(super) struct Group {
    pub(super) palette: Vec<u16>,
    pub(super) indices: Vec<u32>,
}

/// Every primitive is in one group, where it keeps its order among the others.
pub(super) fn groups(mesh: &Mesh) -> Vec<Group> {
    if mesh.used_joints().len() <= PALETTE {
        return vec![Group { palette: mesh.used_joints().into(), indices: mesh.indices().into() }];
    }
    let (mut groups, mut joints) = (Vec::<Group>::new(), Vec::new());
    for primitive in mesh.indices().chunks(mesh.topology() as usize) {
        joints.clear();
        joints.extend(primitive.iter().flat_map(|&it| joints_of(&mesh.influences()[it as usize])));
        joints.sort_unstable();
        joints.dedup();

        let open = groups.iter().enumerate().rev().take(OPEN_GROUPS);
        let roomy = open.filter_map(|(index, Group { palette, .. })| {
            let missing = joints.iter().filter(|joint| !palette.contains(joint)).count();
            (palette.len() + missing <= PALETTE).then_some((missing, index))
        });
        let Group { palette, indices } = match roomy.min() {
            Some((_, index)) => &mut groups[index],
            None => groups.push_mut(Group::default()),
        };
        joints.retain(|joint| !palette.contains(joint));
        palette.extend(&joints);
        indices.extend(primitive);
    }
    groups
}

/// The shader's `influences` and `more_influences`. Sharing a number lets eight joints and weights
/// fit in the attributes that ES 2.0 has left.
pub(super) fn pack(Influences { joints, weights }: &Influences, palette: &[u16]) -> [f32; 8] {
    let mut steps = weights.map(|weight| (weight * WEIGHT_STEPS).round());
    // Weights that do not sum to one would scale the vertex.
    steps[0] += WEIGHT_STEPS - steps.iter().sum::<f32>();
    std::array::from_fn(|slot| {
        let place = palette.iter().position(|&joint| joint == joints[slot]).unwrap_or(0);
        place as f32 + steps[slot] / WEIGHT_STEPS / 2.0
    })
}

fn joints_of(Influences { joints, weights }: &Influences) -> impl Iterator<Item = u16> {
    joints.iter().zip(weights).filter(|&(_, &weight)| weight > 0.0).map(|(&joint, _)| joint)
}
