//! What any game offers: the [`Game`] and [`Money`] traits, rule keys and results.

mod keys;
mod label;
mod money;
pub(crate) mod number;
mod odds;
mod open_table;

pub(crate) use keys::{
    Choice, Conflict, Key, KeyHelp, RuleSet, RuleValue, Rulebook, Share, ante_key, key_name,
    parse_flag,
};
pub(crate) use label::{Beaten, Label, RAISE_JOIN, SideBet, Skill, seat_by_seat};
pub(crate) use money::{
    ANTE, AnteLimits, MAX_ANTE, Money, Net, NetChances, Party, PlayBlock, Returns, Spread, UNIT,
    in_antes, in_coins, whole_coin_step,
};
pub use odds::Odds;
pub(crate) use odds::{GameOdds, METRICS, Sample, Summary, metrics_table};
pub(crate) use open_table::{Chairs, Dealer, OpenTable, RunningTotal, Swing, Wager};

use crate::engine::{Engine, Plan, Runner};
use crate::stats::Ratio;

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
    /// In a game with choices.
    pub skill: Option<Skill>,
}

/// The table metric that a wanted precision bounds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MainMetric {
    pub name: &'static str,
    /// Over one round.
    pub variance: f64,
}

/// A game with its rules, players and strategies fixed.
pub(crate) trait Game {
    /// What happened over many rounds, in whole numbers.
    type Tally;
    type Odds: GameOdds;

    fn label(&self) -> Label;

    fn headline(&self) -> Headline;

    fn main_metric(&self) -> MainMetric;

    fn play(&self, engine: Engine, plan: Plan, runner: &Runner) -> Self::Tally;

    /// Every figure, counted exactly and estimated from any tally, which comes with its seed.
    fn figure(&self, played: Option<(&Self::Tally, u64)>) -> Self::Odds;

    fn exact(&self) -> Self::Odds {
        self.figure(None)
    }

    fn simulate(&self, engine: Engine, plan: Plan, runner: &Runner) -> Self::Odds {
        self.figure(Some((&self.play(engine, plan, runner), plan.seed)))
    }
}
