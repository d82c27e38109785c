//! Lists the *situations* of a round: each board with each hand of the dealer, and which of their
//! dice were shown. Given the situation, the seats are independent.

use std::mem::take;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use fixedbitset::FixedBitSet;

use super::strength::{Strength, StrengthTable, category, weaker_rolls};
use crate::hand::outcome::Comparison::{Ahead, Behind, TiedLostRollOff, TiedWonRollOff};
use crate::hand::outcome::{Action, Category, Chart, Outcome};
use crate::hand::shown::Shown;

/// A count of a seat's rolls, doubled so that a tie splits into a won and a lost roll-off.
pub(crate) type DoubledCount = i32;

/// A count of rolls for each action, in [`ACTION_BITS`] bits each. One addition adds them all. The
/// largest dice have 400 rolls, so even a [`DoubledCount`] fits.
type RollsByAction = u32;
const ACTION_BITS: u32 = 10;

/// The situations of a table whose seats each follow one of `charts`.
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
    /// `empty`. `add(sum, action, outcome, count)` must add `count` rolls to it, which may be none.
    pub(super) fn for_each<Sum: Clone + Default>(
        &self,
        empty: Sum,
        add: impl Fn(&mut Sum, Action, Outcome, DoubledCount),
        mut visit: impl FnMut(u64, &[Sum]),
    ) {
        let (charts, qualifying) = (self.charts.len(), self.strengths.qualifying);
        // For each of the dealer's tiers, a sum for each chart.
        let mut sums = vec![empty.clone(); self.strengths.hands() * charts];
        let mut others = empty.clone();
        self.for_each_view(|view, dealers_tiers| {
            let Tiers { strengths, by_category, .. } = view.tiers;
            for chart in 0..charts {
                let (seat, mut dealers_category) = (view.for_chart(chart), None);
                for (at, &(dealer, _)) in dealers_tiers.iter().enumerate() {
                    let (category, dealer_qualified) =
                        (category(strengths[dealer]), strengths[dealer] >= qualifying);
                    let outcome =
                        |category, comparison| Outcome { category, dealer_qualified, comparison };
                    // Hands of other categories fare alike against all the dealer's of this one.
                    if dealers_category.replace(category) != Some(category) {
                        others.clone_from(&empty);
                        for (other, tiers) in Category::all().zip(by_category.clone()) {
                            if other != category && !tiers.is_empty() {
                                let comparison = if other < category { Behind } else { Ahead };
                                seat.add(tiers, outcome(other, comparison), &mut others, &add);
                            }
                        }
                    }
                    // Taken out of the list, a sum can stay in a register.
                    let mut sum = take(&mut sums[at * charts + chart]);
                    sum.clone_from(&others);
                    let Range { start, end } = by_category[category as usize];
                    let tied = || dealer..dealer + 1;
                    seat.add(start..dealer, outcome(category, Behind), &mut sum, &add);
                    seat.add(tied(), outcome(category, TiedLostRollOff), &mut sum, &add);
                    seat.add(tied(), outcome(category, TiedWonRollOff), &mut sum, &add);
                    seat.add(dealer + 1..end, outcome(category, Ahead), &mut sum, &add);
                    sums[at * charts + chart] = sum;
                }
            }
            for (&(_, ways), sums) in dealers_tiers.iter().zip(sums.chunks(charts)) {
                visit(ways, sums);
            }
        });
    }

    /// Calls `visit` for each board with each way that dice can be shown. It is given the tiers that
    /// the dealer can then have, weakest first, each with its number of ways.
    fn for_each_view(&self, mut visit: impl FnMut(&BoardInView, &[(usize, u64)])) {
        let (table, instructions) = (self.strengths, Level::new());
        let dealers = self.shown.dealers_hands(table.sides);
        let (mut tiers, mut ways_by_tier) = (Tiers::new(table), vec![0; table.hands()]);
        let (mut held, mut dealers_tiers) = (FixedBitSet::with_capacity(table.hands()), Vec::new());
        let (mut rolls_below, columns) = (Vec::new(), dealers.len() * self.charts.len());
        for (board_view, boards) in self.shown.boards(table.sides).enumerate() {
            let first_view = board_view * dealers.len();
            let rolls = self.rolls_of_hands(first_view..first_view + dealers.len());
            for (board, board_ways) in boards {
                tiers.set_board(table, board);
                // Most tables have one column, and a constant lets the compiler drop its loops.
                match columns {
                    1 => tiers.count_below(&rolls, 1, &mut rolls_below),
                    _ => {
                        dispatch!(instructions, _ => tiers.count_below(&rolls, columns, &mut rolls_below))
                    }
                }
                for (view, dealers_hands) in dealers.iter().enumerate() {
                    for &(hand, ways) in dealers_hands {
                        ways_by_tier[tiers.of_hand[hand]] += u64::from(board_ways * ways);
                        held.insert(tiers.of_hand[hand]);
                    }
                    dealers_tiers.clear();
                    dealers_tiers
                        .extend(held.ones().map(|tier| (tier, take(&mut ways_by_tier[tier]))));
                    held.clear();
                    let rolls_below = &rolls_below[view * self.charts.len()..];
                    visit(&BoardInView { tiers: &tiers, rolls_below, columns }, &dealers_tiers);
                }
            }
        }
    }

    /// A row for each starting hand, which counts its rolls under the action that is taken with it.
    /// There is a column for each chart in each of `views`.
    fn rolls_of_hands(&self, views: Range<usize>) -> Vec<RollsByAction> {
        let mut rolls = Vec::new();
        for (hand, &ways) in self.strengths.hand_ways.iter().enumerate() {
            for view in views.clone() {
                for chart in &self.charts {
                    let action = chart.in_view(view, self.strengths.hands())[hand];
                    rolls.push(RollsByAction::from(ways) << (ACTION_BITS * action as u32));
                }
            }
        }
        rolls
    }
}

/// One board, with one way that dice can be shown.
struct BoardInView<'a> {
    tiers: &'a Tiers,
    /// For each tier, a row of `columns` counts of the rolls in all the weaker tiers. The first
    /// columns are for this view, with one for each chart.
    rolls_below: &'a [RollsByAction],
    columns: usize,
}

impl BoardInView<'_> {
    /// This view, with the column of the chart with index `chart` first.
    #[inline(always)]
    fn for_chart(&self, chart: usize) -> Self {
        Self { rolls_below: &self.rolls_below[chart..], ..*self }
    }

    /// Adds the rolls of some `tiers`, which all have this `outcome`, to the first chart's `sum`.
    #[inline(always)]
    fn add<Sum>(
        &self,
        tiers: Range<usize>,
        outcome: Outcome,
        sum: &mut Sum,
        add: impl Fn(&mut Sum, Action, Outcome, DoubledCount),
    ) {
        let below = |tier: usize| self.rolls_below[tier * self.columns];
        let halves = if outcome.comparison.is_tie() { 1 } else { 2 };
        let rolls: RollsByAction = (below(tiers.end) - below(tiers.start)) * halves;
        for action in Action::ALL {
            let count = (rolls >> (ACTION_BITS * action as u32)) % (1 << ACTION_BITS);
            add(sum, action, outcome, count as DoubledCount);
        }
    }
}

/// The tiers of one board at a time, weakest first. A *tier* is the starting hands that have the
/// same strength on that board.
struct Tiers {
    strengths: Vec<Strength>,
    /// The tiers of each category.
    by_category: [Range<usize>; Category::COUNT],
    /// The index of each starting hand's tier.
    of_hand: Vec<usize>,
    /// For each number of weaker rolls, the strength and the rolls of its tier, and then its index.
    by_weaker_rolls: Vec<(Strength, u16, usize)>,
}

impl Tiers {
    fn new(table: &StrengthTable) -> Self {
        Self {
            strengths: Vec::new(),
            by_category: Default::default(),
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
        self.by_category = Default::default();
        let mut weaker = 0;
        while let Some((strength, rolls, index)) = self.by_weaker_rolls.get_mut(weaker) {
            *index = self.strengths.len();
            self.strengths.push(*strength);
            let tiers = &mut self.by_category[category(*strength) as usize];
            *tiers = *index - tiers.len()..*index + 1;
            weaker += usize::from(*rolls);
        }
        for (tier, &strength) in self.of_hand.iter_mut().zip(row) {
            *tier = self.by_weaker_rolls[usize::from(weaker_rolls(strength))].2;
        }
    }

    /// Sets `below` to a row for each tier, which adds up the rows of `rolls` for all the weaker
    /// starting hands. A last row adds up them all.
    #[inline(always)]
    fn count_below(&self, rolls: &[RollsByAction], columns: usize, below: &mut Vec<RollsByAction>) {
        let add = |sums: &mut [RollsByAction], row: &[RollsByAction]| {
            for (sum, rolls) in sums.iter_mut().zip(row) {
                *sum += rolls;
            }
        };
        below.clear();
        below.resize((self.strengths.len() + 1) * columns, 0);
        for (&tier, row) in self.of_hand.iter().zip(rolls.chunks_exact(columns)) {
            add(&mut below[(tier + 1) * columns..], row);
        }
        for tier in 1..self.strengths.len() {
            let (weaker, rest) = below[tier * columns..].split_at_mut(columns);
            add(rest, weaker);
        }
    }
}
