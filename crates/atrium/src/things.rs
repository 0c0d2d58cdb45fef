use greenroom::{
    canvas::Pose,
    entities::{Component, Entities, Entity},
    physics3d::{Body, Collider, Contact, Transform3d},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::courtyard::Courtyard;

const CRATE: Handle<Model3d> = Handle::new("crate.glb");
const GEM: Handle<Model3d> = Handle::new("gem.glb");
const CHIME: Handle<Sound> = Handle::new("sounds/gem.wav");
const FANFARE: Handle<Sound> = Handle::new("sounds/fanfare.wav");

#[derive(Serialize, Deserialize)]
pub(crate) struct Crate;
impl Component for Crate {}

#[derive(Serialize, Deserialize)]
pub(crate) struct Gem;
impl Component for Gem {}

pub(crate) fn load(setup: &mut Setup<Courtyard>) {
    setup.load(CRATE);
    setup.load(GEM);
    setup.load(CHIME);
    setup.load(FANFARE);
}

/// Makes an entity for each of the level's markers, which are empty nodes. Gives the number of gems.
pub(crate) fn spawn(world: &mut Entities, level: &Model3d) -> usize {
    level.visit(Affine3A::IDENTITY, None, |node, at| {
        let place = Transform3d::at(at.translation);
        if node.name == "crate" {
            world.spawn((Crate, place, Body::dynamic().upright(), Collider::cuboid([0.9; 3])));
        } else if node.name == "gem" {
            world.spawn((Gem, place, Collider::ball(0.35).sensor()));
        }
    });
    world.query::<&Gem>().count()
}

pub(crate) fn draw(
    canvas: &mut Canvas,
    world: &Entities,
    place: impl Fn(Entity) -> Result<Affine3A>,
    seconds: f32,
) -> Result {
    for entity in world.query::<Entity>().with::<Crate>() {
        canvas.model(CRATE, place(entity)?);
    }
    for entity in world.query::<Entity>().with::<Gem>() {
        canvas.posed_model(GEM, place(entity)?, Pose::looping("hover", seconds));
    }
    Ok(())
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) gems: usize,
    pub(crate) found: usize,
    /// It stops with the last gem.
    pub(crate) seconds: f32,
}

impl Score {
    pub(crate) fn is_complete(&self) -> bool {
        self.found == self.gems
    }

    /// Takes the gems among what the hero touches.
    pub(crate) fn collect(
        &mut self,
        ctx: &mut Context,
        world: &mut Entities,
        contacts: &[Contact],
    ) -> Result {
        if !self.is_complete() {
            self.seconds += ctx.dt();
        }
        for contact in contacts {
            if world.has::<Gem>(contact.other) {
                world.despawn(contact.other);
                self.found += 1;
                ctx.play(if self.is_complete() { FANFARE } else { CHIME })?;
            }
        }
        Ok(())
    }
}
