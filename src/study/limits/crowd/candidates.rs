//! Pairs of limits, judged against the owner's goals.

use std::cmp::Reverse;

use super::HouseFigures;
use crate::game::AnteLimits;
use crate::stats::{Estimate, Figure};
use crate::study::limits::Limits;

/// Expected takes within this share of the best count as equal.
pub(crate) const AS_GOOD: f64 = 0.02;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Profit,
    Ruin,
    Survival,
}

/// Worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Failed,
    TooClose,
    Met,
}

impl Goal {
    pub(crate) const ALL: [Self; 3] = [Self::Profit, Self::Ruin, Self::Survival];

    pub(crate) fn figure(self, figures: &HouseFigures) -> &Figure {
        match self {
            Self::Profit => &figures.profit_per_night,
            Self::Ruin => &figures.house_ruin,
            Self::Survival => &figures.guest_survival,
        }
    }

    /// By how much a value passes the goal, as a share of what the goal leaves room for.
    fn margin(self, value: f64, goals: &Limits) -> f64 {
        match self {
            Self::Profit => value / goals.house.cost.max(1) as f64,
            Self::Ruin => (goals.max_ruin - value) / goals.max_ruin.max(0.01),
            Self::Survival => (value - goals.min_survival) / (1.0 - goals.min_survival).max(0.01),
        }
    }

    /// Whether the goal lies outside the figure's 95% interval, stretched by `caution`.
    fn verdict(self, figures: &HouseFigures, goals: &Limits, caution: f64) -> Verdict {
        let Some(Estimate { value, interval: Some((low, high)), .. }) =
            self.figure(figures).estimate
        else {
            // A table that nobody sits at is no answer, whatever it costs.
            return if figures.has_guests { Verdict::TooClose } else { Verdict::Failed };
        };
        let is_met = |end: f64| {
            let end = value + (end - value) * caution;
            self.margin(if self == Self::Profit { end } else { end.clamp(0.0, 1.0) }, goals) >= 0.0
        };
        match [low, high].map(is_met) {
            [true, true] => Verdict::Met,
            [false, false] => Verdict::Failed,
            _ => Verdict::TooClose,
        }
    }
}

/// How a crowd's table fares under one minimum and maximum.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub(crate) limits: AnteLimits,
    pub(crate) figures: HouseFigures,
    verdicts: [Verdict; Goal::ALL.len()],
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
            verdicts: Goal::ALL.map(|goal| goal.verdict(&figures, goals, caution)),
            figures,
        }
    }

    /// Under rules that good players beat, no profit can be counted on.
    pub(super) fn fail_on_profit(&mut self) {
        self.verdicts[Goal::Profit as usize] = Verdict::Failed;
    }

    /// In coins.
    pub fn minimum(&self) -> u64 {
        self.limits.min
    }

    /// In coins.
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

    /// Whether it was shown to meet all three goals. One that is too close to call does not.
    pub fn meets_goals(&self) -> bool {
        self.verdict() == Verdict::Met
    }

    /// That of the goal on which it does worst.
    pub(crate) fn verdict(&self) -> Verdict {
        self.verdicts.into_iter().min().unwrap_or(Verdict::Met)
    }

    pub(crate) fn goals_with(&self, verdict: Verdict) -> impl Iterator<Item = Goal> {
        Goal::ALL.into_iter().filter(move |&goal| self.verdicts[goal as usize] == verdict)
    }

    /// The goals that it fails, and then by how much in all. The nearest miss has the least.
    pub(super) fn distance(&self, goals: &Limits) -> (usize, f64) {
        let short = |goal: Goal| {
            let estimate = goal.figure(&self.figures).estimate;
            estimate.map_or(f64::INFINITY, |it| (-goal.margin(it.value, goals)).max(0.0))
        };
        (self.goals_with(Verdict::Failed).count(), Goal::ALL.into_iter().map(short).sum())
    }
}

/// The least take that is as good as that of the best pair that meets the goals.
pub(super) fn take_to_match(candidates: &[Candidate]) -> Option<f64> {
    let takes = candidates.iter().filter(|it| it.meets_goals()).map(|it| it.figures.take_per_night);
    takes.reduce(f64::max).map(|best| best * (1.0 - AS_GOOD))
}

/// Of the pairs that meet the goals and take as much as any, the widest.
pub(super) fn choose(candidates: &[Candidate]) -> Option<usize> {
    let least = take_to_match(candidates)?;
    let equals = (candidates.iter().enumerate())
        .filter(|(_, it)| it.meets_goals() && it.figures.take_per_night >= least);
    equals.min_by_key(|(_, it)| (it.minimum(), Reverse(it.maximum()))).map(|(at, _)| at)
}
