//! Walks from room to room of an LDtk project with the arrow keys. Its neighbours are drawn dimly.

use greenroom::{
    canvas::MapStyle,
    media::{TileWorld, WorldLevel},
    miette,
    prelude::*,
};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const KEEP: Handle<TileWorld> = Handle::new("keep.ldtk");
const HERO: Handle<Atlas> = Handle::new("hero.json");

pub(crate) fn host() -> Host {
    Host::new(|| {
        let camera = Camera2d::new(Screen::pixel_art(320, 180)).lag(0.15);
        Game::new("LDtk world").start(Keep { room: "Hall".into(), hero: Vec2::ZERO, camera })
    })
}

#[derive(Serialize, Deserialize)]
struct Keep {
    /// The name of the level that the hero is in.
    room: String,
    /// In the world's pixels. Each level's map has its own, from the corner of its `area`.
    hero: Vec2,
    camera: Camera2d,
}

impl Keep {
    fn room<'a>(&self, world: &'a TileWorld) -> Result<&'a WorldLevel> {
        world.level(&self.room).ok_or_else(|| miette!("the world has no level `{}`", self.room))
    }
}

/// `Collisions` is an IntGrid layer, so its tiles are its values, and their classes its names for them.
fn is_open(room: &WorldLevel, point: Vec2) -> bool {
    let cell = room.map.grid().cell_at(point - room.area.min);
    room.map.tile_at("Collisions", cell).is_none_or(|value| value.class() != "wall")
}

impl Scene for Keep {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(KEEP);
        setup.load(HERO);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        let room = self.room(ctx.asset(KEEP)?)?;
        let start = room.map.object("Start").ok_or_else(|| miette!("the hall has no `Start`"))?;
        self.hero = room.area.min + start.center();
        self.camera.look_at(room.area.center());
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let world = ctx.asset(KEEP)?;
        let steps = [("left", -Vec2::X), ("right", Vec2::X), ("up", -Vec2::Y), ("down", Vec2::Y)];
        for (action, step) in steps {
            let goal = self.hero + step * 16.0;
            if ctx.input().repeated(action)
                && let Some(room) = world.level_at(self.room(world)?, goal)
                && is_open(room, goal)
            {
                self.hero = goal;
                self.room.clone_from(&room.name);
            }
        }
        let middle = self.room(world)?.area.center();
        self.camera.follow(middle);
        self.camera.advance(ctx.dt());
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let world = ctx.asset(KEEP)?;
        let room = self.room(world)?;
        canvas.background(Color::hex(0x14121C));
        canvas.set_camera(&self.camera, ctx.between());
        for (_side, near) in world.neighbours(room) {
            canvas.tile_map(&near.map, MapStyle::at(near.area.min).tint(Color::hex(0x707088)));
        }
        canvas.tile_map(&room.map, room.area.min);
        canvas.frame(HERO, 0, Sprite::at(self.hero).centered());
        Ok(())
    }
}
