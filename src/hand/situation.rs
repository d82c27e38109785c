//! Every *situation*, which is a board and a dealer's hand, with how it leaves the seats.
//!
//! On one board, hands of equal strength form a *tier*. A seat is behind the dealer in the tiers
//! below the dealer's and ahead in those above, so moving the dealer up a tier changes the outcome
//! of only two tiers, and each situation follows from the last in a few steps.

use super::outcome::Comparison::{self, Ahead, Behind, TiedAndOutrolled, TiedAndOutrolling};
use super::outcome::Outcome;
use super::rules::MAX_SEATS;
use super::strength::{Strength, StrengthTable, category, weaker_rolls};
use super::{Action, Chart};

/// A count of a seat's rolls, doubled so that a roll-off splits a tie into two whole halves.
pub(super) type Halves = i32;

// What becomes of a roll's two halves as the dealer reaches its tier, and then passes it.
const FROM_AHEAD_TO_TIED: [(Comparison, Halves); 3] =
    [(Ahead, -2), (TiedAndOutrolled, 1), (TiedAndOutrolling, 1)];
const FROM_TIED_TO_BEHIND: [(Comparison, Halves); 3] =
    [(TiedAndOutrolled, -1), (TiedAndOutrolling, -1), (Behind, 2)];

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
                    let standing = if at < dealers.start { Behind } else { Ahead };
                    tier.count(&mut seats, &add, qualified, [(standing, 2)]);
                }
                for dealer in &tiers[dealers] {
                    dealer.count(&mut seats, &add, qualified, FROM_AHEAD_TO_TIED);
                    visit(board_ways * u64::from(dealer.rolls), &seats);
                    dealer.count(&mut seats, &add, qualified, FROM_TIED_TO_BEHIND);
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
    /// Adds this tier's rolls to each seat's sum under some standings, so many halves to each.
    #[inline(always)]
    fn count<Sum, const N: usize>(
        &self,
        seats: &mut [Sum],
        add: impl Fn(&mut Sum, Action, Outcome, Halves),
        dealer_qualified: bool,
        standings: [(Comparison, Halves); N],
    ) {
        let category = category(self.strength);
        for (seat, taking) in seats.iter_mut().zip(&self.taking) {
            for (action, &rolls) in Action::ALL.into_iter().zip(taking).filter(|(_, it)| **it > 0) {
                for (comparison, halves) in standings {
                    let outcome = Outcome { category, dealer_qualified, comparison };
                    add(seat, action, outcome, halves * Halves::from(rolls));
                }
            }
        }
    }
}
