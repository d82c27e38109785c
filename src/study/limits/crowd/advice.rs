//! The result of a search for a crowd's limits.

#[cfg(any(test, feature = "cli"))]
use std::collections::BTreeSet;
use std::fmt;

use super::candidates::Candidate;
use super::what_if::WhatIfOutlook;
use crate::game::Label;
use crate::stats::{Check, disagreements};
use crate::study::crowd::Crowd;
use crate::study::limits::Limits;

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
    pub(super) by_bank: Vec<BankChoice>,
    pub(super) what_if: Vec<WhatIfOutlook>,
    pub(super) lower_cost: Option<u64>,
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
        self.lower_cost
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

    /// Whether no guest would stake more than the maximum of `pair`.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn is_past_every_stake(&self, pair: &Candidate) -> bool {
        pair.maximum() >= self.highest_stake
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
