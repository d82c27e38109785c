//! Judges pairs of limits against the owner's goals, chooses the pair to post, and holds the
//! resulting advice.

use std::cmp::Reverse;
#[cfg(any(test, feature = "cli"))]
use std::collections::BTreeSet;
use std::fmt;

use crate::game::{AnteLimits, Label};
use crate::stats::{Check, Estimate, Figure, disagreements};
use crate::study::crowd::{Crowd, HouseFigures};
use crate::study::limits::Limits;

/// Expected takes within this share of the best count as equal.
pub(crate) const TAKE_TOLERANCE: f64 = 0.02;

/// The three things that a pair of limits must achieve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LimitGoal {
    Profit,
    Ruin,
    Survival,
}

/// Whether a goal is met. The variants are ordered from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GoalVerdict {
    Failed,
    TooClose,
    Met,
}

impl LimitGoal {
    pub(crate) const ALL: [Self; 3] = [Self::Profit, Self::Ruin, Self::Survival];

    pub(crate) fn figure(self, figures: &HouseFigures) -> &Figure {
        match self {
            Self::Profit => &figures.profit_per_night,
            Self::Ruin => &figures.house_ruin,
            Self::Survival => &figures.guest_survival,
        }
    }

    /// How far `value` is on the right side of the goal, or negative if on the wrong side. It is
    /// relative to the cost or to the risk allowed, so that the three goals can be compared.
    fn margin(self, value: f64, goals: &Limits) -> f64 {
        match self {
            Self::Profit => value / goals.house.cost.max(1) as f64,
            Self::Ruin => (goals.max_ruin - value) / goals.max_ruin.max(0.01),
            Self::Survival => (value - goals.min_survival) / (1.0 - goals.min_survival).max(0.01),
        }
    }

    /// Compares the goal with the figure's 95% interval, widened by the factor `caution`. A goal
    /// inside the interval is too close to call.
    fn verdict(self, figures: &HouseFigures, goals: &Limits, caution: f64) -> GoalVerdict {
        let Some(Estimate { value, interval: Some((low, high)), .. }) =
            self.figure(figures).estimate
        else {
            // A table that nobody sits at is no answer, whatever it costs.
            return if figures.has_guests { GoalVerdict::TooClose } else { GoalVerdict::Failed };
        };
        let is_met = |end: f64| {
            let end = value + (end - value) * caution;
            self.margin(if self == Self::Profit { end } else { end.clamp(0.0, 1.0) }, goals) >= 0.0
        };
        match [low, high].map(is_met) {
            [true, true] => GoalVerdict::Met,
            [false, false] => GoalVerdict::Failed,
            _ => GoalVerdict::TooClose,
        }
    }
}

/// How a crowd's table fares under one minimum and maximum.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub(crate) limits: AnteLimits,
    pub(crate) figures: HouseFigures,
    verdicts: [GoalVerdict; LimitGoal::ALL.len()],
}

impl Candidate {
    pub(super) fn new(
        limits: AnteLimits,
        figures: HouseFigures,
        goals: &Limits,
        caution: f64,
    ) -> Self {
        Self {
            limits,
            verdicts: LimitGoal::ALL.map(|goal| goal.verdict(&figures, goals, caution)),
            figures,
        }
    }

    /// Under rules that good players beat, no profit can be counted on.
    pub(super) fn fail_on_profit(&mut self) {
        self.verdicts[LimitGoal::Profit as usize] = GoalVerdict::Failed;
    }

    /// The minimum ante, in coins.
    pub fn minimum(&self) -> u64 {
        self.limits.min
    }

    /// The maximum ante, in coins.
    pub fn maximum(&self) -> u64 {
        self.limits.max
    }

    /// The mean take of a night less its cost, in coins.
    pub fn profit_per_night(&self) -> Option<Estimate> {
        self.figures.profit_per_night.estimate
    }

    /// The chance that the bank runs out, over all the nights.
    pub fn house_ruin(&self) -> Option<Estimate> {
        self.figures.house_ruin.estimate
    }

    /// The share of seated guests who are not ruined, if any sat down.
    pub fn guest_survival(&self) -> Option<Estimate> {
        self.figures.guest_survival.estimate
    }

    /// The share of all who come that will not play at these limits, if any came.
    pub fn priced_out_rate(&self) -> Option<Estimate> {
        self.figures.priced_out_rate.estimate
    }

    /// Whether this pair was shown to meet all three goals. One that is too close to call was not.
    pub fn meets_goals(&self) -> bool {
        self.verdict() == GoalVerdict::Met
    }

    /// The worst of the three goals' verdicts.
    pub(crate) fn verdict(&self) -> GoalVerdict {
        self.verdicts.into_iter().min().unwrap_or(GoalVerdict::Met)
    }

    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn goals_with(&self, verdict: GoalVerdict) -> impl Iterator<Item = LimitGoal> {
        LimitGoal::ALL.into_iter().filter(move |&goal| self.verdicts[goal as usize] == verdict)
    }

    /// How many goals this pair fails, and the sum of its shortfalls. The nearest miss has the
    /// least.
    #[cfg(any(test, feature = "cli"))]
    pub(super) fn distance(&self, goals: &Limits) -> (usize, f64) {
        let short = |goal: LimitGoal| {
            let estimate = goal.figure(&self.figures).estimate;
            estimate.map_or(f64::INFINITY, |it| (-goal.margin(it.value, goals)).max(0.0))
        };
        (self.goals_with(GoalVerdict::Failed).count(), LimitGoal::ALL.into_iter().map(short).sum())
    }
}

/// The least take that counts as equal to the best take of any pair that meets the goals.
pub(super) fn take_to_match(candidates: &[Candidate]) -> Option<f64> {
    let takes = candidates.iter().filter(|it| it.meets_goals()).map(|it| it.figures.take_per_night);
    takes.reduce(f64::max).map(|best| best * (1.0 - TAKE_TOLERANCE))
}

/// Chooses the pair to post. Of those that meet the goals and take within [`TAKE_TOLERANCE`] of the best,
/// it is the one with the lowest minimum, and then the highest maximum.
pub(super) fn choose(candidates: &[Candidate]) -> Option<usize> {
    let least = take_to_match(candidates)?;
    let equals = (candidates.iter().enumerate())
        .filter(|(_, it)| it.meets_goals() && it.figures.take_per_night >= least);
    equals.min_by_key(|(_, it)| (it.minimum(), Reverse(it.maximum()))).map(|(at, _)| at)
}

/// What a search for a crowd's [`Limits`] found.
#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct PairAdvice {
    pub(crate) label: Label,
    pub(crate) goals: Limits,
    pub(crate) crowd: Crowd,
    pub(super) candidates: Vec<Candidate>,
    pub(super) chosen: Option<usize>,
    pub(super) posted: Candidate,
    pub(super) best_play: Option<Candidate>,
    /// Whether all who sit down at the chosen pair already play their best.
    pub(crate) all_play_best: bool,
    pub(crate) whole_coin_step: u64,
    /// The trials played at all the tables together.
    pub(crate) trials_played: u64,
    pub(crate) checks: Vec<Check>,
}

impl PairAdvice {
    /// Every pair that was tried, by minimum and then by maximum.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The pair to post, if any meets the goals. None does under rules that best play beats, or
    /// whose optional side bet has an edge below zero.
    pub fn chosen(&self) -> Option<&Candidate> {
        self.chosen.map(|at| &self.candidates[at])
    }

    /// The limits that the rules post now.
    pub fn posted(&self) -> &Candidate {
        &self.posted
    }

    /// How the chosen pair would fare if every guest followed best play, unless they already do.
    pub fn best_play(&self) -> Option<&Candidate> {
        self.best_play.as_ref()
    }

    /// The cross-checks that failed. See [`Odds::disagreements`](crate::Odds::disagreements).
    pub fn disagreements(&self) -> Vec<&str> {
        disagreements(&self.checks, self.checks.len())
    }

    /// The minimums that were tried, lowest first.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn minimums(&self) -> Vec<u64> {
        self.candidates
            .iter()
            .map(Candidate::minimum)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn maximums(&self) -> Vec<u64> {
        self.candidates
            .iter()
            .map(Candidate::maximum)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// Whether `pair` has the last of the usual maximums, which no guest would stake more than.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn is_past_every_stake(&self, pair: &Candidate) -> bool {
        self.goals.maximums.is_empty() && self.maximums().last() == Some(&pair.maximum())
    }

    /// The pair that comes nearest to the goals, of those at which anyone sits down.
    #[cfg(feature = "cli")]
    pub(crate) fn nearest(&self) -> Option<&Candidate> {
        let seated = self.candidates.iter().filter(|it| it.figures.has_guests);
        seated.min_by(|a, b| {
            let (one, other) = (a.distance(&self.goals), b.distance(&self.goals));
            one.0.cmp(&other.0).then(one.1.total_cmp(&other.1))
        })
    }
}

impl fmt::Debug for PairAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PairAdvice").field("chosen", &self.chosen()).finish_non_exhaustive()
    }
}
