//! The functions that make widgets.

pub(crate) mod controls;
pub(crate) mod display;
pub(crate) mod groups;

/// The nearest number from 0 to 1.
fn share(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}
