//! The frames of an animated PNG.

use glam::{UVec2, uvec2};
use png::{BlendOp, DisposeOp};

use super::{
    DecodeError,
    animation::Frames,
    compositor::{Compositor, Disposal, Patch},
    damaged,
    header::checked_bytes,
    png::open,
};

pub(super) fn frames(bytes: &[u8]) -> Result<Frames<'_>, DecodeError> {
    let (mut reader, layout) = open(bytes)?;
    let info = reader.info();
    let control = info.animation_control.ok_or_else(|| damaged("it has no frames"))?;
    let (whole, is_interlaced) = (UVec2::from(info.size()), info.interlaced);
    let length = checked_bytes(whole, layout)?;
    // A picture that has no control of its own is only for programs that do not animate.
    let mut is_at_frame = info.frame_control.is_some();

    let mut compositor = Compositor::new(whole);
    let next = Box::new(move || {
        if !std::mem::take(&mut is_at_frame) {
            reader.next_frame_info().map_err(damaged)?;
        }
        let frame = reader.info().frame_control.ok_or_else(|| damaged("it has no `fcTL`"))?;
        let mut bytes = vec![0; length];
        reader.next_frame(&mut bytes).map_err(damaged)?;
        let picture = compositor.draw(Patch {
            corner: uvec2(frame.x_offset, frame.y_offset),
            size: uvec2(frame.width, frame.height),
            rgba: &layout.to_rgba(bytes),
            // The decoder spaces interlaced rows as if the patch were as wide as the picture.
            stride: if is_interlaced { whole.x } else { frame.width },
            blends: frame.blend_op == BlendOp::Over,
            disposal: match frame.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Restore,
            },
        });
        let per_second = if frame.delay_den == 0 { 100 } else { frame.delay_den };
        Ok((picture, f32::from(frame.delay_num) / f32::from(per_second)))
    });
    Ok(Frames { count: control.num_frames, plays: control.num_plays, next })
}
