use glam::vec2;
use greenroom_media::{ShapedGlyph, TextRun};
use harfrust::{
    Buffer, BufferFlags, Direction, Font, Script, ShapeOptions, ShapePlan, ShapePlanKey,
    ShaperFont, unicode,
};

/// Text in every script at once must not keep a plan for each.
const MAX_PLANS: usize = 16;

/// Shapes text with HarfRust. Once it has met a script, it allocates nothing for more of it.
#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    plans: Vec<ShapePlan>,
}

impl Shaper {
    pub(super) fn shape(
        &mut self,
        font: &Font,
        run: &TextRun,
        glyphs: &mut Vec<ShapedGlyph>,
    ) -> Option<()> {
        let direction =
            if run.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let (shaper, em) = (ShaperFont::new(font), f32::from(font.units_per_em()));
        let (first, mut rest) = (glyphs.len(), run.characters);
        while !rest.is_empty() {
            let (script, length) = leading_script(rest);
            self.buffer.clear();
            self.buffer.set_direction(direction);
            self.buffer.set_script(script);
            self.buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
            for &(character, cluster) in &rest[..length] {
                self.buffer.push(character.into(), cluster);
            }
            rest = &rest[length..];

            let key = ShapePlanKey::new(font, script, direction);
            if !self.plans.iter().any(|plan| key.matches(plan)) {
                self.plans.truncate(MAX_PLANS - 1);
                self.plans.insert(0, ShapePlan::new(font, direction, script, None, &[]));
            }
            let plan = self.plans.iter().find(|plan| key.matches(plan));
            harfrust::shape(&shaper, &mut self.buffer, ShapeOptions::new().plan(plan)).ok()?;

            let shaped = self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions());
            let start = glyphs.len();
            glyphs.extend(shaped.filter(|(info, _)| info.glyph_id != 0).map(|(info, at)| {
                ShapedGlyph {
                    id: info.glyph_id,
                    cluster: info.cluster,
                    advance: at.x_advance as f32 / em,
                    offset: vec2(at.x_offset as f32, -(at.y_offset as f32)) / em,
                    is_tied: info.unsafe_to_break(),
                }
            }));
            if run.is_right_to_left {
                glyphs[start..].reverse();
            }
        }
        // Each script's glyphs were put in reading order, so that this also orders the scripts.
        if run.is_right_to_left {
            glyphs[first..].reverse();
        }
        Some(())
    }
}

/// The script that text begins in, and for how long. Digits and punctuation join the letters before them.
fn leading_script(characters: &[(char, u32)]) -> (Option<Script>, usize) {
    let (mut found, mut length) = (None, 0);
    for cluster in characters.chunk_by(|a, b| a.1 == b.1) {
        let script = unicode::script(cluster[0].0.into());
        let is_shared = [Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script);
        if !is_shared && *found.get_or_insert(script) != script {
            break;
        }
        length += cluster.len();
    }
    (found, length)
}
