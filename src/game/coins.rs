//! Amounts of money, and the limits that a table posts on its ante.

use num_integer::Integer;

use super::keys::Conflict;
use crate::error::{Result, refuse};

/// Money is counted in millionths of an ante or of a coin. Odds have two decimals and shares have
/// four, so every payout is a whole number of millionths.
pub(crate) const UNIT: u64 = 1_000_000;

/// What a round wins, or loses if it is negative, in millionths of an ante.
pub(crate) type Net = i64;

/// One ante, as a [`Net`].
pub(crate) const ANTE: Net = UNIT as Net;

/// The largest ante, in coins, that a table may post.
pub(crate) const MAX_ANTE: u64 = 1_000_000_000;

/// Each possible net result, lowest first, with its chance.
pub(crate) type NetChances = Vec<(Net, f64)>;

pub(crate) fn in_antes(net: Net) -> f64 {
    net as f64 / UNIT as f64
}

pub(crate) fn in_coins(millionths: i128) -> f64 {
    millionths as f64 / UNIT as f64
}

/// The smallest ante at which every one of `nets` is a whole number of coins.
pub(crate) fn whole_coin_step(nets: impl IntoIterator<Item = Net>) -> u64 {
    (ANTE / nets.into_iter().fold(ANTE, |common, net| common.gcd(&net))) as u64
}

/// The round numbers that people use as antes and limits, up to the highest ante allowed.
pub(crate) fn usual_antes() -> impl Iterator<Item = u64> {
    let tens = (0..9)
        .flat_map(|power| [10, 15, 20, 25, 30, 40, 50, 60, 80].map(|it| it * 10u64.pow(power)));
    [1, 2, 3, 4, 5, 6, 8].into_iter().chain(tens).take_while(|&ante| ante <= MAX_ANTE)
}

/// The posted limits on the ante, in coins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct AnteLimits {
    pub min: u64,
    pub max: u64,
}

impl AnteLimits {
    pub(crate) fn conflict(self) -> Option<Conflict> {
        (self.min > self.max).then(|| Conflict {
            keys: ["min_ante", "max_ante"],
            cause: format!("min_ante ({}) is above max_ante ({})", self.min, self.max),
        })
    }

    /// Whether every ante within these limits is a multiple of `step`.
    pub(crate) fn are_multiples_of(self, step: u64) -> bool {
        step == 1 || (self.min == self.max && self.min.is_multiple_of(step))
    }

    /// Refuses an `ante` that is outside these limits.
    pub(crate) fn check(self, ante: u64) -> Result<()> {
        let Self { min, max } = self;
        if !(min..=max).contains(&ante) {
            refuse!(
                "an ante of {ante} is outside the table's limits: min_ante is {min} and max_ante is {max}"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_may_be_equal() {
        assert_eq!(
            [5, 6].map(|min| AnteLimits { min, max: 5 }.conflict().is_some()),
            [false, true]
        );
    }
}
