use std::collections::BTreeMap;

use glam::UVec2;
use greenroom_abstractions::{Renderer, Target};
use greenroom_canvas::Canvas;
use greenroom_media::{Color, DrawList, Image};
use greenroom_render_gl1::Gl1;
use greenroom_render_gl2::Gl2;
use miette::{Result, miette};

use crate::cases::Case;

/// One of the renderers, drawing off screen.
pub(crate) enum Painter {
    Gl1(Box<Gl1>),
    Gl2(Box<Gl2>),
}

impl Painter {
    pub(crate) fn both() -> Result<[Self; 2]> {
        let target = || Target::offscreen([1, 1]);
        Ok([Self::Gl1(Gl1::new(target())?.into()), Self::Gl2(Gl2::new(target())?.into())])
    }

    pub(crate) fn name(&mut self) -> &'static str {
        self.renderer().device().renderer
    }

    pub(crate) fn paint(&mut self, case: &Case) -> Result<Image> {
        self.draw(case.size, &case.draw)
    }

    /// Draws on a transparent ground.
    pub(crate) fn draw(&mut self, size: UVec2, draw: impl FnOnce(&mut Canvas)) -> Result<Image> {
        let (mut list, assets) = (DrawList::default(), BTreeMap::new());
        let mut canvas = Canvas::new(&mut list, &assets, size, 1.0);
        canvas.background(Color::TRANSPARENT);
        draw(&mut canvas);
        canvas.finish()?;

        self.renderer().resize(size)?;
        self.renderer().capture_next_frame();
        match self {
            Self::Gl1(renderer) => renderer.draw(&list)?,
            Self::Gl2(renderer) => renderer.draw(&list)?,
        }
        self.renderer().take_capture().ok_or_else(|| miette!("the renderer kept no picture"))
    }

    fn renderer(&mut self) -> &mut dyn Renderer {
        match self {
            Self::Gl1(renderer) => renderer.as_mut(),
            Self::Gl2(renderer) => renderer.as_mut(),
        }
    }
}
