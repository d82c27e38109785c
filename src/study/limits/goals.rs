//! The goals that limits must meet, and the cases in which each is judged. A crowd, a full table,
//! `takings` and `report` all judge by this one list.

use std::fmt;
use std::ops::RangeInclusive;

use super::Limits;
use crate::engine::Runner;
use crate::error::Result;
use crate::game::{AnteLimits, MAX_ANTE};
use crate::stats::{Exact, Figure, Ratio};
use crate::study::cases::WhatIf::{AsDescribed, BestPlay, SideBet, Stranger};
use crate::study::cases::{CaseGames, WhatIf};
use crate::study::house::{House, round_bank_up};
use crate::study::risk::{Exposure, Risk, tolerated};

/// Something that limits must achieve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// A night's mean take is above zero, even if every guest plays best.
    Edge,
    /// A night's mean take covers the cost, even if every guest plays best.
    Profit,
    /// House ruin is at most [`Limits::max_ruin`]. That holds too if every guest plays best, if a
    /// stranger stakes the maximum, and if every guest makes an optional side bet.
    Ruin,
    /// One player who stakes the maximum all night, once in 30 nights, leaves house ruin within its
    /// goal.
    Ceiling,
    /// At least [`Limits::min_survival`] of those who play are not ruined.
    Survival,
    /// At most [`Limits::max_priced_out`] of all who come will not sit down.
    PricedOut,
    /// In craps, the minimum is at least five times the fee.
    Cut,
}

/// A goal is met if its figure lies in the `allowed` range in each of its `cases`.
struct Definition {
    goal: Goal,
    name: &'static str,
    cases: &'static [WhatIf],
    allowed: fn(&Goals) -> RangeInclusive<f64>,
}

/// The smallest take that counts as above zero, in coins. Rounding can leave a few millionths.
const LEAST_TAKE: f64 = 1e-5;

const NOTHING: RangeInclusive<f64> = RangeInclusive::new(1.0, 0.0);

/// In the order of [`Goal`]. The comments name each goal's figure.
const DEFINITIONS: [Definition; 7] = [
    // A night's mean take.
    Definition {
        goal: Goal::Edge,
        name: "edge",
        cases: &[BestPlay],
        allowed: |goals| if goals.can_have_edge { LEAST_TAKE..=f64::INFINITY } else { NOTHING },
    },
    // A night's mean take.
    Definition {
        goal: Goal::Profit,
        name: "profit",
        cases: &[AsDescribed, BestPlay],
        allowed: |goals| goals.settings.house.cost as f64..=f64::INFINITY,
    },
    // The chance that the bank runs out.
    Definition {
        goal: Goal::Ruin,
        name: "ruin",
        cases: &[AsDescribed, BestPlay, Stranger, SideBet],
        allowed: |goals| chance_up_to(goals.settings.house.max_ruin),
    },
    // The maximum.
    Definition {
        goal: Goal::Ceiling,
        name: "ceiling",
        cases: &[AsDescribed],
        allowed: |goals| 0.0..=goals.ceiling() as f64,
    },
    // The share of players who are ruined.
    Definition {
        goal: Goal::Survival,
        name: "survival",
        cases: &[AsDescribed],
        allowed: |goals| chance_up_to(goals.settings.player_risk_allowed()),
    },
    // The share of all who come that are priced out.
    Definition {
        goal: Goal::PricedOut,
        name: "priced-out",
        cases: &[AsDescribed],
        allowed: |goals| chance_up_to(goals.settings.priced_out_allowed()),
    },
    // The minimum.
    Definition {
        goal: Goal::Cut,
        name: "cut",
        cases: &[AsDescribed],
        allowed: |goals| goals.lowest_minimum as f64..=f64::INFINITY,
    },
];

/// A widened interval may reach past 0 or 1, which must not count against it.
fn chance_up_to(most: f64) -> RangeInclusive<f64> {
    f64::NEG_INFINITY..=if most < 1.0 { tolerated(most) } else { f64::INFINITY }
}

impl Goal {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        DEFINITIONS.iter().map(|definition| definition.goal)
    }

    /// The name in the column `fails`, such as `priced-out`.
    pub fn name(self) -> &'static str {
        DEFINITIONS[self as usize].name
    }

    /// The cases in which the goal is judged, at a table that has them.
    pub(crate) fn cases(self) -> &'static [WhatIf] {
        DEFINITIONS[self as usize].cases
    }

    /// The figure of a goal that follows from the `limits` alone.
    pub(super) fn figure_of(self, limits: AnteLimits) -> Option<f64> {
        match self {
            Self::Ceiling => Some(limits.max as f64),
            Self::Cut => Some(limits.min as f64),
            _ => None,
        }
    }
}

/// Whether a goal is met. The variants are ordered from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Failed,
    /// The goal is too close to call, or its figure is not known yet.
    Open,
    Met,
}

/// The verdict on each goal, for one pair of limits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Standing([Verdict; DEFINITIONS.len()]);

impl Standing {
    pub(super) fn new(mut verdict: impl FnMut(Goal) -> Verdict) -> Self {
        Self(DEFINITIONS.each_ref().map(|definition| verdict(definition.goal)))
    }

    pub(crate) fn on(self, goal: Goal) -> Verdict {
        self.0[goal as usize]
    }

    /// The worst of the goals' verdicts.
    pub(crate) fn verdict(self) -> Verdict {
        self.0.into_iter().fold(Verdict::Met, Verdict::min)
    }

    /// The goals that are failed or, if none is, those that are open.
    pub(crate) fn goals_missed(self) -> Vec<Goal> {
        let worst = self.verdict().min(Verdict::Open);
        Goal::all().filter(|&goal| self.on(goal) == worst).collect()
    }
}

impl fmt::Debug for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.verdict(), self.goals_missed())
    }
}

/// The owner's settings, with what the game adds to them: all that a verdict rests on but the
/// figures.
#[derive(Debug, Clone)]
pub(crate) struct Goals {
    pub settings: Limits,
    /// The cases that this table has.
    pub(super) cases: Vec<WhatIf>,
    /// `false` if the rules leave the house no edge at any limits, or good players beat them.
    pub can_have_edge: bool,
    pub lowest_minimum: u64,
    /// An ante, and the bank that puts the ceiling at that ante. The two are in proportion.
    bank_at_ceiling: (u64, u128),
    /// The range that each goal allows, which follows from the fields above.
    allowed: Vec<RangeInclusive<f64>>,
}

/// The ceiling allows for one player's whole night in each this many nights.
const NIGHTS_PER_BIG_PLAYER: u64 = 30;

/// A ceiling that is too large to solve is simulated for at least this many nights.
const MIN_CEILING_NIGHTS: u64 = 8192;

impl Goals {
    pub(super) fn new(
        settings: &Limits,
        games: &CaseGames,
        cases: Vec<WhatIf>,
        runner: &Runner,
    ) -> Result<Self> {
        let (best, is_beaten) = (games.in_case(BestPlay), games.described.label().beaten());
        let payoff = best.money().payoff();
        let best_take = payoff.mean_take(&best.house_edge(), MAX_ANTE);
        let goals = Self {
            settings: settings.clone(),
            cases,
            can_have_edge: is_beaten.is_none()
                && (settings.as_described || best_take > Ratio::ZERO),
            lowest_minimum: payoff.lowest_fair_ante(),
            bank_at_ceiling: bank_at_ceiling(&settings.house, games, runner)?,
            allowed: Vec::new(),
        };
        Ok(goals.with(|unchanged| unchanged))
    }

    /// These goals with one of the owner's settings changed. The ceiling does not follow a change
    /// of the nights or of the ruin allowed.
    pub(super) fn with(&self, change: impl FnOnce(Limits) -> Limits) -> Self {
        let goals = Self { settings: change(self.settings.clone()), ..self.clone() };
        Self { allowed: DEFINITIONS.iter().map(|it| (it.allowed)(&goals)).collect(), ..goals }
    }

    /// The highest maximum that the bank allows for one big player.
    pub(crate) fn ceiling(&self) -> u64 {
        let (ante, bank) = self.bank_at_ceiling;
        let ceiling = (u128::from(self.settings.house.bank) * u128::from(ante)).checked_div(bank);
        ceiling.map_or(MAX_ANTE, |ceiling| ceiling.min(MAX_ANTE.into()) as u64)
    }

    /// The smallest bank whose ceiling allows this `maximum`.
    pub(super) fn bank_for_ceiling(&self, maximum: u64) -> u128 {
        let (ante, bank) = self.bank_at_ceiling;
        (bank * u128::from(maximum)).div_ceil(ante.into())
    }

    /// A bank that is enough for this `maximum`, if `for_ruin` is enough for the goal of ruin.
    pub(super) fn bank_to_name(&self, for_ruin: u128, maximum: u64) -> u128 {
        round_bank_up(for_ruin.max(self.bank_for_ceiling(maximum)))
    }

    /// The cases in which `goal` is judged at this table.
    pub(crate) fn cases_of(&self, goal: Goal) -> impl Iterator<Item = WhatIf> {
        let cases = if self.settings.as_described { &[AsDescribed] } else { goal.cases() };
        cases.iter().copied().filter(|case| self.cases.contains(case))
    }

    /// `limits` in each case in which some goal is judged, as described first.
    pub(super) fn judged(&self, limits: AnteLimits) -> impl Iterator<Item = (AnteLimits, WhatIf)> {
        let is_judged =
            |&case: &WhatIf| Goal::all().any(|goal| self.cases_of(goal).any(|it| it == case));
        WhatIf::ALL.into_iter().filter(is_judged).map(move |case| (limits, case))
    }

    pub(super) fn allowed(&self, goal: Goal) -> &RangeInclusive<f64> {
        &self.allowed[goal as usize]
    }

    /// Judges `goal` in one case, by the ends of the range in which its figure lies.
    pub(super) fn verdict(&self, goal: Goal, (low, high): (f64, f64)) -> Verdict {
        let allowed = self.allowed(goal);
        if allowed.is_empty() || high < *allowed.start() || low > *allowed.end() {
            Verdict::Failed
        } else if allowed.contains(&low) && allowed.contains(&high) {
            Verdict::Met
        } else {
            Verdict::Open
        }
    }
}

/// Finds the bank that one seat alone needs, playing best and making any optional side bet. With no
/// cost, that bank is in proportion to the ante, so one ante gives the ceiling for every bank.
fn bank_at_ceiling(house: &House, games: &CaseGames, runner: &Runner) -> Result<(u64, u128)> {
    let mut rules = games.scenario.rules.clone();
    if games.side_bet.is_some() {
        rules.set("side_bet", "1")?;
    }
    let alone = games.scenario.another(rules).solve()?;
    let (alone, nights) = (alone.money(), house.nights.div_ceil(NIGHTS_PER_BIG_PLAYER));
    // The seed is fixed, so that even a ceiling that must be simulated is the same in every run.
    let trials = Some(house.total_nights().max(MIN_CEILING_NIGHTS).div_ceil(nights));
    let house = House { nights, cost: 0, seed: 0, trials, ..*house };
    // At this ante the bank moves by whole coins, so no part of a coin is lost to rounding.
    let ante = alone.whole_coin_step();
    let risk = Risk::new(Exposure::of_bank(&house), alone, &house, runner)?;
    Ok((ante, runner.search("banks tried", || risk.funds_needed(ante, house.max_ruin))?))
}

/// The range in which a chance lies. One that was solved is 0 only if it is impossible.
pub(super) fn range_of(chance: &Figure) -> (f64, f64) {
    match (&chance.exact, chance.estimate) {
        (Some(Exact::Chance(chance)), _) => (chance.shown(), chance.shown()),
        (_, estimate) => estimate.map_or((0.0, 1.0), |estimate| estimate.widened(1.0)),
    }
}

/// Changes to the owner's settings with which some limits would meet every goal, on any seed. A
/// setting that can stay as it is has `None`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Remedy {
    pub limits: AnteLimits,
    pub bank: Option<u128>,
    pub cost: Option<u64>,
    pub purse: Option<u128>,
    pub min_survival: Option<f64>,
    pub max_priced_out: Option<f64>,
}

impl Remedy {
    pub(super) fn none(limits: AnteLimits) -> Self {
        Self {
            limits,
            bank: None,
            cost: None,
            purse: None,
            min_survival: None,
            max_priced_out: None,
        }
    }

    /// How many settings must change.
    pub(crate) fn changes(&self) -> usize {
        let Self { bank, cost, purse, min_survival, max_priced_out, .. } = self;
        let changed = [
            bank.is_some(),
            cost.is_some(),
            purse.is_some(),
            min_survival.is_some(),
            max_priced_out.is_some(),
        ];
        changed.into_iter().filter(|&is_changed| is_changed).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;
    use crate::Scenario;

    fn goals(rules: Rules, settings: Limits) -> Goals {
        let runner = Runner::new(None).unwrap();
        let games = CaseGames::solve(&Scenario::new(rules)).unwrap();
        Goals::new(&settings, &games, games.of_crowd(false), &runner).unwrap()
    }

    #[test]
    fn each_goal_finds_its_own_definition() {
        assert!(Goal::all().map(|goal| goal as usize).eq(0..DEFINITIONS.len()));
    }

    #[test]
    fn the_ceiling_is_the_highest_maximum_of_one_seat_for_one_night_in_thirty() {
        let rules = Rules::hand().changed("ties=dealer");
        let ceiling = |settings| goals(rules.clone(), settings).ceiling();
        assert_eq!([5000, 20_000].map(|bank| ceiling(Limits::new(1).bank(bank))), [96, 384]);
        assert_eq!(goals(Rules::craps(), Limits::new(1).bank(0)).ceiling(), MAX_ANTE);

        let rules = Rules::hand().changed("sides=6 ties=dealer commission=5% side.quads=9");
        let goals = goals(rules.clone(), Limits::new(1).nights(61).bank(7777));
        let alone = Limits::new(1).nights(3).cost(0).bank(7777).trials(1);
        let alone = alone.run(&Scenario::new(rules.changed("side_bet=1"))).unwrap();
        let ceiling = goals.ceiling();
        assert_eq!(
            [ceiling, ceiling + 1].map(|it| alone.at(it).house_ruin() <= 0.01),
            [true, false]
        );
        assert_eq!(
            [ceiling, ceiling + 1].map(|it| goals.bank_for_ceiling(it) <= 7777),
            [true, false]
        );
    }

    #[test]
    fn a_goal_is_judged_by_both_ends_of_its_figure() {
        let goals = goals(Rules::craps().changed("fee=3"), Limits::new(1).max_ruin(0.25));
        let verdicts =
            [(-0.1, 0.25), (0.2, 0.3), (0.26, 1.2)].map(|it| goals.verdict(Goal::Ruin, it));
        assert_eq!(verdicts, [Verdict::Met, Verdict::Open, Verdict::Failed]);
        let verdicts = [14.0, 15.0].map(|minimum| goals.verdict(Goal::Cut, (minimum, minimum)));
        assert_eq!(verdicts, [Verdict::Failed, Verdict::Met]);
    }
}
