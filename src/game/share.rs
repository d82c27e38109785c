//! A share of money, such as a commission or a rake.

use std::fmt;

use super::number::{hundredths, whole_number};
use crate::error::{Result, refuse};
use crate::stats::{Ratio, ratio};

/// A share of money, in steps of 0.01%.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Share {
    pub ten_thousandths: u32,
}

impl Share {
    pub(crate) const WHOLE: u32 = 10_000;

    /// Takes a `share` that is known to lie from 0 to 1.
    pub(crate) fn new(share: &Ratio) -> Result<Self> {
        match whole_number(&(share * Ratio::from(Self::WHOLE))) {
            Some(steps) => Ok(Self { ten_thousandths: steps as u32 }),
            None => refuse!("must be in steps of 0.01%"),
        }
    }

    pub(crate) fn ratio(self) -> Ratio {
        ratio(self.ten_thousandths, Self::WHOLE)
    }

    /// This share of `amount`, which is a multiple of 10,000 so that nothing is rounded.
    pub(crate) fn of(self, amount: i64) -> i64 {
        amount / i64::from(Self::WHOLE) * i64::from(self.ten_thousandths)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", hundredths(self.ten_thousandths))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::number::parse_part;

    #[test]
    fn shares_are_exact_and_print_as_percentages() {
        let share = |text| Share::new(&parse_part(text)?);
        assert_eq!(share("0.025"), share("2.5 %"));
        assert_eq!(share("2.50%").unwrap().to_string(), "2.5%");
        assert_eq!(share("0.1").unwrap().to_string(), "10%");
        assert_eq!(share("0").unwrap().to_string(), "0%");
        assert!(share("0.001%").is_err() && share("100%").is_err() && share("-1%").is_err());
    }
}
