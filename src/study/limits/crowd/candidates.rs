//! Judges pairs of limits against the owner's goals, and chooses the pair to post.

use std::cmp::Reverse;

use crate::game::AnteLimits;
use crate::stats::{Estimate, Figure};
use crate::study::crowd::HouseFigures;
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

    /// How far `value` is on the right side of the goal, or negative if on the wrong side. It is
    /// relative to the cost or to the risk allowed, so that the three goals can be compared.
    fn margin(self, value: f64, goals: &Limits) -> f64 {
        match self {
            Self::Profit => value / goals.house.cost.max(1) as f64,
            Self::Ruin => (goals.house.max_ruin - value) / goals.house.max_ruin.max(0.01),
            Self::Survival => (value - goals.min_survival) / (1.0 - goals.min_survival).max(0.01),
        }
    }

    /// Compares the goal with the figure's 95% interval, widened by the factor `caution`. A goal
    /// inside the interval is too close to call. `bank` is an index into the simulation's banks.
    pub(super) fn verdict(
        self,
        figures: &HouseFigures,
        bank: usize,
        goals: &Limits,
        caution: f64,
    ) -> GoalVerdict {
        let figure = match self {
            Self::Profit => &figures.profit_per_night,
            Self::Ruin => &figures.ruin_by_bank[bank],
            Self::Survival => &figures.guest_survival,
        };
        let Some(Estimate { value, interval: Some((low, high)), .. }) = figure.estimate else {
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

/// All that the choice between pairs of limits rests on, for one pair and one bank.
#[derive(Debug, Clone)]
pub(super) struct Standing {
    pub limits: AnteLimits,
    /// The mean take of a night, in coins.
    pub take: f64,
    pub verdicts: [GoalVerdict; LimitGoal::ALL.len()],
}

impl Standing {
    /// The worst of the three goals' verdicts.
    pub(super) fn verdict(&self) -> GoalVerdict {
        self.verdicts.into_iter().fold(GoalVerdict::Met, GoalVerdict::min)
    }

    /// The goals that the pair fails or, if it fails none, those that are too close to call.
    pub(super) fn goals_missed(&self) -> Vec<LimitGoal> {
        let worst = self.verdict().min(GoalVerdict::TooClose);
        LimitGoal::ALL.into_iter().filter(|&goal| self.verdicts[goal as usize] == worst).collect()
    }
}

/// Chooses the pair to post. Of those that meet the goals, and take within [`TAKE_TOLERANCE`] of
/// the best of them, it is the first by [`preference`].
pub(super) fn choose(pairs: &[Standing]) -> Option<usize> {
    let met = || pairs.iter().enumerate().filter(|(_, it)| it.verdict() == GoalVerdict::Met);
    let least = met().map(|(_, it)| it.take).reduce(f64::max)? * (1.0 - TAKE_TOLERANCE);
    let equals = met().filter(|(_, it)| it.take >= least);
    equals.min_by_key(|(_, it)| preference(it.limits)).map(|(at, _)| at)
}

/// Sorts wider limits first: by the lowest minimum, and then by the highest maximum.
pub(super) fn preference(limits: AnteLimits) -> impl Ord {
    (limits.min, Reverse(limits.max))
}

/// How a crowd's table fares under one minimum and maximum.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub(crate) limits: AnteLimits,
    /// For the crowd as it was described.
    pub(crate) figures: HouseFigures,
    /// The largest of each figure over the crowds that are judged. They have no estimate unless all
    /// of those were played.
    pub(crate) worst_ruin: Figure,
    pub(crate) worst_bank_needed: Figure,
    standing: Standing,
}

impl Candidate {
    /// `judged` has the figures for each crowd that is judged, if it was played. The first is the
    /// crowd as described, which must have been.
    pub(super) fn new(standing: Standing, judged: Vec<Option<HouseFigures>>) -> Self {
        let worst = |figure: fn(&HouseFigures) -> &Figure| {
            let all: Option<Vec<_>> =
                judged.iter().map(|it| figure(it.as_ref()?).estimate).collect();
            // Of equal estimates, such as two of 0, the one that could be highest is the worse.
            let order = |it: &Estimate| (it.value, it.std_error);
            let worst = all.and_then(|all| {
                all.into_iter().reduce(|a, b| if order(&b) > order(&a) { b } else { a })
            });
            worst.map(Figure::estimated).unwrap_or_default()
        };
        Self {
            limits: standing.limits,
            worst_ruin: worst(|it| &it.house_ruin),
            worst_bank_needed: worst(|it| &it.bank_needed),
            figures: judged.into_iter().next().flatten().expect("the pair has been played"),
            standing,
        }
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

    /// The chance that the bank runs out over all the nights, if the guests play as described.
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

    /// The highest chance of ruin among the crowds that are judged: as described, with best play,
    /// and with everyone making an optional side bet. See [`Limits::as_described`].
    ///
    /// A pair that fails on profit or survival may have none.
    pub fn worst_house_ruin(&self) -> Option<Estimate> {
        self.worst_ruin.estimate
    }

    /// The smallest bank that keeps ruin within its goal for all the crowds that are judged, in
    /// coins. There may be none for a pair that was ruled out after few trials.
    pub fn worst_bank_needed(&self) -> Option<Estimate> {
        self.worst_bank_needed.estimate.filter(|needed| needed.interval.is_some())
    }

    pub(crate) fn verdict(&self) -> GoalVerdict {
        self.standing.verdict()
    }

    pub(super) fn fails(&self, goal: LimitGoal) -> bool {
        self.standing.verdicts[goal as usize] == GoalVerdict::Failed
    }
}

#[cfg(feature = "cli")]
impl Candidate {
    /// The goals that the pair fails or, if it fails none, those that are too close to call.
    pub(crate) fn goals_missed(&self) -> Vec<LimitGoal> {
        self.standing.goals_missed()
    }

    pub(crate) fn meets(&self, goal: LimitGoal) -> bool {
        self.standing.verdicts[goal as usize] == GoalVerdict::Met
    }

    /// The figure by which `goal` is judged.
    pub(crate) fn figure(&self, goal: LimitGoal) -> &Figure {
        match goal {
            LimitGoal::Profit => &self.figures.profit_per_night,
            LimitGoal::Ruin if self.worst_ruin.estimate.is_some() => &self.worst_ruin,
            LimitGoal::Ruin => &self.figures.house_ruin,
            LimitGoal::Survival => &self.figures.guest_survival,
        }
    }

    /// How many goals this pair fails, and the sum of its shortfalls. The nearest miss has the
    /// least.
    pub(super) fn distance(&self, goals: &Limits) -> (usize, f64) {
        let short = |goal: LimitGoal| {
            let estimate = self.figure(goal).estimate;
            estimate.map_or(f64::INFINITY, |it| (-goal.margin(it.value, goals)).max(0.0))
        };
        let failed = LimitGoal::ALL.into_iter().filter(|&goal| self.fails(goal));
        (failed.count(), LimitGoal::ALL.into_iter().map(short).sum())
    }
}
