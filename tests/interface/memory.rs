//! What a process takes for text that is never the same twice.

use greenroom::prelude::*;
use greenroom_abstractions::RenderError;
use greenroom_host::{Flags, Host, RendererChoice};
use greenroom_tests::{in_own_process, process_memory, skip};
use serde::{Deserialize, Serialize};

/// The glyph cache's limit.
const LIMIT: u64 = 32 << 20;

#[derive(Serialize, Deserialize)]
struct Score(u32);

impl Scene for Score {
    fn update(&mut self, _: &mut Context) -> Result {
        self.0 += 1;
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        let size = 100.0 + 60.0 * (self.0 as f32 * 0.037).sin();
        canvas.text(format_args!("Score {}", self.0 * 7919), TextStyle::at(Vec2::ZERO).size(size));
        Ok(())
    }
}

fn a_pulsing_score_stays_within_the_glyph_cache(renderer: RendererChoice) {
    let play = || {
        let mut flags = Flags::default();
        (flags.renderer, flags.size) = (renderer, Some(uvec2(640, 64)));
        let mut session = match Host::new(|| Game::new("Score").start(Score(0))).start(flags) {
            Err(error) if matches!(error.downcast_ref(), Some(RenderError::NoDevice { .. })) => {
                return skip(error);
            }
            started => started.expect("the game starts"),
        };
        let mut peak_after = |frames| {
            (0..frames).for_each(|_| session.step().expect("the game plays"));
            process_memory("VmHWM")
        };
        let (warm, later) = (peak_after(5), peak_after(300));
        assert!(later - warm < LIMIT, "from {} MiB to {} MiB", warm >> 20, later >> 20);
    };
    in_own_process(|process| process, play);
}

#[test]
fn a_pulsing_score_stays_within_the_glyph_cache_on_gl1() {
    a_pulsing_score_stays_within_the_glyph_cache(RendererChoice::Gl1);
}

#[test]
fn a_pulsing_score_stays_within_the_glyph_cache_on_gl2() {
    a_pulsing_score_stays_within_the_glyph_cache(RendererChoice::Gl2);
}
