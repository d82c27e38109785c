//! What every game must provide, so that studies can work with any of them.
//!
//! - [`RuleSet`]: its rules, and the keys that set them.
//! - [`Game`]: counting and simulating single rounds.
//! - [`GameOdds`]: the figures that result.
//! - [`Money`]: what a round pays, for studies that follow a purse or a bank.
//! - [`OpenTable`]: rounds for guests who come and go.

mod coins;
mod keys;
mod label;
mod money;
pub(crate) mod number;
mod odds;
mod open_table;
mod payoff;
mod pot;
pub(crate) mod range;

use std::ops::RangeInclusive;

pub(crate) use coins::{
    ANTE, AnteLimits, MAX_ANTE, Net, NetChances, UNIT, in_antes, in_coins, usual_antes,
    whole_coin_step,
};
pub(crate) use keys::{
    Choice, Conflict, Key, KeyHelp, Menu, RuleSet, RuleValue, Rulebook, Share, ante_key, key_name,
    parse_flag,
};
pub(crate) use label::{Label, RAISE_JOIN, RULE_SET, SideBet, Skill, rule_set};
pub(crate) use label::{PlayerAdvantage, seat_by_seat};
pub(crate) use money::{MeanAndVariance, Money, Party, PlayBlock, Returns};
pub use odds::Odds;
pub(crate) use odds::Summary;
pub(crate) use odds::{GameOdds, METRICS, Sample, metrics_table};
pub(crate) use open_table::{
    ChairResults, Dealer, DealtRounds, OpenTable, PotGames, RunningTotal, TakeBounds,
};
pub(crate) use payoff::{Payoff, Round};
pub(crate) use pot::{Cut, PotCut, PotOdds, Rounding};

use crate::engine::{Engine, Plan, Runner};
use crate::stats::Ratio;

/// The few exact figures by which rule sets are compared.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Headline {
    /// The house edge over the whole table.
    pub house_edge: Ratio,
    /// Seat 1's win rate, or the first player's if the game has a turn order.
    pub win_rate: Ratio,
    /// Seat 1's fold rate, if the game has a fold.
    pub fold_rate: Option<Ratio>,
    /// The variance of seat 1's net result, in antes squared.
    pub variance: Ratio,
    /// `None` unless the game has a turn order.
    pub first_mover_advantage: Option<Ratio>,
    /// `None` unless the players have choices to make.
    pub skill: Option<Skill>,
}

/// Ranges that are sure to hold a rule set's figures, and are far quicker to find.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RoughFigures {
    pub house_edge: RangeInclusive<f64>,
    pub fold_rate: RangeInclusive<f64>,
}

/// The metric of the whole table that a requested precision applies to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MainMetric {
    pub name: &'static str,
    /// The metric's variance in a single round, which decides how many rounds a precision needs.
    pub variance: f64,
}

/// A game with its rules, players and strategies fixed.
pub(crate) trait Game {
    /// What happened over many rounds, in whole numbers.
    type Tally;
    type Odds: GameOdds;

    fn label(&self) -> Label;

    /// The house edge over the whole table. It is quicker to find than the whole [`Headline`].
    fn house_edge(&self) -> Ratio;

    /// Seat 1's fold rate, if the game has a fold.
    fn fold_rate(&self) -> Option<Ratio> {
        None
    }

    fn headline(&self) -> Headline;

    fn main_metric(&self) -> MainMetric;

    /// Simulates the rounds of `plan` on `engine`, as part of a task of the `runner`.
    fn play(&self, engine: Engine, plan: Plan, runner: &Runner) -> Self::Tally;

    /// Computes every figure exactly. If `played` holds a simulation's tally and seed, each figure
    /// also gets an estimate.
    fn figure(&self, played: Option<(&Self::Tally, u64)>) -> Self::Odds;

    fn exact(&self) -> Self::Odds {
        self.figure(None)
    }

    fn simulate(&self, engine: Engine, plan: Plan, runner: &Runner) -> Self::Odds {
        runner.task(Some(plan.total), plan.unit, || self.simulate_within_task(engine, plan, runner))
    }

    fn simulate_within_task(&self, engine: Engine, plan: Plan, runner: &Runner) -> Self::Odds {
        self.figure(Some((&self.play(engine, plan, runner), plan.seed)))
    }
}
