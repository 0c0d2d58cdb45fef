use std::f32::consts::TAU;

use greenroom_entities::{Entities, Entity};
use rapier3d::math::{Pose, Rotation, Vector};
use rapier3d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RopeJoint, SpringJoint,
};
use serde::{Deserialize, Serialize};

use super::{Solver, changes::is_movable};
use crate::{
    physics3d::{Joint, JointKind, Motor, PhysicsError, geometry::Convert},
    shared::check::Flaw,
};

#[derive(Serialize, Deserialize)]
pub(super) struct TrackedJoint {
    handle: ImpulseJointHandle,
    joint: Joint,
}

impl TrackedJoint {
    /// Its bodies, if its motor runs.
    pub(super) fn driven(&self) -> impl Iterator<Item = Entity> {
        self.joint.bodies.into_iter().filter(|_| self.joint.motor.is_some_and(|it| it.speed != 0.0))
    }
}

/// The joints that have ended, and those that the game has added or altered.
pub(super) struct JointChanges {
    gone: Vec<Entity>,
    made: Vec<(Entity, Joint)>,
}

impl JointChanges {
    pub(super) fn is_empty(&self) -> bool {
        self.gone.is_empty() && self.made.is_empty()
    }
}

impl Solver {
    pub(super) fn changed_joints(&self, entities: &Entities) -> Result<JointChanges, PhysicsError> {
        let holds = |joint: &Joint| joint.bodies.iter().all(|&end| entities.contains(end));
        let (mut made, mut seen) = (Vec::new(), 0);
        for (entity, joint) in entities.query::<(Entity, &Joint)>().filter(|it| holds(it.1)) {
            if let Some(end) = joint.bodies.into_iter().find(|&end| !is_movable(entities, end)) {
                let problem = format!("its joint holds the entity {end}, which has no `Body`");
                return Err(Flaw::new(problem, "give that one `Body::fixed()`").of(entity));
            }
            let known = self.joints.get(entity);
            seen += usize::from(known.is_some());
            if known.is_none_or(|known| known.joint != *joint) {
                joint.check().map_err(|flaw| flaw.of(entity))?;
                made.push((entity, *joint));
            }
        }
        let gone = self.joints.gone(seen, |entity| entities.get(entity).is_ok_and(holds));
        Ok(JointChanges { gone, made })
    }

    pub(super) fn update_joints(&mut self, JointChanges { gone, made }: JointChanges) {
        let replaced = gone.into_iter().chain(made.iter().map(|made| made.0));
        for old in replaced.filter_map(|entity| self.joints.remove(entity)) {
            self.world.remove_impulse_joint(old.handle);
        }
        for (entity, joint) in made {
            if let [Some(first), Some(second)] = joint.bodies.map(|end| self.bodies.get(end)) {
                let handle =
                    self.world.insert_impulse_joint(first.handle, second.handle, build(&joint));
                self.joints.insert(entity, TrackedJoint { handle, joint });
            }
        }
    }

    /// Where each joint holds its two bodies.
    pub(crate) fn anchors(&self) -> impl Iterator<Item = [Vector; 2]> {
        self.joints.iter().filter_map(|(_, TrackedJoint { joint, .. })| {
            let anchor = |end: usize| {
                Some(
                    self.body(joint.bodies[end])?
                        .pose
                        .transform_point(joint.anchors[end].convert()),
                )
            };
            Some([anchor(0)?, anchor(1)?])
        })
    }
}

fn build(joint: &Joint) -> GenericJoint {
    let (mut built, free) = match joint.kind {
        JointKind::Ball => {
            (GenericJoint::new(JointAxesMask::LOCKED_SPHERICAL_AXES), JointAxis::AngX)
        }
        JointKind::Hinge { .. } => {
            (GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES), JointAxis::AngX)
        }
        JointKind::Slider { .. } => {
            (GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES), JointAxis::LinX)
        }
        JointKind::Weld => (GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES), JointAxis::LinX),
        JointKind::Rope { length } => (RopeJoint::new(length).data, JointAxis::LinX),
        JointKind::Spring { length, frequency, damping } => {
            let rate = frequency * TAU;
            let mut spring = SpringJoint::new(length, rate * rate, 2.0 * damping * rate).data;
            spring.set_motor_model(JointAxis::LinX, MotorModel::AccelerationBased);
            (spring, JointAxis::LinX)
        }
    };
    // rapier's joints turn about, or slide along, the X of their frames.
    let frame = match joint.kind {
        JointKind::Hinge { axis } | JointKind::Slider { axis } => {
            Rotation::from_rotation_arc(Vector::X, axis.convert().normalize())
        }
        _ => Rotation::IDENTITY,
    };
    let [first, second] = joint.anchors.map(Convert::convert);
    let turned_back = joint.rotation.convert().normalize().inverse();
    built
        .set_local_frame1(Pose::from_parts(first, frame))
        .set_local_frame2(Pose::from_parts(second, turned_back * frame))
        .set_contacts_enabled(joint.bodies_collide);
    if let Some(limits) = joint.limits {
        built.set_limits(free, limits);
    }
    if let Some(Motor { speed, max_force }) = joint.motor {
        built.set_motor_velocity(free, speed, Motor::GAIN).set_motor_max_force(free, max_force);
    }
    built
}
