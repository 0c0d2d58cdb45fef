//! Records the passes of 2D light: the normals, the lamps with their shadows, and the product.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use greenroom_media::{
    BlendMode, Blending, Color, DrawList, Filter, FlatVertex, Image, Rect, Shader, Shading,
    SpriteRun, Sprites,
};
use greenroom_render::{light2d, shading::clamped};

use super::{
    Lamp, Scene,
    outline::{Edge, MAX_CELLS},
    shadow::Shadow,
};
use crate::{Canvas, DrawError, geometry::white, glyph_atlas::PixelGrid, runs::Brush};

/// The normal of what faces the viewer.
const FLAT: Color = Color::from_bytes([128, 128, 255, 255]);

struct FlatImage(Arc<Image>);

impl Default for FlatImage {
    fn default() -> Self {
        Self(Image::solid(FLAT).into())
    }
}

impl Canvas<'_> {
    /// `first_run` is the first of the runs that may have normal maps.
    pub(super) fn illuminate(&mut self, ambient: Color, scene: &mut Scene, first_run: usize) {
        let area = self.visible();
        let normals = self.draw_normals(scene, first_run, area);
        let flat = self.cache().part::<FlatImage>().borrow().0.clone();

        let outer = self.begin_part(area);
        for index in 0..scene.lamps.len() {
            self.draw_lamp(scene.lamps[index], scene, normals.as_ref().unwrap_or(&flat));
        }
        let Some(light) = self.end_part(outer, area, "2D light") else { return };

        let Color { r, g, b, .. } = ambient.premultiplied();
        let mut shading = Shading::new(light2d::shaders().illuminate.clone());
        shading.uniform[0] = Vec4::new(r, g, b, 0.0);
        self.scoped(|canvas| {
            canvas.brush = Brush { blending: light2d::ILLUMINATE, ..Brush::PLAIN };
            canvas.set_shading(&shading, Default::default());
            canvas.blit(&light, area);
        });
    }

    /// Draws the runs again as the way that they face, unless none has a normal map.
    fn draw_normals(&mut self, scene: &Scene, first_run: usize, area: Rect) -> Option<Arc<Image>> {
        let normals_of = |run: &SpriteRun| {
            let pair = scene.normal_maps.iter().find(|[image, _]| Arc::ptr_eq(image, &run.image));
            pair.map(|[_, normals]| normals)
        };
        let first = (first_run..self.list.runs.len())
            .find(|&it| normals_of(&self.list.runs[it]).is_some())?;
        let outer = self.begin_part(area);
        self.background(FLAT);
        let covers = |run: &&SpriteRun| run.blending == BlendMode::Normal.blending();
        for run in outer.list.runs[first..].iter().filter(covers) {
            self.copy_as_normals(&outer.list, run, normals_of(run), area.min);
        }
        self.end_part(outer, area, "2D light's normals")
    }

    fn copy_as_normals(
        &mut self,
        list: &DrawList,
        run: &SpriteRun,
        normals: Option<&Arc<Image>>,
        origin: Vec2,
    ) {
        let mut shading = Shading::new(light2d::shaders().normals.clone());
        if let Some(normals) = normals {
            shading.textures[0] = Some((normals.clone(), clamped(run.filter)));
        }
        self.set_shading(&shading, Default::default());
        (self.transform, self.filter) =
            (Affine2::from_translation(-origin) * run.transform, run.filter);
        self.clip = run.clip.map(|clip| Rect::new(clip.min - origin, clip.size()));
        self.brush.tint = run.tint;

        let axes = |across, down| {
            let [x, y] =
                [across, down].map(|it| run.transform.transform_vector2(it).normalize_or_zero());
            [if normals.is_some() { Vec4::new(x.x, x.y, y.x, y.y) } else { Vec4::ZERO }, Vec4::ZERO]
        };
        if let Sprites::Triangles(_) = run.sprites {
            self.brush.instance = axes(Vec2::X, Vec2::Y);
            self.open(self.new_run(&run.image, Sprites::Triangles(0..0)));
            self.list.vertices.extend_from_slice(list.vertices_of(run));
        } else {
            self.open_run(&run.image);
            let sprites = list.sprites_of(run);
            self.list.sprites.extend_from_slice(sprites);
            self.list.instance_values.extend(sprites.iter().map(|it| axes(it.across, it.down)));
        }
        self.close_run();
    }

    fn draw_lamp(&mut self, lamp: Lamp, scene: &mut Scene, normals: &Arc<Image>) {
        let (view, shaders) = (self.transform, light2d::shaders());
        let placed = lamp.under(view, self.magnification());
        let reach = placed.reach();
        let square =
            Rect { min: reach.min.floor(), max: reach.max.ceil() }.intersection(self.visible());
        if !(placed.range > 0.0 && square.size().min_element() > 0.0) {
            return;
        }
        let from_lamp = |at: Vec2| (at - placed.position) / placed.range;
        let within = Rect { min: from_lamp(square.min), max: from_lamp(square.max) };

        if let Some(radius) = placed.radius.map(|radius| radius / placed.range) {
            // Only what lies between the lamp and the view can cast a shadow into it.
            let glow =
                Rect::around([-radius, radius].map(|it| placed.position + it * placed.range));
            self.gather_walls(scene, square.union(glow).transformed(view.inverse()));
            self.use_shader(&shaders.shadow, light2d::SHADOW);
            for edge in scene.edges.iter().chain(&scene.near) {
                let [a, b] = edge.map(|end| from_lamp(view.transform_point2(end)));
                let edge = if view.matrix2.determinant() < 0.0 { [b, a] } else { [a, b] };
                if Rect::around(edge).overlaps(Rect::around([Vec2::NEG_ONE, Vec2::ONE])) {
                    self.draw_shadow(edge, radius, within, &placed);
                }
            }
        }

        self.use_shader(&shaders.lamp, light2d::LAMP);
        let area = Vec4::from((within.min, within.size()));
        self.brush.instance = [area, placed.beam()];
        // A nearest filter would nudge the square, to settle ties between texels.
        self.open_run_with(normals, Filter::Linear, Affine2::IDENTITY);
        let source =
            if normals.target_id().is_some() { square } else { Rect::new(Vec2::ZERO, Vec2::ONE) };
        self.list.sprites.push(PixelGrid::TARGET.sprite(square, source, placed.tint()));
    }

    fn draw_shadow(&mut self, edge: Edge, radius: f32, within: Rect, lamp: &Lamp) {
        let shadow = Shadow::new(edge, radius, within);
        let mut corners = shadow.triangles().peekable();
        if corners.peek().is_some() {
            self.open_triangles(&white(self), Filter::Nearest, false);
            self.brush.instance = [Vec4::from((edge[0], edge[1])), Vec4::splat(radius)];
            let vertex =
                |at: Vec2| FlatVertex::new(lamp.position + at * lamp.range, at, Color::WHITE);
            self.list.vertices.extend(corners.map(vertex));
        }
    }

    /// Finds the edges of the maps' walls in an area of the view.
    fn gather_walls(&mut self, Scene { walls, outline, near, .. }: &mut Scene, area: Rect) {
        near.clear();
        for (map, layer, position) in walls.iter() {
            let (first, layer) = (near.len(), &map.layers()[*layer]);
            if !outline.of_layer(map, layer, Rect::new(area.min - *position, area.size()), near) {
                let problem = format!("a lamp reaches over {MAX_CELLS} cells of `{}`", layer.name);
                self.fail(|| {
                    DrawError::refused(problem, "shorten its range, or use `without_shadows`")
                });
            }
            near[first..].as_flattened_mut().iter_mut().for_each(|end| *end += *position);
        }
    }

    fn use_shader(&mut self, shader: &Arc<Shader>, blending: Blending) {
        self.set_shading(&Shading::new(shader.clone()), Default::default());
        self.brush.blending = blending;
    }
}
