//! Lists the *situations* of a round: each board with each hand of the dealer, and which of their
//! dice were shown. Given the situation, the seats are independent.

use super::strength::{Strength, StrengthTable, category, weaker_rolls};
use crate::hand::outcome::Comparison::{self, Ahead, Behind, TiedLostRollOff, TiedWonRollOff};
use crate::hand::outcome::{Action, Chart, Outcome};
use crate::hand::rules::MAX_SEATS;
use crate::hand::shown::{Completions, Shown};

/// A count of a seat's rolls, doubled so that a tie splits into a won and a lost roll-off.
pub(crate) type DoubledCount = i32;

// The changes to a roll's counts when the dealer moves up to the roll's tier, and then past it.
const FROM_AHEAD_TO_TIED: [(Comparison, DoubledCount); 3] =
    [(Ahead, -2), (TiedLostRollOff, 1), (TiedWonRollOff, 1)];
const FROM_AHEAD_TO_BEHIND: [(Comparison, DoubledCount); 2] = [(Ahead, -2), (Behind, 2)];
const FROM_TIED_TO_BEHIND: [(Comparison, DoubledCount); 3] =
    [(TiedLostRollOff, -1), (TiedWonRollOff, -1), (Behind, 2)];

/// The starting hands that have the same strength on one board.
#[derive(Clone, Copy, Default)]
struct Tier {
    strength: Strength,
    /// The ways in which the dealer has one of these hands, given what is shown.
    dealers_ways: u32,
    /// For each chart, how many of the tier's rolls take each action.
    taking: [[u16; Action::COUNT]; MAX_SEATS],
}

/// Lists every situation, with the outcomes that it gives a seat that follows each of `charts`.
///
/// On each board, the dealer's hand moves up through the [`Tier`]s, weakest first. A seat is behind
/// in the tiers below the dealer's, and ahead in those above. So one step up changes the outcome of
/// only two tiers, and each situation's sums are a small update of the previous ones.
pub(crate) struct Situations<'a> {
    pub strengths: &'a StrengthTable,
    /// The dice that are shown. If every chart ignores them, the caller passes none, which gives
    /// fewer situations.
    pub shown: Shown,
    pub charts: Vec<&'a Chart>,
}

impl Situations<'_> {
    /// Calls `visit(ways, sums)` for each situation, where `ways` is the number of ways to roll it.
    /// Dealer's hands of equal strength count as one situation.
    ///
    /// `sums` has an entry for each chart, which sums over all the rolls of a seat. Each starts as
    /// `empty`. `add(sum, action, outcome, count)` must add `count` rolls to it, or remove them if
    /// `count` is negative.
    pub(super) fn for_each<Sum: Clone>(
        &self,
        empty: Sum,
        add: impl Fn(&mut Sum, Action, Outcome, DoubledCount),
        mut visit: impl FnMut(u64, &[Sum]),
    ) {
        let (table, mut seats) = (self.strengths, vec![empty.clone(); self.charts.len()]);
        let dealers = self.shown.dealers_hands(table.sides);
        let mut board_tiers = BoardTiers::new(table);
        for (board_view, boards) in self.shown.boards(table.sides).enumerate() {
            for (board, board_ways) in boards {
                board_tiers.set_board(table, board);
                for (view, dealers_hands) in (board_view * dealers.len()..).zip(&dealers) {
                    let tiers = board_tiers.in_view(self, view, dealers_hands);
                    // Every payout may change once the dealer qualifies, so the sums start afresh
                    // there.
                    let first = tiers.partition_point(|tier| tier.strength < table.qualifying);
                    for (qualified, span) in [(false, 0..first), (true, first..tiers.len())] {
                        let mut held = span.filter(|&at| tiers[at].dealers_ways > 0);
                        let Some(lowest) = held.next() else { continue };
                        seats.fill(empty.clone());
                        for (at, tier) in tiers.iter().enumerate() {
                            let standing = if at < lowest { Behind } else { Ahead };
                            tier.count(&mut seats, &add, qualified, [(standing, 2)]);
                        }
                        for dealer in &tiers[lowest..=held.next_back().unwrap_or(lowest)] {
                            if dealer.dealers_ways == 0 {
                                dealer.count(&mut seats, &add, qualified, FROM_AHEAD_TO_BEHIND);
                                continue;
                            }
                            dealer.count(&mut seats, &add, qualified, FROM_AHEAD_TO_TIED);
                            visit(u64::from(board_ways) * u64::from(dealer.dealers_ways), &seats);
                            dealer.count(&mut seats, &add, qualified, FROM_TIED_TO_BEHIND);
                        }
                    }
                }
            }
        }
    }
}

/// The tiers of one board at a time.
struct BoardTiers {
    /// Weakest first.
    tiers: Vec<Tier>,
    /// The index of each starting hand's tier.
    tier_of: Vec<usize>,
    /// For each number of weaker rolls, the strength and the rolls of its tier, and then its index.
    by_weaker_rolls: Vec<(Strength, u16, usize)>,
}

impl BoardTiers {
    fn new(table: &StrengthTable) -> Self {
        let by_weaker_rolls = vec![Default::default(); table.rolls().into()];
        Self { tiers: Vec::new(), tier_of: vec![0; table.hands()], by_weaker_rolls }
    }

    /// Finds the tiers of `board`. A strength says how many rolls are weaker, so nothing needs
    /// sorting.
    fn set_board(&mut self, table: &StrengthTable, board: usize) {
        let row = table.row(board);
        self.by_weaker_rolls.fill(Default::default());
        for (&strength, &ways) in row.iter().zip(&table.hand_ways) {
            let tier = &mut self.by_weaker_rolls[usize::from(weaker_rolls(strength))];
            (tier.0, tier.1) = (strength, tier.1 + ways);
        }
        self.tiers.clear();
        let mut weaker = 0;
        while let Some((strength, rolls, index)) = self.by_weaker_rolls.get_mut(weaker) {
            *index = self.tiers.len();
            self.tiers.push(Tier { strength: *strength, ..Tier::default() });
            weaker += usize::from(*rolls);
        }
        for (tier, &strength) in self.tier_of.iter_mut().zip(row) {
            *tier = self.by_weaker_rolls[usize::from(weaker_rolls(strength))].2;
        }
    }

    /// The tiers, with what each chart of `situations` does in this `view`, in which the dealer can
    /// end with `dealers_hands`.
    fn in_view(
        &mut self,
        situations: &Situations,
        view: usize,
        dealers_hands: &Completions,
    ) -> &[Tier] {
        self.tiers
            .iter_mut()
            .for_each(|tier| *tier = Tier { strength: tier.strength, ..Tier::default() });
        for &(hand, ways) in dealers_hands {
            self.tiers[self.tier_of[hand]].dealers_ways += ways;
        }
        for (at, chart) in situations.charts.iter().enumerate() {
            let hands = self.tier_of.iter().zip(&situations.strengths.hand_ways);
            for ((&tier, &ways), &action) in hands.zip(chart.in_view(view, self.tier_of.len())) {
                self.tiers[tier].taking[at][action as usize] += ways;
            }
        }
        &self.tiers
    }
}

impl Tier {
    /// Updates each chart's sum in `seats`. For each `(comparison, count)` in `standings`, every
    /// roll of this tier is added `count` times under that comparison.
    #[inline(always)]
    fn count<Sum, const N: usize>(
        &self,
        seats: &mut [Sum],
        add: impl Fn(&mut Sum, Action, Outcome, DoubledCount),
        dealer_qualified: bool,
        standings: [(Comparison, DoubledCount); N],
    ) {
        let category = category(self.strength);
        for (seat, taking) in seats.iter_mut().zip(&self.taking) {
            for (action, &rolls) in Action::ALL.into_iter().zip(taking) {
                for (comparison, halves) in standings {
                    let outcome = Outcome { category, dealer_qualified, comparison };
                    add(seat, action, outcome, halves * DoubledCount::from(rolls));
                }
            }
        }
    }
}
