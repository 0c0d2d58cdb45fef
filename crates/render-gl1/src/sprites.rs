use std::{mem::offset_of, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use greenroom_media::{DrawList, Resident, SpriteInstance, Sprites, Topology};

use crate::{
    Result,
    gl::{Attribute, Buffer, Faces, Gl, Mode, Program},
    images::Images,
    plain_sprites::PlainSprites,
};

/// As many sprites as 16-bit indices can name.
const PAGE: usize = u16::MAX as usize / 4;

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
    corners: Vec<[Corner; 4]>,
    /// The plain shader is made when it is first needed.
    plain: Option<PlainSprites>,
    /// For each run, whether it takes the plain shader.
    are_plain: Vec<bool>,
}

impl SpritePass {
    pub(crate) fn new(gl: &Gl) -> Result<Self> {
        let shaders = [include_str!("shaders/sprite.vert"), include_str!("shaders/sprite.frag")];
        let attributes = ["position", "source", "tint", "corner"];
        let quad = |sprite: u16| [0, 2, 1, 1, 2, 3].map(|corner| sprite * 4 + corner);
        let indices: Vec<_> = (0..PAGE as u16).map(quad).collect();
        Ok(Self {
            retained: Resident::default(),
            program: Program::new(gl, [&shaders[..1], &shaders[1..]], &attributes, &["image"])?,
            indices: Buffer::indices(gl, indices.as_flattened())?,
            stream: Buffer::vertices::<Corner>(gl, &[])?,
            corners: Vec::new(),
            plain: None,
            are_plain: Vec::new(),
        })
    }

    /// Draws on the bound target.
    pub(crate) fn draw(
        &mut self,
        gl: &Gl,
        images: &mut Images,
        list: &DrawList,
        size: UVec2,
    ) -> Result {
        self.program.bind();
        gl.set_mode(Mode::Blend, Faces::BOTH);
        self.are_plain.clear();
        self.are_plain.extend(list.runs.iter().map(|run| run.plain_sprites(list).is_some()));
        // Which of the frame's sprites are in `stream`.
        let mut page = 0..0;
        for (index, run) in list.runs.iter().enumerate() {
            let Some(scissor) = run.scissor(size) else { continue };
            let draw = |sprites: Range<usize>| {
                let indices = sprites.start * 6..sprites.end * 6;
                gl.scissored(scissor, size, || {
                    gl.draw(Topology::Triangles, &self.indices, indices)
                });
            };
            let Some(()) = gl.tolerate(images.bind_sheet(gl, &run.image, run.filter))? else {
                continue;
            };
            if let Sprites::Frame(range) = &run.sprites
                && self.are_plain[index]
            {
                let sprites = &list.sprites[range.start as usize..range.end as usize];
                let plain = self.plain.take().map_or_else(|| PlainSprites::new(gl), Ok)?;
                let plain = self.plain.insert(plain);
                for page in sprites.chunks(PAGE) {
                    plain.feed(page, &run.uniforms(size));
                    draw(0..page.len());
                }
                self.program.bind();
                continue;
            }
            self.program.set("run", &run.uniforms(size));
            match &run.sprites {
                Sprites::Frame(range) => {
                    let (mut next, end) =
                        (range.start as usize, list.sprites.len().min(range.end as usize));
                    while next < end {
                        let stop = end.min(next + PAGE);
                        if next < page.start || stop > page.end {
                            page = next..self.page_end(list, index, next).max(stop);
                            self.stream
                                .stream(expand(&list.sprites[page.clone()], &mut self.corners));
                        }
                        self.stream.feed(&LAYOUT);
                        draw(next - page.start..stop - page.start);
                        next = stop;
                    }
                }
                Sprites::Retained(sprites) => {
                    let upload = |page| Buffer::vertices(gl, expand(page, &mut self.corners));
                    let pages = self
                        .retained
                        .get_or_upload(sprites, |_| sprites.chunks(PAGE).map(upload).collect());
                    let Some(pages) = gl.tolerate(pages)? else { continue };
                    for (buffer, page) in pages.iter().zip(sprites.chunks(PAGE)) {
                        buffer.feed(&LAYOUT);
                        draw(0..page.len());
                    }
                }
            }
        }
        Ok(())
    }

    /// A page that begins at `start`, in the run `first`, also serves later runs, up to a plain one.
    fn page_end(&self, list: &DrawList, first: usize, start: usize) -> usize {
        let most = list.sprites.len().min(start + PAGE);
        for (run, &is_plain) in list.runs[first + 1..].iter().zip(&self.are_plain[first + 1..]) {
            if let Sprites::Frame(range) = &run.sprites
                && (is_plain || range.start as usize >= most)
            {
                return most.min(range.start as usize);
            }
        }
        most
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
