//! One pair of limits for a crowd: its figures in each case, and how they stand to the goals.

use std::sync::Arc;

use crate::game::AnteLimits;
use crate::stats::{Estimate, Figure};
use crate::study::cases::WhatIf;
use crate::study::crowd::HouseFigures;
use crate::study::limits::goals::{Goal, Goals, Standing, Verdict};

/// A pair of limits, with what is known of it before any night is played.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pair {
    pub limits: AnteLimits,
    /// The share of all who come that will not sit down.
    pub priced_out: f64,
    /// The range of the chance that the owner's own player is ruined at the minimum, or else 0.
    pub purse_ruin: (f64, f64),
    /// Whether the house cannot lose a round, so that only the cost can drain its bank.
    pub is_riskless: bool,
}

/// An index into the banks whose ruin is estimated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct BankId(pub usize);

pub(super) const OWN_BANK: BankId = BankId(0);

/// The goals for one bank, and how strictly figures are read.
#[derive(Clone)]
pub(super) struct Judge {
    pub goals: Goals,
    pub bank: BankId,
    /// The factor by which to widen the 95% intervals of figures from this many nights.
    pub caution: fn(&Goals, u64) -> f64,
}

impl Judge {
    /// The range in which the figure of `goal` lies for `pair`, given its `figures` in one case if
    /// that has been played.
    pub(super) fn range(
        &self,
        goal: Goal,
        pair: &Pair,
        figures: Option<&HouseFigures>,
    ) -> (f64, f64) {
        const UNKNOWN: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
        let (settings, exactly) = (&self.goals.settings, |figure: f64| (figure, figure));
        let widened =
            |estimate: Estimate, nights| estimate.widened((self.caution)(&self.goals, nights));
        let all_costs = u128::from(settings.house.cost) * u128::from(settings.house.nights);
        match (goal, figures) {
            // The user's own minimums are exempt.
            (Goal::Cut, _) if settings.minimums.contains(&pair.limits.min) => exactly(f64::MAX),
            _ if let Some(figure) = goal.figure_of(pair.limits) => exactly(figure),
            (Goal::PricedOut, _) => exactly(pair.priced_out),
            (Goal::Ruin, _) if pair.is_riskless && all_costs <= settings.house.bank.into() => {
                exactly(0.0)
            }
            // No night's expected take is below 0, so the sign of their mean is not in doubt.
            (Goal::Edge, Some(figures)) => exactly(figures.take.value),
            (Goal::Profit, Some(figures)) => widened(figures.take, figures.nights),
            (Goal::Ruin, Some(figures)) => (figures.ruin_by_bank[self.bank.0].estimate)
                .map_or(UNKNOWN, |ruin| widened(ruin, figures.nights)),
            (Goal::Survival, _) => {
                let (low, high) = match figures.map(|it| (it.guest_survival.estimate, it.nights)) {
                    Some((Some(survival), nights)) => widened(survival, nights),
                    Some((None, _)) => exactly(1.0),
                    None => UNKNOWN,
                };
                ((1.0 - high).max(pair.purse_ruin.0), (1.0 - low).max(pair.purse_ruin.1))
            }
            _ => UNKNOWN,
        }
    }

    pub(super) fn verdict(
        &self,
        goal: Goal,
        pair: &Pair,
        figures: Option<&HouseFigures>,
    ) -> Verdict {
        self.goals.verdict(goal, self.range(goal, pair, figures))
    }

    /// Judges each goal by its worst case. `figures` gives those of a case that has been played.
    pub(super) fn standing<'f>(
        &self,
        pair: &Pair,
        figures: impl Fn(WhatIf) -> Option<&'f Arc<HouseFigures>>,
    ) -> Standing {
        let figures = WhatIf::ALL.map(|case| figures(case).map(Arc::as_ref));
        Standing::new(|goal| {
            let cases = self.goals.cases_of(goal);
            cases
                .map(|case| self.verdict(goal, pair, figures[case as usize]))
                .fold(Verdict::Met, Verdict::min)
        })
    }

    /// `None` unless the pair has been played as described.
    pub(super) fn candidate<'f>(
        &self,
        pair: Pair,
        standing: Standing,
        figures: impl Fn(WhatIf) -> Option<&'f Arc<HouseFigures>>,
    ) -> Option<Candidate> {
        let cases: Option<Vec<_>> = self.goals.cases_of(Goal::Ruin).map(&figures).collect();
        let worst = |figure: &dyn Fn(&HouseFigures) -> &Figure| {
            let all: Option<Vec<_>> =
                cases.as_ref()?.iter().map(|it| figure(it).estimate).collect();
            // Of equal estimates, such as two of 0, the one that could be highest is the worse.
            let order = |it: &Estimate| (it.value, it.std_error);
            all?.into_iter().reduce(|a, b| if order(&b) > order(&a) { b } else { a })
        };
        let for_ruin: Option<Vec<_>> = cases.iter().flatten().map(|it| it.enough_bank).collect();
        let for_ruin = for_ruin.and_then(|banks| banks.into_iter().max());
        let described = figures(WhatIf::AsDescribed)?;
        Some(Candidate {
            pair,
            standing,
            trials: described.nights.div_ceil(self.goals.settings.house.nights),
            figures: Arc::clone(described),
            best_play: figures(WhatIf::BestPlay).cloned(),
            house_ruin: described.ruin_by_bank[self.bank.0].estimate,
            worst_ruin: worst(&|it| &it.ruin_by_bank[self.bank.0]),
            worst_bank_needed: worst(&|it| &it.bank_needed),
            enough_bank: for_ruin.map(|bank| self.goals.bank_to_name(bank, pair.limits.max)),
        })
    }
}

/// How a crowd's table fares under one minimum and maximum.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub(super) pair: Pair,
    pub(crate) standing: Standing,
    /// The trials behind `figures`, which are for the crowd as it was described.
    pub(crate) trials: u64,
    pub(crate) figures: Arc<HouseFigures>,
    pub(super) best_play: Option<Arc<HouseFigures>>,
    house_ruin: Option<Estimate>,
    worst_ruin: Option<Estimate>,
    pub(super) worst_bank_needed: Option<Estimate>,
    /// A bank that meets the goals for ruin and the ceiling on any seed.
    pub(crate) enough_bank: Option<u128>,
}

impl Candidate {
    pub(crate) fn limits(&self) -> AnteLimits {
        self.pair.limits
    }

    /// The minimum ante, in coins.
    pub fn minimum(&self) -> u64 {
        self.limits().min
    }

    /// The maximum ante, in coins.
    pub fn maximum(&self) -> u64 {
        self.limits().max
    }

    /// The mean take of a night less its cost, in coins.
    pub fn profit_per_night(&self) -> Option<Estimate> {
        self.figures.profit_per_night.estimate
    }

    /// The same if every guest plays best. A pair that fails a goal may have none.
    pub fn best_play_profit_per_night(&self) -> Option<Estimate> {
        self.best_play.as_ref()?.profit_per_night.estimate
    }

    /// The chance that the bank runs out over all the nights, if the guests play as described.
    pub fn house_ruin(&self) -> Option<Estimate> {
        self.house_ruin
    }

    /// The share of seated guests who are not ruined, if any sat down.
    pub fn guest_survival(&self) -> Option<Estimate> {
        self.figures.guest_survival.estimate
    }

    /// The kind of guest that is ruined most often, as its index in the crowd, and the share of
    /// them who are not ruined. `None` if nobody sat down.
    pub fn worst_guest(&self) -> Option<(usize, f64)> {
        self.figures.worst_guest
    }

    /// The share of all who come that will not play at these limits. It is exact.
    pub fn priced_out_rate(&self) -> Option<Estimate> {
        Some(Estimate::certain(self.pair.priced_out))
    }

    /// Whether this pair was shown to meet every [`Goal`]. One that is too close to call was not.
    pub fn meets_goals(&self) -> bool {
        self.standing.verdict() == Verdict::Met
    }

    /// The goals that this pair fails or, if it fails none, those that are too close to call.
    pub fn fails(&self) -> Vec<Goal> {
        self.standing.goals_missed()
    }

    /// The highest chance of ruin among the cases that [`Goal::Ruin`] names. A pair that fails a
    /// goal may have none.
    pub fn worst_house_ruin(&self) -> Option<Estimate> {
        self.worst_ruin
    }

    /// The smallest bank that keeps ruin within its goal in all those cases, in coins. There may be
    /// none for a pair that was ruled out after few trials.
    pub fn worst_bank_needed(&self) -> Option<Estimate> {
        self.worst_bank_needed.filter(|needed| needed.interval.is_some())
    }
}
