use greenroom::{
    Cursor, Input,
    entities::Entities,
    media::Projection,
    physics3d::{Collider, FollowCamera, Physics, Targets, Transform3d},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    hero::{self, Hero},
    overlay, scenery,
    things::{self, Score},
};

/// Plain boxes that stand for the buildings.
const SOLID: Handle<Model3d> = Handle::new("courtyard_solid.glb");
/// The layer of collision that the camera keeps out of. Posts and crates would only jolt it.
const WALLS: u32 = 2;

/// In radians for each unit that the mouse moves, and for each second of a full stick.
const MOUSE_TURN: f32 = 0.003;
const STICK_TURN: f32 = 2.6;

/// The only scene. All of it is plain state.
#[derive(Serialize, Deserialize)]
pub(crate) struct Courtyard {
    world: Entities,
    physics: Physics,
    camera: FollowCamera,
    hero: Hero,
    score: Score,
}

impl Courtyard {
    pub(crate) fn new() -> Self {
        let mut world = Entities::new();
        let hero = Hero::spawn(&mut world);
        let mut camera = FollowCamera::new(4.2).pitch(-0.1).lag(0.08);
        camera.projection = Projection::Perspective { fov_y: 1.1, near: 0.1, far: 250.0 };
        // Twice the Earth's gravity makes a jump feel brisk.
        let physics = Physics::new([0.0, -20.0, 0.0]);
        Self { world, physics, camera, hero, score: Score::default() }
    }

    /// Lets everything move, and the camera and the ears follow.
    fn step(&mut self, ctx: &mut Context) -> Result {
        self.physics.step(&mut self.world, ctx.dt())?;
        self.hero.animate(ctx, &self.world)?;

        let head = self.world.get::<Transform3d>(self.hero.entity)?.position + Vec3::Y * 1.4;
        self.camera.follow(&self.physics, head, Targets::SOLID.mask(WALLS), ctx.dt())?;
        ctx.set_listener(AudioListener::at_3d(self.camera.camera(1.0).transform));
        Ok(())
    }
}

/// How far the player turns the camera in a tick: to the right, and down.
fn look(input: &Input, dt: f32) -> Vec2 {
    let stick = vec2(input.axis("look_left", "look_right"), input.axis("look_up", "look_down"));
    stick * STICK_TURN * dt + input.raw_motion() * MOUSE_TURN
}

impl Scene for Courtyard {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SOLID);
        hero::load(setup);
        things::load(setup);
        scenery::load(setup);
        overlay::load(setup);
        Ok(())
    }

    /// The walls' triangles are not saved. They follow the file.
    fn rebuild(&mut self, ctx: &Context) -> Result {
        Ok(self.physics.set_model(SOLID, ctx.asset(SOLID)?)?)
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        self.world.spawn((Transform3d::IDENTITY, Collider::mesh(SOLID, "walls").layers(WALLS)));
        self.world.spawn((Transform3d::IDENTITY, Collider::mesh(SOLID, "posts")));
        self.score.gems = things::spawn(&mut self.world, ctx.asset(scenery::COURTYARD)?);
        scenery::start_sounds(ctx)?;
        ctx.set_cursor(Cursor::Captured)?;
        self.step(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.camera.turn(look(ctx.input(), ctx.dt()));
        let way = self.camera.heading(ctx.input().direction());
        self.hero.steer(ctx, &mut self.world, way)?;
        self.step(ctx)?;
        self.score.collect(ctx, &mut self.world, self.physics.contacts_of(self.hero.entity))?;

        if ctx.input().pressed("restart") {
            ctx.switch(Switch::goto(Self::new()).fade(0.5))?;
        }
        if ctx.input().pressed("switch_renderer") {
            ctx.switch_renderer();
        }
        if ctx.input().pressed("quit") {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        // Frames fall between ticks, and show a blend of the last two.
        let camera = self.camera.camera(ctx.between());
        let seconds = ctx.clock().seconds() as f32 + ctx.between() * ctx.dt();
        let place = |entity| Ok(self.physics.drawn(&self.world, entity, ctx.between())?);

        canvas.camera(camera);
        scenery::draw(ctx, canvas, seconds)?;
        things::draw(canvas, &self.world, place, seconds)?;
        self.hero.draw(canvas, place(self.hero.entity)?, &camera)?;
        if ctx.shows_physics() {
            self.physics.draw(canvas, &camera);
        }
        overlay::draw(ctx, canvas, &self.score);
        Ok(())
    }
}
