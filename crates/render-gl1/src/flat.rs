use greenroom_abstractions::{Refusal, RenderError};
use greenroom_media::{DrawList, FlatVertex, SpriteRun, Sprites};

use crate::{
    HAS_EFFECTS, Result,
    gl::{Faces, Gl, Mode},
    images::Images,
    pictures::Pictures,
    shaded::ShadedPass,
    sprites::SpritePass,
    triangles::TrianglePass,
};

/// Draws the 2D part of a list, each run through the pass that it needs.
pub(crate) struct Flat {
    pub(crate) sprites: SpritePass,
    /// These two are made when they are first needed.
    triangles: Option<TrianglePass>,
    shaded: Option<ShadedPass>,
}

impl Flat {
    pub(crate) fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { sprites: SpritePass::new(gl)?, triangles: None, shaded: None })
    }

    pub(crate) fn draw(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        pictures: &Pictures,
        list: &DrawList,
    ) -> Result {
        pictures.bind_frame(gl);
        self.sprites.begin_list();
        let mut blending = None;
        let mut draw = |run: &SpriteRun, corners: &[FlatVertex]| {
            let Some(scissor) = pictures.scissor(run) else { return Ok(()) };
            if blending.replace(run.blending) != Some(run.blending) {
                gl.set_mode(Mode::Blend(run.blending), Faces::BOTH);
            }
            let draw = || self.draw_run(gl, (images, pictures), list, run, corners);
            gl.tolerate(gl.scissored(scissor, pictures.size, draw)).map(drop)
        };
        list.runs.iter().try_for_each(|run| draw(run, list.vertices_of(run)))?;
        list.triangles
            .iter()
            .try_for_each(|mesh| draw(&mesh.run(), &Vec::from_iter(mesh.corners())))
    }

    fn draw_run(
        &mut self,
        gl: &Gl,
        (images, pictures): (&mut Images, &Pictures),
        list: &DrawList,
        run: &SpriteRun,
        corners: &[FlatVertex],
    ) -> Result<(), Refusal> {
        if run.is_shaded() {
            if !HAS_EFFECTS {
                return Err(RenderError::NoEffects.into());
            }
            let pass = self.shaded.take().map_or_else(|| ShadedPass::new(gl), Ok)?;
            return self.shaded.insert(pass).draw(gl, (images, pictures), list, run);
        }
        images.bind_sheet(gl, &run.image, run.filter)?;
        let uniforms = pictures.uniforms(run);
        if let Sprites::Triangles(_) = run.sprites {
            let pass = self.triangles.take().map_or_else(|| TrianglePass::new(gl), Ok)?;
            self.triangles.insert(pass).draw(gl, corners, &uniforms);
            return Ok(());
        }
        Ok(self.sprites.draw(gl, list, run, &uniforms)?)
    }
}
