//! The two ways in which a purse is counted. The rules of a night are written once, for both.

use std::ops::{Add, Sub};

use crate::game::{Net, Share, UNIT};

/// Millionths of a coin: an `i128`, which holds any purse, or an `f64`, which suits vector
/// registers and is just as exact up to [`MAX_IN_A_FLOAT`].
pub(super) trait Amount: Copy + PartialOrd + Add<Output = Self> {
    /// Whole coins, as in an ante.
    type Coins: Copy + PartialOrd + Add<Output = Self::Coins> + Sub<Output = Self::Coins>;

    /// More than any purse.
    const BEYOND: Self;

    fn coins(coins: u64) -> Self::Coins;

    /// So much for each coin of an ante.
    fn times(net: Net, ante: Self::Coins) -> Self;

    /// The largest ante that this covers, at so much for each coin.
    fn covers(self, cover: Net) -> Self::Coins;

    /// The whole coins in a share of this.
    fn share(self, share: Share) -> Self::Coins;
}

/// A purse times a share's ten-thousandths is counted in so many parts of a coin.
pub(super) const SHARED_COIN: u64 = UNIT * Share::WHOLE as u64;

impl Amount for i128 {
    type Coins = u64;

    const BEYOND: Self = Self::MAX;

    #[inline]
    fn coins(coins: u64) -> u64 {
        coins
    }

    #[inline]
    fn times(net: Net, ante: u64) -> Self {
        // Two signed words multiply in one step.
        Self::from(net) * Self::from(ante.cast_signed())
    }

    #[inline]
    fn covers(self, cover: Net) -> u64 {
        (self / Self::from(cover)) as u64
    }

    #[inline]
    fn share(self, share: Share) -> u64 {
        let scaled = self.unsigned_abs() * u128::from(share.ten_thousandths);
        u64::try_from(scaled / u128::from(SHARED_COIN)).unwrap_or(u64::MAX)
    }
}

/// Up to here, all that a float does below is exact.
pub(super) const MAX_IN_A_FLOAT: u128 = 1 << 50;

impl Amount for f64 {
    type Coins = Self;

    const BEYOND: Self = Self::INFINITY;

    #[inline(always)]
    fn coins(coins: u64) -> Self {
        coins as Self
    }

    #[inline(always)]
    fn times(net: Net, ante: Self) -> Self {
        // Only the newest vector units convert words. But the floats near this one are the whole
        // numbers, in the order of their bits.
        const WHOLE: f64 = (3u64 << 51) as f64;
        (Self::from_bits(WHOLE.to_bits().wrapping_add_signed(net)) - WHOLE) * ante
    }

    #[inline(always)]
    fn covers(self, cover: Net) -> Self {
        whole_times(self, cover as Self)
    }

    #[inline(always)]
    fn share(self, share: Share) -> Self {
        whole_times(self * Self::from(share.ten_thousandths), SHARED_COIN as Self)
    }
}

/// How often one whole number goes into another, with no division left inside a loop. Adding a
/// half keeps the quotient further from a whole number than the two roundings can move it.
#[inline(always)]
fn whole_times(amount: f64, part: f64) -> f64 {
    ((amount + 0.5) * (1.0 / part)).floor()
}
