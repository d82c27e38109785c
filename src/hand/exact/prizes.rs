//! The exact figures of very many prize tables, under best play.
//!
//! A larger prize only ever favours the bolder action: playing over folding, and raising over
//! playing. So if a position has the same best action with the least and with the most that some
//! tables pay in each category, it has that action under all of them. Such positions are added up
//! once, and only the others are looked at again for fewer tables.
//!
//! On the largest dice at the highest odds, a sum of squares stays under 10^35, and so fits in an
//! `i128`.

use std::ops::RangeInclusive;

use crate::hand::game::HandGame;
use crate::hand::outcome::{Action, Category, OutcomeCounts};
use crate::hand::payout::Payouts;
use crate::hand::position::best_of;
use crate::hand::rules::PrizeKind;
use crate::hand::showdowns::Showdowns;

/// A prize table. Each category, lowest first, has 0 for no prize, or else its place on the menu of
/// prizes, counted from 1.
pub(crate) type PrizePlaces = [u8; Category::COUNT];

/// A game whose prizes of one kind are to be chosen from a menu.
pub(crate) struct PrizeValues<'a> {
    showdowns: &'a Showdowns,
    /// For each place on the menu, the payouts if every category had that prize.
    by_prize: Vec<Payouts>,
    /// What is known before any prize is chosen.
    pub start: Decisions,
}

/// Best play under a range of prize tables.
#[derive(Clone)]
pub(crate) struct Decisions {
    /// The counts of the positions in which each action is best throughout the range.
    by_action: [OutcomeCounts; Action::COUNT],
    /// The other positions.
    undecided: Vec<u32>,
}

impl<'a> PrizeValues<'a> {
    /// If `kind` is the side bet, the figures are of that bet alone. Otherwise they are of the whole
    /// round.
    pub(crate) fn new(game: &'a HandGame, kind: PrizeKind, menu: &[u32]) -> Self {
        let payouts = |&prize: &u32| {
            let mut rules = game.rules.clone();
            *kind.of(&mut rules) = [prize; Category::COUNT];
            if kind == PrizeKind::Side {
                Payouts::of_side_bet(&rules)
            } else {
                Payouts::new(&rules)
            }
        };
        let start = match kind {
            // The side bet changes no decision.
            PrizeKind::Side => Decisions {
                by_action: game.showdowns.by_action(&game.best_chart()),
                undecided: Vec::new(),
            },
            PrizeKind::Bonus | PrizeKind::Pays => Decisions {
                by_action: Default::default(),
                undecided: (0..game.positions.len() as u32).collect(),
            },
        };
        let by_prize = [kind.published()].iter().chain(menu).map(payouts).collect();
        Self { showdowns: &game.showdowns, by_prize, start }
    }

    /// The number of ways to end with each category, lowest first.
    pub(crate) fn category_ways(&self) -> Vec<u64> {
        let all = &self.showdowns.sum;
        Category::all().map(|category| all.in_category(category)).collect()
    }

    fn payouts(&self, table: &PrizePlaces) -> Payouts {
        Payouts::by_category(table.map(|place| &self.by_prize[usize::from(place)]))
    }

    /// Best play under the tables from `least` to `most`, starting from `wider`, the decisions for
    /// a range that contains this one. Also returns the range of its net result, summed over all ways.
    pub(crate) fn narrow(
        &self,
        wider: &Decisions,
        [least, most]: &[PrizePlaces; 2],
    ) -> (Decisions, RangeInclusive<i128>) {
        let (is_one_table, ends) = (least == most, [least, most].map(|it| self.payouts(it)));
        let mut decisions = Decisions { by_action: wider.by_action.clone(), undecided: Vec::new() };
        let mut nets = [0; 2];
        for &position in &wider.undecided {
            let counts = self.showdowns.of(position as usize);
            let best = |payouts: &Payouts| {
                let nets = payouts.totals(counts);
                (best_of(&nets), nets[best_of(&nets) as usize])
            };
            let low = best(&ends[0]);
            let high = if is_one_table { low } else { best(&ends[1]) };
            if low.0 == high.0 {
                counts.add_to(&mut decisions.by_action[low.0 as usize]);
            } else {
                decisions.undecided.push(position);
                nets = [nets[0] + low.1, nets[1] + high.1];
            }
        }
        let low = nets[0] + decisions.power_sum(&ends[0], |net| net);
        let high =
            if is_one_table { low } else { nets[1] + decisions.power_sum(&ends[1], |net| net) };
        (decisions, low..=high)
    }

    /// The squared net results under `table`, summed over all ways. `decisions` must be for that
    /// table alone.
    pub(crate) fn squares(&self, decisions: &Decisions, table: &PrizePlaces) -> i128 {
        decisions.power_sum(&self.payouts(table), |net| net * net)
    }
}

impl Decisions {
    /// The number of ways in which best play is sure to fold.
    pub(crate) fn folds(&self) -> u64 {
        self.by_action[Action::Fold as usize].total()
    }

    /// Sums the `power` of the net result over the positions that are decided.
    #[inline]
    fn power_sum(&self, payouts: &Payouts, power: impl Fn(i128) -> i128) -> i128 {
        let of_action = |(action, counts)| {
            let terms = payouts.weighted(action, counts);
            terms
                .map(|(net, ways)| power(net.into()) * i128::from(ways.cast_signed()))
                .sum::<i128>()
        };
        Action::ALL.into_iter().zip(&self.by_action).map(of_action).sum()
    }
}
