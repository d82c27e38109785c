//! The two number types in which a purse is counted. The rules of a night are written once, and are
//! generic over both.

use std::ops::{Add, Sub};

use crate::game::{Net, Share, UNIT};

/// An amount in millionths of a coin. It is either an `i128`, which holds any purse, or an `f64`,
/// which suits vector registers and is just as exact up to [`MAX_IN_A_FLOAT`].
pub(super) trait Amount: Copy + PartialOrd + Add<Output = Self> {
    /// A number of whole coins, such as an ante.
    type WholeCoins: Copy
        + PartialOrd
        + Add<Output = Self::WholeCoins>
        + Sub<Output = Self::WholeCoins>;

    /// More than any purse.
    const UNREACHABLE: Self;

    fn coins(coins: u64) -> Self::WholeCoins;

    /// What a result of `net` for each coin anted comes to at this `ante`.
    fn times(net: Net, ante: Self::WholeCoins) -> Self;

    /// The largest ante that this amount covers, if `cover` must be held for each coin anted.
    fn covers(self, cover: Net) -> Self::WholeCoins;

    /// The whole coins in `share` of this amount.
    fn share(self, share: Share) -> Self::WholeCoins;
}

/// A purse in millionths, times a share in ten-thousandths, has this many units to a coin.
pub(super) const SHARE_UNITS_A_COIN: u64 = UNIT * Share::WHOLE as u64;

impl Amount for i128 {
    type WholeCoins = u64;

    const UNREACHABLE: Self = Self::MAX;

    #[inline]
    fn coins(coins: u64) -> u64 {
        coins
    }

    #[inline]
    fn times(net: Net, ante: u64) -> Self {
        // Two signed 64-bit numbers multiply to 128 bits in one instruction.
        Self::from(net) * Self::from(ante.cast_signed())
    }

    #[inline]
    fn covers(self, cover: Net) -> u64 {
        (self / Self::from(cover)) as u64
    }

    #[inline]
    fn share(self, share: Share) -> u64 {
        let scaled = self.unsigned_abs() * u128::from(share.ten_thousandths);
        u64::try_from(scaled / u128::from(SHARE_UNITS_A_COIN)).unwrap_or(u64::MAX)
    }
}

/// For amounts up to this, every operation of `Amount for f64` is exact.
pub(super) const MAX_IN_A_FLOAT: u128 = 1 << 50;

impl Amount for f64 {
    type WholeCoins = Self;

    const UNREACHABLE: Self = Self::INFINITY;

    #[inline(always)]
    fn coins(coins: u64) -> Self {
        coins as Self
    }

    #[inline(always)]
    fn times(net: Net, ante: Self) -> Self {
        // Only the newest vector units can convert 64-bit integers to floats. But near `WHOLE`,
        // consecutive bit patterns are consecutive whole numbers. So adding `net` to its bits, and
        // then subtracting `WHOLE`, converts `net`.
        const WHOLE: f64 = (3u64 << 51) as f64;
        (Self::from_bits(WHOLE.to_bits().wrapping_add_signed(net)) - WHOLE) * ante
    }

    #[inline(always)]
    fn covers(self, cover: Net) -> Self {
        floor_div(self, cover as Self)
    }

    #[inline(always)]
    fn share(self, share: Share) -> Self {
        floor_div(self * Self::from(share.ten_thousandths), SHARE_UNITS_A_COIN as Self)
    }
}

/// Divides the whole number `amount` by the whole number `part`, rounding down. It multiplies by
/// the reciprocal, so that the division can be hoisted out of a loop. Adding a half keeps the
/// quotient further from a whole number than the two roundings can move it.
#[inline(always)]
fn floor_div(amount: f64, part: f64) -> f64 {
    ((amount + 0.5) * (1.0 / part)).floor()
}
