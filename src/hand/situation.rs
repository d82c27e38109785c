//! Every *situation*, which is a board and a dealer's hand, with how it leaves the seats.
//!
//! On one board, hands of equal strength form a *tier*. A seat is behind the dealer in the tiers
//! below the dealer's and ahead in those above, so moving the dealer up a tier changes the outcome
//! of only two tiers, and each situation follows from the last in a few steps.

use super::outcome::{Comparison, Outcome};
use super::rules::MAX_SEATS;
use super::strength::{Strength, StrengthTable, category, weaker_rolls};
use super::{Action, Chart};

/// A count of a seat's rolls, doubled so that a roll-off splits a tie into two whole halves.
pub(super) type Halves = i32;

const BEHIND: [Comparison; 2] = [Comparison::Behind; 2];
const TIED: [Comparison; 2] = [Comparison::TiedAndOutrolled, Comparison::TiedAndOutrolling];
const AHEAD: [Comparison; 2] = [Comparison::Ahead; 2];

#[derive(Clone, Copy, Default)]
struct Tier {
    strength: Strength,
    rolls: u16,
    /// For each chart, how many of those rolls take each action.
    taking: [[u16; Action::COUNT]; MAX_SEATS],
}

pub(super) struct Situations<'a> {
    pub strengths: &'a StrengthTable,
    pub charts: Vec<&'a Chart>,
}

impl Situations<'_> {
    /// Tells `visit` the ways of each situation, with a sum over the rolls of a seat of each chart.
    /// A sum starts `blank`, and `add` takes in so many rolls, or with a minus, takes them out.
    pub(super) fn for_each<Sum: Clone>(
        &self,
        blank: Sum,
        add: impl Fn(&mut Sum, Action, Outcome, Halves),
        mut visit: impl FnMut(u64, &[Sum]),
    ) {
        let mut by_weaker_rolls = vec![Tier::default(); self.strengths.rolls().into()];
        let mut seats = vec![blank.clone(); self.charts.len()];
        for (board_ways, row) in self.strengths.boards() {
            let tiers = self.tiers(row, &mut by_weaker_rolls);
            // Every payout may change once the dealer qualifies, so the sums start afresh there.
            let first = tiers.partition_point(|tier| tier.strength < self.strengths.qualifying);
            for (qualified, dealers) in [(false, 0..first), (true, first..tiers.len())] {
                if dealers.is_empty() {
                    continue;
                }
                seats.fill(blank.clone());
                for (at, tier) in tiers.iter().enumerate() {
                    let standing = if at < dealers.start { BEHIND } else { AHEAD };
                    tier.count(&mut seats, &add, qualified, [(standing, 1)]);
                }
                for dealer in &tiers[dealers] {
                    dealer.count(&mut seats, &add, qualified, [(AHEAD, -1), (TIED, 1)]);
                    visit(board_ways * u64::from(dealer.rolls), &seats);
                    dealer.count(&mut seats, &add, qualified, [(TIED, -1), (BEHIND, 1)]);
                }
            }
        }
    }

    /// A board's tiers, weakest first. A strength says how many rolls are weaker, so each hand
    /// goes straight to its place in `room`, and nothing needs sorting.
    fn tiers<'t>(&self, row: &[Strength], room: &'t mut [Tier]) -> Vec<&'t Tier> {
        room.fill(Tier::default());
        let hands = || row.iter().zip(&self.strengths.hand_ways);
        for (&strength, &ways) in hands() {
            let tier = &mut room[usize::from(weaker_rolls(strength))];
            (tier.strength, tier.rolls) = (strength, tier.rolls + ways);
        }
        for (at, chart) in self.charts.iter().enumerate() {
            for ((&strength, &ways), action) in hands().zip(chart.actions()) {
                room[usize::from(weaker_rolls(strength))].taking[at][action as usize] += ways;
            }
        }
        let (mut tiers, mut weaker) = (Vec::with_capacity(row.len()), 0);
        while let Some(tier) = room.get(weaker) {
            weaker += usize::from(tier.rolls);
            tiers.push(tier);
        }
        tiers
    }
}

impl Tier {
    /// Adds this tier's rolls to each seat's sum under some standings, each with a sign.
    #[inline(always)]
    fn count<Sum, const N: usize>(
        &self,
        seats: &mut [Sum],
        add: impl Fn(&mut Sum, Action, Outcome, Halves),
        dealer_qualified: bool,
        standings: [([Comparison; 2], Halves); N],
    ) {
        let category = category(self.strength);
        for (seat, taking) in seats.iter_mut().zip(&self.taking) {
            for (action, &rolls) in Action::ALL.into_iter().zip(taking).filter(|(_, it)| **it > 0) {
                for (halves, sign) in standings {
                    for comparison in halves {
                        let outcome = Outcome { category, dealer_qualified, comparison };
                        add(seat, action, outcome, sign * Halves::from(rolls));
                    }
                }
            }
        }
    }
}
