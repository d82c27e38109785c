//! What a search for a crowd's limits found.

use std::collections::BTreeSet;
use std::fmt;

use super::{Candidate, Crowd};
use crate::game::Label;
use crate::stats::{Check, disagreements};
use crate::study::limits::Limits;

/// What a search for a crowd's [`Limits`] found.
#[derive(Clone)]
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
    /// At all the tables together.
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

    /// The chosen pair if every guest played best, unless they already do.
    pub fn best_play(&self) -> Option<&Candidate> {
        self.best_play.as_ref()
    }

    /// The cross-checks that failed. See [`Odds::disagreements`](crate::Odds::disagreements).
    pub fn disagreements(&self) -> Vec<&str> {
        disagreements(&self.checks, self.checks.len())
    }

    /// Those that were tried, lowest first.
    pub(crate) fn minimums(&self) -> Vec<u64> {
        self.candidates
            .iter()
            .map(Candidate::minimum)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub(crate) fn maximums(&self) -> Vec<u64> {
        self.candidates
            .iter()
            .map(Candidate::maximum)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// Whether no guest would stake more than this pair's maximum, where the usual ones end.
    pub(crate) fn is_past_every_stake(&self, pair: &Candidate) -> bool {
        self.goals.maximums.is_empty() && self.maximums().last() == Some(&pair.maximum())
    }

    /// The pair that comes nearest to the goals, of those at which anyone sits down.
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
