//! Quaternion arithmetic that gives the same bits on every platform, for use in a tick.
//!
//! glam's own adds in a different order for each instruction set, and its `slerp` calls the
//! platform's sine.

use glam::{Quat, Vec3};

/// The rotation `b`, and then `a`.
#[inline]
pub fn mul(a: Quat, b: Quat) -> Quat {
    let ([ax, ay, az, aw], [bx, by, bz, bw]) = (a.to_array(), b.to_array());
    Quat::from_xyzw(
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )
}

/// The rotation at unit length, or no rotation if it has no length.
#[inline]
pub fn normalize(rotation: Quat) -> Quat {
    let scale = 1.0 / dot(rotation, rotation).sqrt();
    if scale.is_finite() && scale > 0.0 { rotation * scale } else { Quat::IDENTITY }
}

/// A vector after a unit rotation.
#[inline]
pub fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    let twice = rotation.xyz().cross(vector) * 2.0;
    vector + twice * rotation.w + rotation.xyz().cross(twice)
}

/// The point at `t` along the shortest arc between two unit rotations.
#[inline]
pub fn slerp(from: Quat, to: Quat, t: f32) -> Quat {
    // sin(tθ) / sin(θ) is a power series in cos(θ) - 1: see Eberly, "A Fast and Accurate Algorithm
    // for Computing SLERP". Neighbouring keys need two or three terms, and a half turn twenty.
    let cosine = dot(from, to);
    let (x, s) = (cosine.abs() - 1.0, 1.0 - t);
    let (mut terms, mut sums) = ([s, t], [s, t]);
    for i in (1..=24u8).map(f32::from) {
        let step = x / (i * (2.0 * i + 1.0));
        terms = [terms[0] * (s * s - i * i) * step, terms[1] * (t * t - i * i) * step];
        sums = [sums[0] + terms[0], sums[1] + terms[1]];
        if terms[0].abs() + terms[1].abs() < 2e-7 {
            break;
        }
    }
    from * sums[0] + to * if cosine < 0.0 { -sums[1] } else { sums[1] }
}

#[inline]
fn dot(a: Quat, b: Quat) -> f32 {
    let ([ax, ay, az, aw], [bx, by, bz, bw]) = (a.to_array(), b.to_array());
    ax * bx + ay * by + az * bz + aw * bw
}
