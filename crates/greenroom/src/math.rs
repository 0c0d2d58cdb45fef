//! Vectors, rotations and matrices from glam, and functions that give the same bits on every platform.
//!
//! `+`, `-`, `*`, `/`, `%` and `sqrt` already do. The standard library's `sin`, `exp` and the like
//! are the platform's own, so with one of them in a tick, a recording or a crash report from a
//! browser may go another way on the desktop. Use these for whatever reaches the state:
//!
//! ```
//! use greenroom::math::{self, Vec2, vec2};
//!
//! fn circling(seconds: f32) -> Vec2 {
//!     vec2(math::cos(seconds), math::sin(seconds)) * 40.0 * math::exp(-seconds)
//! }
//! assert_eq!(circling(0.0), vec2(40.0, 0.0));
//! ```
//!
//! The feature `portable-math` makes the same true of glam's own methods, such as
//! [`Vec2::from_angle`] and the product of two [`Quat`]s, and of [`Ease`](crate::canvas::Ease).

pub use glam::*;

/// `f32` or `f64`.
pub trait Float: sealed::Functions {}

impl Float for core::primitive::f32 {}
impl Float for core::primitive::f64 {}

macro_rules! portable {
    ($(#[doc = $doc:literal] $name:ident($($argument:ident),+) = $single:ident, $double:ident;)+) => {
        mod sealed {
            pub trait Functions: Copy {
                $(fn $name($($argument: Self),+) -> Self;)+
            }

            impl Functions for f32 {
                $(fn $name($($argument: Self),+) -> Self { libm::$single($($argument),+) })+
            }

            impl Functions for f64 {
                $(fn $name($($argument: Self),+) -> Self { libm::$double($($argument),+) })+
            }
        }

        $(
            #[doc = $doc]
            pub fn $name<F: Float>($($argument: F),+) -> F {
                F::$name($($argument),+)
            }
        )+
    };
}

portable! {
    /// The sine of an angle in radians.
    sin(angle) = sinf, sin;
    /// The cosine of an angle in radians.
    cos(angle) = cosf, cos;
    /// The tangent of an angle in radians.
    tan(angle) = tanf, tan;
    /// The angle that has this sine, from -π/2 to π/2.
    asin(x) = asinf, asin;
    /// The angle that has this cosine, from 0 to π.
    acos(x) = acosf, acos;
    /// The angle that has this tangent, from -π/2 to π/2.
    atan(x) = atanf, atan;
    /// The angle of the point (`x`, `y`), from -π to π.
    atan2(y, x) = atan2f, atan2;
    /// The hyperbolic sine.
    sinh(x) = sinhf, sinh;
    /// The hyperbolic cosine.
    cosh(x) = coshf, cosh;
    /// The hyperbolic tangent.
    tanh(x) = tanhf, tanh;
    /// e to the power of `x`.
    exp(x) = expf, exp;
    /// 2 to the power of `x`.
    exp2(x) = exp2f, exp2;
    /// `base` to the power of `exponent`. It stands for `powf` and for `powi`.
    pow(base, exponent) = powf, pow;
    /// The natural logarithm.
    ln(x) = logf, log;
    /// The logarithm to base 2.
    log2(x) = log2f, log2;
    /// The logarithm to base 10.
    log10(x) = log10f, log10;
    /// The cube root.
    cbrt(x) = cbrtf, cbrt;
    /// The length of (`x`, `y`), with no overflow on the way.
    hypot(x, y) = hypotf, hypot;
}

#[cfg(test)]
mod tests {
    type Pair = (fn(f64) -> f64, fn(f32) -> f32, fn(f64) -> f64);

    #[test]
    fn each_is_the_function_of_its_name() {
        use super::{
            acos, asin, atan, atan2, cbrt, cos, cosh, exp, exp2, hypot, ln, log2, log10, pow, sin,
            sinh, tan, tanh,
        };

        #[rustfmt::skip]
        let pairs: [Pair; 18] = [
            (sin, sin, f64::sin), (cos, cos, f64::cos), (tan, tan, f64::tan),
            (asin, asin, f64::asin), (acos, acos, f64::acos), (atan, atan, f64::atan),
            (sinh, sinh, f64::sinh), (cosh, cosh, f64::cosh), (tanh, tanh, f64::tanh),
            (exp, exp, f64::exp), (exp2, exp2, f64::exp2), (cbrt, cbrt, f64::cbrt),
            (ln, ln, f64::ln), (log2, log2, f64::log2), (log10, log10, f64::log10),
            (|y| atan2(y, -2.0), |y| atan2(y, -2.0), |y| y.atan2(-2.0)),
            (|x| pow(x, 1.5), |x| pow(x, 1.5), |x| x.powf(1.5)),
            (|x| hypot(x, 2.0), |x| hypot(x, 2.0), |x| x.hypot(2.0)),
        ];
        for (index, (double, single, platform)) in pairs.into_iter().enumerate() {
            assert!((double(0.375) - platform(0.375)).abs() < 1e-14, "{index}");
            assert!((f64::from(single(0.375)) - platform(0.375)).abs() < 1e-6, "{index}");
        }
    }
}
