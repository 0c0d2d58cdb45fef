use std::{mem::offset_of, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use greenroom_media::{DrawList, Resident, SpriteInstance, SpriteRun, Sprites, Topology};

use crate::{
    Result,
    gl::{Attribute, Buffer, Gl, Program},
};

/// As many sprites as 16-bit indices can name.
const MOST: usize = u16::MAX as usize / 4;
/// How many of a frame's own sprites go to the device at once.
const PAGE: usize = 4096;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    position: Vec2,
    source: [u16; 4],
    tint: [u8; 4],
    /// Whether this is a right and whether it is a bottom corner, as 0 or 255.
    which: [u8; 4],
}

const LAYOUT: [Attribute; 4] = [
    Attribute(2, glow::FLOAT, offset_of!(Corner, position)),
    Attribute(4, glow::UNSIGNED_SHORT, offset_of!(Corner, source)),
    Attribute(4, glow::UNSIGNED_BYTE, offset_of!(Corner, tint)),
    Attribute(4, glow::UNSIGNED_BYTE, offset_of!(Corner, which)),
];

/// Draws sprites. ES 2.0 has no instancing, so each becomes four vertices, a page at a time.
pub(crate) struct SpritePass {
    /// The pages of each retained list.
    pub(crate) retained: Resident<[SpriteInstance], Vec<Buffer>>,
    program: Program,
    indices: Buffer,
    stream: Buffer,
    /// Which of the list's sprites are in `stream`. Several runs may share them.
    page: Range<usize>,
    corners: Vec<[Corner; 4]>,
}

impl SpritePass {
    pub(crate) fn new(gl: &Gl) -> Result<Self> {
        let shaders = [include_str!("shaders/sprite.vert"), include_str!("shaders/sprite.frag")];
        let attributes = ["position", "source", "tint", "corner"];
        let quad = |sprite: u16| [0, 2, 1, 1, 2, 3].map(|corner| sprite * 4 + corner);
        let indices: Vec<_> = (0..MOST as u16).map(quad).collect();
        Ok(Self {
            retained: Resident::default(),
            program: Program::new(gl, [&shaders[..1], &shaders[1..]], &attributes, &["image"])?,
            indices: Buffer::indices(gl, indices.as_flattened())?,
            stream: Buffer::vertices::<Corner>(gl, &[])?,
            page: 0..0,
            corners: Vec::new(),
        })
    }

    pub(crate) fn begin_list(&mut self) {
        self.page = 0..0;
    }

    /// Draws the bound image on the bound target.
    pub(crate) fn draw(
        &mut self,
        gl: &Gl,
        list: &DrawList,
        run: &SpriteRun,
        uniforms: &[Vec4; 3],
    ) -> Result {
        self.program.bind();
        self.program.set("run", uniforms);
        let draw = |buffer: &Buffer, sprites: Range<usize>| {
            buffer.feed(&LAYOUT);
            gl.draw(Topology::Triangles, &self.indices, sprites.start * 6..sprites.end * 6);
        };
        match &run.sprites {
            Sprites::Frame(range) => {
                let (all, page) = (&list.sprites, &mut self.page);
                let (mut next, end) = (range.start as usize, all.len().min(range.end as usize));
                while next < end {
                    let stop = end.min(next + PAGE);
                    if next < page.start || stop > page.end {
                        // The device draws a full page while the next is made, and can then free it.
                        if page.len() == PAGE {
                            gl.flush();
                        }
                        *page = next..all.len().min(next + PAGE);
                        self.stream.stream(expand(&all[page.clone()], &mut self.corners));
                    }
                    draw(&self.stream, next - page.start..stop - page.start);
                    next = stop;
                }
            }
            Sprites::Retained(sprites) => {
                let upload = |page| Buffer::vertices(gl, expand(page, &mut self.corners));
                let pages = sprites.chunks(MOST);
                let buffers =
                    self.retained.get_or_upload(sprites, |_| pages.map(upload).collect())?;
                for (buffer, page) in buffers.iter().zip(sprites.chunks(MOST)) {
                    draw(buffer, 0..page.len());
                }
            }
            Sprites::Triangles(_) => {}
        }
        Ok(())
    }
}

fn expand<'a>(sprites: &[SpriteInstance], corners: &'a mut Vec<[Corner; 4]>) -> &'a [Corner] {
    corners.clear();
    corners.extend(sprites.iter().map(|sprite @ &SpriteInstance { source, tint, .. }| {
        let corner = |position, x, y| Corner { position, source, tint, which: [x, y, 0, 0] };
        let [a, b, c, d] = sprite.corners();
        [corner(a, 0, 0), corner(b, 255, 0), corner(c, 0, 255), corner(d, 255, 255)]
    }));
    corners.as_flattened()
}
