//! One guest's stay, at a table where nobody else has a bearing on it.

use std::ops::Range;

use super::floor::{Room, Terms};
use super::system::AnySystem;
use crate::game::{Chairs, Net};
use crate::study::bankroll::{Betting, BettingSystem, Planned, Purse};

/// Money is in millionths of a coin.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::study) struct Stay {
    pub rounds: usize,
    pub is_ruined: bool,
    /// The guest's gain, and the highest that it stood.
    pub gain: i128,
    pub peak: i128,
    /// In coins: the antes times their exact edge, and the antes squared.
    pub expected_take: f64,
    pub stakes_squared: f64,
}

/// A kind of guest under some terms.
pub(in crate::study) struct Player<'a> {
    pub terms: &'a Terms,
    system: Betting,
    plan: Option<Planned>,
    edge: f64,
    /// If the limits or the system leave only one ante: see `Night::totals_in_play`.
    flat: Option<Range<Net>>,
}

impl<'a> Player<'a> {
    /// `None` for a system from outside, which might not play the same dice the same way twice.
    pub(in crate::study) fn new(
        room: &Room,
        kind: usize,
        terms: &'a Terms,
        edge: f64,
    ) -> Option<Self> {
        let AnySystem::BuiltIn(system) = room.systems[kind] else { return None };
        let night = &terms.night;
        let flat = (night.max_ante == night.ante).then(|| night.totals_in_play());
        let plan = terms.plan.map(|plan| room.plans.solved(plan));
        Some(Self { terms, system, plan, edge, flat })
    }

    /// Plays in one chair from the `first` round until they leave, or the table `closes`.
    #[inline(always)]
    pub(in crate::study) fn stay(
        &self,
        dice: &dyn Chairs,
        chair: usize,
        first: usize,
        closes: usize,
    ) -> Stay {
        let Terms { night, strategy, .. } = self.terms;
        let rounds = first..closes.min(first + night.rounds as usize);
        match (&self.flat, &self.plan) {
            (Some(in_play), _) => {
                // At one ante, a run of rounds moves the purse as one round that nets their total.
                let run = dice.run(chair, *strategy, rounds, in_play.clone());
                let mut purse = Purse::new(night, Betting::Flat);
                let (ante, rounds) = (night.ante as i64, run.rounds as i64);
                Stay {
                    rounds: run.rounds,
                    gain: purse.settle(night.ante, run.total),
                    is_ruined: purse.is_ruined(),
                    peak: i128::from(run.peak) * i128::from(ante),
                    expected_take: (ante * rounds) as f64 * self.edge,
                    stakes_squared: (ante * rounds) as f64 * ante as f64,
                }
            }
            (None, Some(plan)) => self.round_by_round(plan.clone(), dice, chair, rounds),
            (None, None) => self.round_by_round(self.system, dice, chair, rounds),
        }
    }

    #[inline(never)]
    fn round_by_round(
        &self,
        system: impl BettingSystem,
        dice: &dyn Chairs,
        chair: usize,
        rounds: Range<usize>,
    ) -> Stay {
        let Terms { night, strategy, .. } = self.terms;
        let (mut purse, mut stay, mut anted) = (Purse::new(night, system), Stay::default(), 0.0);
        while stay.rounds < rounds.len() && !purse.is_done() {
            let ante = purse.next_ante((rounds.len() - stay.rounds) as u64);
            stay.gain += purse.settle(ante, dice.net(chair, *strategy, rounds.start + stay.rounds));
            stay.peak = stay.peak.max(stay.gain);
            stay.rounds += 1;
            // A signed word converts in one step.
            let ante = ante.cast_signed() as f64;
            anted += ante;
            stay.stakes_squared += ante * ante;
        }
        Stay { is_ruined: purse.is_ruined(), expected_take: anted * self.edge, ..stay }
    }
}
