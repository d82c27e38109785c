//! Money at stake, and what any measure of its risk offers.

use std::ops::RangeInclusive;

use crate::engine::Runner;
use crate::error::Result;
use crate::game::{Money, Net, Party};

/// Money at stake over some nights of flat betting: the house's bank or a player's purse.
#[derive(Debug, Clone, Copy)]
pub(super) struct Exposure {
    pub party: Party,
    /// In coins.
    pub funds: u64,
    /// Coins paid at the end of each night.
    pub cost: u64,
    pub nights: u64,
    pub night_rounds: u64,
    /// What must be left in hand, in millionths of an ante.
    pub reserve: Net,
    /// Whether running short counts after any round, or only once a night's cost is paid.
    pub after_every_round: bool,
}

impl Exposure {
    /// What is left of `funds`, without winnings or losses, after so many nights' costs.
    pub(super) fn left_of(&self, funds: u128, nights_paid: u64) -> i128 {
        funds as i128 - i128::from(self.cost) * i128::from(nights_paid)
    }
}

pub(super) trait Risk: Sync {
    fn is_solved(&self) -> bool;

    /// Makes ready to answer for these antes, beside those that a search can find.
    fn include(&mut self, antes: &[u64]) -> Result<()>;

    /// Tries antes that were skipped just past this one. `false` if there were none.
    fn refine(&mut self, ante: u64, toward: End) -> Result<bool>;

    fn ruin(&self, ante: u64) -> Result<f64>;

    /// `false` only if no ante that was tried in the range keeps ruin within `allowed`. For a range of
    /// one ante it is the plain answer.
    fn may_pass(&self, antes: RangeInclusive<u64>, allowed: f64) -> Result<bool>;

    /// The fewest coins that would keep ruin within `allowed` at this ante.
    fn funds_needed(&self, ante: u64, allowed: f64) -> Result<u128>;
}

/// What it takes to measure a risk by simulation.
#[derive(Clone, Copy)]
pub(super) struct Trials<'a> {
    pub game: &'a dyn Money,
    pub seed: u64,
    pub count: u64,
    pub runner: &'a Runner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Smallest,
    Largest,
}
