//! Numbers that Fluent's plural rules can take. They work in 64-bit integers, and panic past them.

use fluent_bundle::{FluentArgs, FluentValue};

pub(crate) const MAX_DIGITS: usize = 15;

/// A number that is too large to count with is only shown.
pub(crate) fn value_of(number: f64) -> FluentValue<'static> {
    if number.abs() < 1e18 { number.into() } else { number.to_string().into() }
}

/// Fluent's `NUMBER`. The built-in one ignores `maximumFractionDigits`, and pads without limit.
pub(crate) fn format<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    let Some(FluentValue::Number(number)) = positional.first() else {
        return positional.first().cloned().unwrap_or(FluentValue::Error);
    };
    let mut number = number.clone();
    let options = &mut number.options;
    options.merge(named);
    // With a minimum of zero, Fluent would end a whole number with a point.
    let least = options.minimum_fraction_digits.filter(|&it| it > 0);
    options.minimum_fraction_digits = least.map(|it| it.min(MAX_DIGITS));
    if let Some(digits) = options.maximum_fraction_digits.filter(|&it| it <= MAX_DIGITS) {
        let scale = 10_u64.pow(digits as u32) as f64;
        // Adding zero turns -0 into 0.
        number.value = (number.value * scale).round() / scale + 0.0;
    }
    FluentValue::Number(number)
}
