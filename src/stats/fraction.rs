//! Exact rational numbers.

use std::fmt;

use dashu_int::{IBig, UBig};

/// The rational type used inside the crate. Users see only [`Fraction`], so the big-number crate
/// can be replaced without breaking them.
pub(crate) type Ratio = dashu_ratio::RBig;

pub(crate) fn ratio(numerator: impl Into<IBig>, denominator: impl Into<UBig>) -> Ratio {
    Ratio::from_parts(numerator.into(), denominator.into())
}

/// The nearest `f64`.
pub(crate) fn float(ratio: &Ratio) -> f64 {
    ratio.to_f64().value()
}

/// The simplest fraction that rounds to `number`, which is usually what was typed: 1/100 for 0.01.
/// `None` if `number` is not finite.
pub(crate) fn exactly(number: f64) -> Option<Ratio> {
    Ratio::simplest_from_f64(number)
}

/// An exact fraction in lowest terms, of any size. It prints as `8/17`, or `4` if whole.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(pub(crate) Ratio);

impl Fraction {
    /// `numerator / denominator`.
    ///
    /// # Panics
    ///
    /// If `denominator` is zero, like any integer division.
    pub fn new(numerator: i64, denominator: u64) -> Self {
        Self(ratio(numerator, denominator))
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        float(&self.0)
    }

    /// The numerator in decimal digits, with its sign. It can be thousands of digits long.
    pub fn numerator(&self) -> String {
        self.0.numerator().to_string()
    }

    /// The denominator in decimal digits.
    pub fn denominator(&self) -> String {
        self.0.denominator().to_string()
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// `value`, rounded to `digits` significant digits.
pub(crate) fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_are_kept_in_lowest_terms() {
        let fraction = Fraction::new(-6, 8);
        assert_eq!((fraction.numerator(), fraction.denominator()), ("-3".into(), "4".into()));
        assert_eq!(fraction.to_string(), "-3/4");
        assert_eq!(fraction.to_f64(), -0.75);
        assert_eq!(Fraction::new(8, 2).to_string(), "4");
    }
}
