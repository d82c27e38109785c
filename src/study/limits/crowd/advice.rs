//! The result of a search for a crowd's limits.

use std::fmt;
use std::sync::Arc;

use super::candidates::Candidate;
use crate::game::Label;
use crate::stats::{Check, Estimate, disagreements};
use crate::study::cases::WhatIf;
use crate::study::crowd::{Crowd, HouseFigures};
use crate::study::limits::goals::{Goals, Remedy};

/// How the chosen limits fare in one [`WhatIf`].
#[derive(Debug, Clone)]
pub struct WhatIfOutlook {
    pub(super) what_if: WhatIf,
    pub(super) figures: Arc<HouseFigures>,
}

impl WhatIfOutlook {
    /// The case that these figures are for.
    pub fn what_if(&self) -> WhatIf {
        self.what_if
    }

    /// The mean take of a night less its cost, in coins.
    pub fn profit_per_night(&self) -> Option<Estimate> {
        self.figures.profit_per_night.estimate
    }

    /// The chance that the bank runs out, over all the nights.
    pub fn house_ruin(&self) -> Option<Estimate> {
        self.figures.house_ruin().estimate
    }

    /// The chance that the bank runs out at all, if play never ends and the profits stay in it.
    pub fn house_ruin_ever(&self) -> Option<Estimate> {
        self.figures.ruin_ever.estimate
    }

    /// The share of seated guests who are not ruined, if any sat down.
    pub fn guest_survival(&self) -> Option<Estimate> {
        self.figures.guest_survival.estimate
    }

    /// The smallest bank that keeps ruin within its goal, in coins, if the trials can show one.
    pub fn bank_needed(&self) -> Option<Estimate> {
        self.figures.bank_needed.estimate.filter(|needed| needed.interval.is_some())
    }
}

/// The limits to post with one bank.
#[derive(Debug, Clone)]
pub struct BankChoice {
    pub(super) bank: u64,
    pub(super) chosen: Option<Candidate>,
}

impl BankChoice {
    /// The bank, in coins.
    pub fn bank(&self) -> u64 {
        self.bank
    }

    /// The pair to post, with its ruin for this bank, if any meets the goals.
    pub fn chosen(&self) -> Option<&Candidate> {
        self.chosen.as_ref()
    }
}

/// What a search for a crowd's [`Limits`](crate::Limits) found.
#[derive(Clone)]
pub struct PairAdvice {
    pub(crate) label: Label,
    pub(crate) goals: Goals,
    pub(crate) crowd: Crowd,
    pub(super) candidates: Vec<Candidate>,
    pub(super) chosen: Option<Candidate>,
    pub(super) minimums: Vec<Candidate>,
    pub(super) posted: Candidate,
    pub(super) best_play: Option<Candidate>,
    pub(super) by_bank: Vec<BankChoice>,
    pub(super) what_if: Vec<WhatIfOutlook>,
    /// What would do, if no pair was chosen.
    pub(crate) remedies: Vec<Remedy>,
    /// The smallest bank that would do, if a pair was chosen but some other bank has none.
    pub(crate) smallest_bank: Option<Remedy>,
    /// The most that any guest would stake, under any limits.
    pub(super) highest_stake: u64,
    /// How many antes a purse must hold to play a round.
    pub(crate) cover: u64,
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
        self.chosen.as_ref()
    }

    /// For each minimum, the pair that would be chosen with it. Where none would, it is the pair
    /// whose maximum is that minimum.
    pub fn minimums(&self) -> &[Candidate] {
        &self.minimums
    }

    /// The highest maximum that [`Goal::Ceiling`](crate::Goal::Ceiling) allows with this bank.
    pub fn ceiling(&self) -> u64 {
        self.goals.ceiling()
    }

    /// The limits that the rules post now.
    pub fn posted(&self) -> &Candidate {
        &self.posted
    }

    /// How the chosen pair would fare if every guest followed best play, unless they already do.
    pub fn best_play(&self) -> Option<&Candidate> {
        self.best_play.as_ref()
    }

    /// The choice for the house's own bank, and for each bank of 1, 2 or 5 times a power of ten
    /// from a tenth of it to ten times it, smallest first.
    pub fn by_bank(&self) -> &[BankChoice] {
        &self.by_bank
    }

    /// How the chosen pair fares with one guess about the crowd wrong at a time. It is empty if no
    /// pair was chosen.
    pub fn what_if(&self) -> &[WhatIfOutlook] {
        &self.what_if
    }

    /// If no pair meets the goals, a lower nightly cost with which one would. It is sought only
    /// under rules that have an edge against best play.
    pub fn cost_that_would_do(&self) -> Option<u64> {
        self.remedies.iter().find(|remedy| remedy.changes() == 1 && remedy.cost.is_some())?.cost
    }

    /// If no pair meets the goals, a larger bank with which one would.
    pub fn bank_that_would_do(&self) -> Option<u128> {
        self.remedies.iter().find(|remedy| remedy.changes() == 1 && remedy.bank.is_some())?.bank
    }

    /// The cross-checks that failed. See [`Odds::disagreements`](crate::Odds::disagreements).
    pub fn disagreements(&self) -> Vec<&str> {
        disagreements(&self.checks, self.checks.len())
    }

    /// Whether the maximum of `pair` can affect the house. It cannot if the house only takes a cut,
    /// and no guest would stake more.
    pub(crate) fn maximum_matters(&self, pair: &Candidate) -> bool {
        !pair.pair.is_riskless || pair.maximum() < self.highest_stake
    }

    /// Whether no pair was chosen, but one may yet meet the goals.
    pub(crate) fn is_too_close_to_call(&self) -> bool {
        use crate::study::limits::goals::Verdict;
        self.chosen.is_none()
            && self.candidates.iter().any(|it| it.standing.verdict() == Verdict::Open)
    }
}

impl fmt::Debug for PairAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PairAdvice").field("chosen", &self.chosen()).finish_non_exhaustive()
    }
}
