//! The exact route, which counts every outcome in integers.
//!
//! [`ranking`] ranks five dice, and [`strength`] tabulates every starting hand on every board.
//! [`count`] uses that table to count one seat's showdowns from every position. [`joint`] counts all
//! the seats together, over the [`situations`] that they share, and [`prizes`] values many prize
//! tables at once. [`screen`] rules out rule sets before they are counted.
//!
//! Every count of ways is doubled. A roll-off is an even chance by symmetry, so a tie then splits
//! into one way that wins it and one that loses it.

pub(super) mod count;
pub(super) mod joint;
pub(super) mod prizes;
pub(super) mod ranking;
pub(super) mod screen;
pub(super) mod situations;
pub(super) mod strength;
