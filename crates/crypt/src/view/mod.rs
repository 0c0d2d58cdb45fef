//! A room on the screen. It follows a board, whatever changed that: a move, an undo or an edit.

mod cast;
mod effects;
mod ground;
mod puppet;

use cast::Cast;
use effects::Effects;
use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    level::{Level, TILE},
    look::{self, SCREEN},
    rules::{Board, Event, Fate},
};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct View {
    camera: Camera2d,
    cast: Cast,
    effects: Effects,
}

impl View {
    pub(crate) fn setup<S: Scene>(setup: &mut Setup<S>) {
        cast::setup(setup);
        ground::setup(setup);
    }

    pub(crate) fn new(ctx: &Context, level: &Level, board: &Board) -> Result<Self> {
        let (camera, cast) = (Camera2d::new(SCREEN), Cast::new(board.hero));
        let mut view = Self { camera, cast, effects: Effects::default() };
        view.camera.look_at(middle(board.hero.at));
        view.follow(ctx, level, board)?;
        Ok(view)
    }

    /// Runs one tick.
    pub(crate) fn follow(&mut self, ctx: &Context, level: &Level, board: &Board) -> Result {
        self.cast.follow(ctx, &level.room, board)?;
        self.effects.advance(ctx.dt());
        // A room that fits the screen stays in its middle, and a larger one scrolls.
        self.camera.set_bounds(Some(level.map.extent()));
        self.camera.follow(self.cast.hero_place());
        self.camera.advance(ctx.dt());
        Ok(())
    }

    pub(crate) fn react(&mut self, ctx: &mut Context, board: &Board, event: Event) -> Result {
        match event {
            Event::Bumped(_) | Event::Slew(_) => self.camera.shake(1.5, 0.2),
            Event::Ended(Fate::Impaled | Fate::StruckFrom(_)) => self.camera.shake(3.0, 0.35),
            _ => {}
        }
        self.effects.react(ctx.random(), board.hero, event);
        self.cast.react(ctx, board.hero, event)
    }

    pub(crate) fn draw(
        &self,
        ctx: &Context,
        canvas: &mut Canvas,
        level: &Level,
        board: &Board,
    ) -> Result {
        look::clear(canvas);
        canvas.set_camera(&self.camera, ctx.between());
        ground::draw(ctx, canvas, level, board)?;
        self.cast.draw(ctx, canvas)?;
        ground::draw_counts(canvas, &level.room, board);
        self.effects.draw(canvas, ctx.between());
        ground::draw_light(ctx, canvas, level, board);
        canvas.set_screen(SCREEN);
        Ok(())
    }
}

/// The top left corner of a tile, in pixels.
fn corner(at: IVec2) -> Vec2 {
    at.as_vec2() * TILE
}

fn middle(at: IVec2) -> Vec2 {
    corner(at) + TILE / 2.0
}
