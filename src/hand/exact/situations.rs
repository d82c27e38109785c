//! Lists the *situations* of a round: each board with each hand of the dealer, and which of their
//! dice were shown. Given the situation, the seats are independent.

use std::ops::Range;

use super::strength::{Strength, StrengthTable, category, weaker_rolls};
use crate::hand::outcome::Comparison::{Ahead, Behind, TiedLostRollOff, TiedWonRollOff};
use crate::hand::outcome::{Action, Category, Chart, Outcome};
use crate::hand::shown::Shown;

/// A count of a seat's rolls, doubled so that a tie splits into a won and a lost roll-off.
pub(crate) type DoubledCount = i32;

/// A count of rolls for each action, in [`ACTION_BITS`] bits each. One addition adds them all.
type RollsByAction = u64;
const ACTION_BITS: u32 = u16::BITS;

/// The situations of a table whose seats each follow one of `charts`.
pub(crate) struct Situations<'a> {
    pub strengths: &'a StrengthTable,
    /// The dice that are shown. If every chart ignores them, the caller passes none, which gives
    /// fewer situations.
    pub shown: Shown,
    pub charts: Vec<&'a Chart>,
}

/// One situation. Dealer's hands of equal strength count as one.
pub(super) struct Situation<'a> {
    /// The number of ways to roll it.
    pub ways: u64,
    dealers_tier: usize,
    dealer_qualified: bool,
    tiers: &'a Tiers,
    /// For each chart and each tier, the rolls in all the weaker tiers.
    rolls_below: &'a [Vec<RollsByAction>],
}

impl Situations<'_> {
    pub(super) fn for_each(&self, mut visit: impl FnMut(&Situation)) {
        let (table, hands) = (self.strengths, self.strengths.hands());
        let dealers = self.shown.dealers_hands(table.sides);
        let (mut tiers, mut dealers_ways) = (Tiers::new(table), Vec::new());
        let mut rolls_below = vec![Vec::new(); self.charts.len()];
        for (board_view, boards) in self.shown.boards(table.sides).enumerate() {
            for (board, board_ways) in boards {
                tiers.set_board(table, board);
                dealers_ways.resize(tiers.strengths.len(), 0);
                for (view, dealers_hands) in (board_view * dealers.len()..).zip(&dealers) {
                    for (chart, below) in self.charts.iter().zip(&mut rolls_below) {
                        tiers.count_below(table, chart.in_view(view, hands), below);
                    }
                    for &(hand, ways) in dealers_hands {
                        dealers_ways[tiers.of_hand[hand]] += u64::from(board_ways * ways);
                    }
                    for (tier, ways) in dealers_ways.iter_mut().enumerate() {
                        if *ways > 0 {
                            visit(&Situation {
                                ways: std::mem::take(ways),
                                dealers_tier: tier,
                                dealer_qualified: tiers.strengths[tier] >= table.qualifying,
                                tiers: &tiers,
                                rolls_below: &rolls_below,
                            });
                        }
                    }
                }
            }
        }
    }
}

impl Situation<'_> {
    /// Calls `add` with each action and outcome of a seat that follows the chart with index `chart`,
    /// and with the number of its rolls that give them, which may be 0.
    #[inline(always)]
    pub(super) fn outcomes(
        &self,
        chart: usize,
        mut add: impl FnMut(Action, Outcome, DoubledCount),
    ) {
        let (below, dealer) = (&self.rolls_below[chart], self.dealers_tier);
        for &(category, Range { start, end }) in &self.tiers.by_category {
            let mut add_tiers = |tiers: Range<usize>, comparison, halves| {
                let rolls = (below[tiers.end] - below[tiers.start]) * halves;
                let outcome =
                    Outcome { category, dealer_qualified: self.dealer_qualified, comparison };
                for action in Action::ALL {
                    add(action, outcome, ((rolls >> (ACTION_BITS * action as u32)) as u16).into());
                }
            };
            if end <= dealer {
                add_tiers(start..end, Behind, 2);
            } else if start > dealer {
                add_tiers(start..end, Ahead, 2);
            } else {
                add_tiers(start..dealer, Behind, 2);
                add_tiers(dealer..dealer + 1, TiedLostRollOff, 1);
                add_tiers(dealer..dealer + 1, TiedWonRollOff, 1);
                add_tiers(dealer + 1..end, Ahead, 2);
            }
        }
    }
}

/// The tiers of one board at a time, weakest first. A *tier* is the starting hands that have the
/// same strength on that board.
struct Tiers {
    strengths: Vec<Strength>,
    /// Each category that can be made, with its tiers.
    by_category: Vec<(Category, Range<usize>)>,
    /// The index of each starting hand's tier.
    of_hand: Vec<usize>,
    /// For each number of weaker rolls, the strength and the rolls of its tier, and then its index.
    by_weaker_rolls: Vec<(Strength, u16, usize)>,
}

impl Tiers {
    fn new(table: &StrengthTable) -> Self {
        Self {
            strengths: Vec::new(),
            by_category: Vec::new(),
            of_hand: vec![0; table.hands()],
            by_weaker_rolls: vec![Default::default(); table.rolls().into()],
        }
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
        self.strengths.clear();
        self.by_category.clear();
        let mut weaker = 0;
        while let Some((strength, rolls, index)) = self.by_weaker_rolls.get_mut(weaker) {
            *index = self.strengths.len();
            self.strengths.push(*strength);
            match self.by_category.last_mut() {
                Some((last, tiers)) if *last == category(*strength) => tiers.end += 1,
                _ => self.by_category.push((category(*strength), *index..*index + 1)),
            }
            weaker += usize::from(*rolls);
        }
        for (tier, &strength) in self.of_hand.iter_mut().zip(row) {
            *tier = self.by_weaker_rolls[usize::from(weaker_rolls(strength))].2;
        }
    }

    /// Sets `below` to the rolls that are weaker than each tier, and last to all the rolls, for a
    /// seat that takes these `actions` with the starting hands.
    fn count_below(
        &self,
        table: &StrengthTable,
        actions: &[Action],
        below: &mut Vec<RollsByAction>,
    ) {
        below.clear();
        below.resize(self.strengths.len() + 1, 0);
        for ((&tier, &ways), &action) in self.of_hand.iter().zip(&table.hand_ways).zip(actions) {
            below[tier + 1] += RollsByAction::from(ways) << (ACTION_BITS * action as u32);
        }
        let mut total = 0;
        for rolls in below {
            total += *rolls;
            *rolls = total;
        }
    }
}
