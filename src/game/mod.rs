//! What any game offers: the [`Game`] trait, rule keys, money and results.

mod keys;
pub(crate) mod number;
mod odds;
mod share;

pub(crate) use keys::{
    Choice, Conflict, Key, KeyHelp, RuleSet, RuleValue, Rulebook, key_name, parse_flag,
};
pub use odds::Odds;
pub(crate) use odds::{DetailRow, Label, Sample};
pub(crate) use share::Share;

use crate::engine::{Block, Dice, Engine, Plan, Runner};
use crate::stats::Ratio;

/// Money is counted in millionths of an ante or of a coin. Odds have two decimals and shares
/// four, so every payout is a whole number of them.
pub(crate) const UNIT: u64 = 1_000_000;

/// The result of a round, in millionths of an ante.
pub(crate) type Net = i64;

/// One ante, as a [`Net`].
pub(crate) const ANTE: Net = UNIT as Net;

/// The largest ante, in coins, that a table may post.
pub(crate) const MAX_ANTE: u64 = 1_000_000_000;

/// Each possible net result, lowest first, with its chance.
pub(crate) type NetChances = Vec<(Net, f64)>;

/// Fills a block with the net results of freshly played rounds.
pub(crate) type PlayBlock<'a> = Box<dyn FnMut(&mut Dice, &mut Block<Net>) + Send + 'a>;

/// Whose money is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Party {
    /// The player in this chair, counted from 0.
    Chair(usize),
    /// The house, with every chair taken at the same ante.
    House,
}

/// The posted limits on the ante, in coins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
}

/// The few exact figures by which rule sets are compared.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Headline {
    /// The table's.
    pub house_edge: Ratio,
    /// Seat 1's, in a game with a fold.
    pub fold_rate: Option<Ratio>,
    /// Of seat 1's net result, in antes squared.
    pub variance: Ratio,
    /// In a game with a turn order.
    pub first_mover_advantage: Option<Ratio>,
}

/// A game with its rules, players and strategies fixed.
pub(crate) trait Game: Send + Sync {
    fn label(&self) -> Label;

    /// Every figure, counted exactly.
    fn exact(&self) -> Odds;

    /// Every figure, estimated beside its exact value.
    fn simulate(&self, engine: Engine, plan: Plan, runner: &Runner) -> Odds;

    fn headline(&self) -> Headline;

    /// The table metric that `--precision` bounds, and its variance over one round.
    fn precision_target(&self) -> (&'static str, f64);

    fn ante_limits(&self) -> AnteLimits;

    /// How many antes a purse must hold to play a round.
    fn cover(&self) -> u64;

    /// Chairs among which the one that fares worst is sure to be.
    fn chairs_at_risk(&self) -> Vec<usize>;

    /// The exact mean and variance of the house's take from one round, in antes.
    fn take(&self) -> (Ratio, Ratio);

    /// The distribution of one round's result, unless it is too large to work out.
    fn net_chances(&self, party: Party) -> Option<NetChances>;

    /// Plays rounds with real dice, on the fast engine.
    fn rounds(&self, party: Party) -> PlayBlock<'_>;
}
