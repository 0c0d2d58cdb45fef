use greenroom_abstractions::{RenderError, Result, RuntimeEvent, describe};
use greenroom_media::World;
use miette::Diagnostic;

use super::Frame;
use crate::troubles::Subject;

impl Frame {
    /// Fills the list with the game, and then the overlay.
    pub(crate) fn draw(&mut self) -> Result {
        // After a panic the list is kept, with the overlay that it had then.
        let triangles = &mut self.draw_list.triangles;
        triangles.truncate(triangles.len().saturating_sub(self.overlaid));
        let drawn = self.draw_game();
        self.draw_list.triangles.extend_from_slice(&self.overlay);
        self.overlaid = self.overlay.len();
        drawn
    }

    /// The draw calls of the last frame, without the overlay's.
    pub(crate) fn draw_calls(&self) -> u32 {
        let all = self.renderer.as_ref().map_or(0, |renderer| renderer.stats().draw_calls);
        let overlay = self.overlay.iter().filter_map(|mesh| mesh.scissor(self.view.pixels));
        all.saturating_sub(overlay.count() as u32)
    }

    /// Drawing changes no state, so the game plays on past an error, which an edited file may fix.
    fn draw_game(&mut self) -> Result {
        if self.is_drawing_off {
            return Ok(());
        }
        if !self.pauses_on_error {
            // Nothing will need the last frame, so this one takes its memory.
            std::mem::swap(&mut self.draw_list, &mut self.spare_list);
        }
        let drawn = self.game.draw(self.view, &mut self.spare_list);
        let Err(error) = drawn.and(self.keep_to_this_build()) else {
            self.troubles.clear(&Subject::Draw);
            self.show_spare_list(None);
            return Ok(());
        };
        let cause = describe(error.as_ref());
        if !is_panic(error.as_ref()) {
            self.show_spare_list(Some(cause));
        } else if self.pauses_on_error {
            (self.is_drawing_off, self.pause) = (true, Some(0));
            self.publish(RuntimeEvent::ModulePanicked { cause });
        } else {
            return Err(error);
        }
        self.troubles.raise(Subject::Draw, error.as_ref());
        Ok(())
    }

    /// Both renderers refuse alike, so that no player is the first to find out.
    fn keep_to_this_build(&mut self) -> Result {
        if cfg!(feature = "3d") || self.spare_list.world.batches.is_empty() {
            return Ok(());
        }
        self.spare_list.world = World::default();
        Err(RenderError::No3d.into())
    }

    fn show_spare_list(&mut self, error: Option<String>) {
        std::mem::swap(&mut self.draw_list, &mut self.spare_list);
        // Or it would keep the last frame's images alive.
        self.spare_list.clear();
        self.draw_error = error;
    }
}

fn is_panic(error: &dyn Diagnostic) -> bool {
    let mut chain = std::iter::successors(Some(error), |&error| error.diagnostic_source());
    chain.any(|error| error.code().is_some_and(|code| code.to_string() == "greenroom::panic"))
}
