//! The exact mean and variance of very many prize tables, under best play.
//!
//! A round's net result depends on one prize only, that of its own category. So what each prize in
//! each category adds to each hand and action is counted once, and a table is a sum of those.
//!
//! On the largest dice at the highest odds, a sum of squares stays under 10^35, and so fits.

use crate::game::Net;
use crate::hand::game::HandGame;
use crate::hand::outcome::{Action, Category, Outcome, OutcomeCounts};
use crate::hand::payout::{Payouts, side_net};
use crate::hand::rules::PrizeKind;

/// For each starting hand and action, a sum over all ways.
type ActionSums = Vec<[i128; Action::COUNT]>;

/// The sums of net results and of their squares.
#[derive(Clone)]
struct PowerSums {
    nets: ActionSums,
    squares: ActionSums,
}

pub(crate) struct PrizeSums {
    /// With no prize at all.
    without_prizes: PowerSums,
    /// For each category from the top, what each prize on the menu adds to that.
    added: Vec<Vec<PowerSums>>,
    /// The ways to end with each category, from the top.
    category_ways: Vec<u64>,
}

impl PrizeSums {
    /// PowerSums the side bet alone for its own prizes, and otherwise the whole round.
    pub(crate) fn new(game: &HandGame, kind: PrizeKind, menu: &[u32]) -> Self {
        let all = OutcomeCounts::sum(game.showdowns.iter());
        let sums = |category: Category, prize| {
            let mut rules = game.rules.clone();
            *kind.of(&mut rules) = [kind.published(); Category::COUNT];
            kind.of(&mut rules)[category as usize] = prize;
            if kind == PrizeKind::Side {
                // No hand or action is better for it than another, so all hands go as one.
                let net = |_, it: Outcome| side_net(rules.side[it.category as usize]);
                return PowerSums::of(std::slice::from_ref(&all), net);
            }
            let payouts = Payouts::new(&rules);
            PowerSums::of(&game.showdowns, |action, outcome| payouts.net(action, outcome))
        };
        let without_prizes = sums(Category::HighDie, kind.published());
        let added = |category| {
            menu.iter().map(|&prize| sums(category, prize).minus(&without_prizes)).collect()
        };
        Self {
            added: Category::all().rev().map(added).collect(),
            category_ways: Category::all()
                .rev()
                .map(|category| all.in_category(category))
                .collect(),
            without_prizes,
        }
    }

    /// The ways to end with one of so many categories from the top.
    pub(crate) fn ways(&self, categories: usize) -> u64 {
        self.category_ways[..categories].iter().sum()
    }

    pub(crate) fn running(&self) -> RunningSums<'_> {
        let nets = vec![self.without_prizes.nets.clone(); Category::COUNT + 1];
        RunningSums { sums: self, table: Vec::new(), nets }
    }
}

impl PowerSums {
    fn of(showdowns: &[OutcomeCounts], net: impl Fn(Action, Outcome) -> Net) -> Self {
        let nets = Action::ALL.map(|action| {
            Outcome::all().map(|outcome| i128::from(net(action, outcome))).collect::<Vec<_>>()
        });
        let by_hand = |power| {
            let sum = |nets: &[i128], counts: &OutcomeCounts| {
                nets.iter().zip(counts.0).map(|(net, ways)| net.pow(power) * i128::from(ways)).sum()
            };
            showdowns.iter().map(|counts| nets.each_ref().map(|nets| sum(nets, counts))).collect()
        };
        Self { nets: by_hand(1), squares: by_hand(2) }
    }

    fn minus(mut self, other: &Self) -> Self {
        for (ours, theirs) in [(&mut self.nets, &other.nets), (&mut self.squares, &other.squares)] {
            let pairs = ours.as_flattened_mut().iter_mut().zip(theirs.as_flattened());
            pairs.for_each(|(ours, theirs)| *ours -= theirs);
        }
        self
    }
}

/// The sums of one table after another. Those that start with the same prizes share that work.
pub(crate) struct RunningSums<'a> {
    sums: &'a PrizeSums,
    /// Each prize from the top, as its place on the menu.
    table: Vec<usize>,
    /// With none of those prizes, with the first, with the first two, and so on.
    nets: Vec<ActionSums>,
}

impl RunningSums<'_> {
    /// Moves on to this table, and gives its net result over all ways.
    pub(crate) fn net(&mut self, table: &[usize]) -> i128 {
        let shared = self.table.iter().zip(table).take_while(|(old, new)| old == new).count();
        for (at, &prize) in table.iter().enumerate().skip(shared) {
            let (before, after) = self.nets.split_at_mut(at + 1);
            let added = self.sums.added[at][prize].nets.as_flattened();
            let terms = before[at].as_flattened().iter().zip(added);
            for (sum, (before, added)) in after[0].as_flattened_mut().iter_mut().zip(terms) {
                *sum = before + added;
            }
        }
        table.clone_into(&mut self.table);
        self.nets[table.len()].iter().map(|nets| nets[best(nets)]).sum()
    }

    /// The squares of the latest table's net results, over all ways.
    pub(crate) fn squares(&self) -> i128 {
        let PrizeSums { without_prizes, added, .. } = self.sums;
        let of_hand = |(hand, nets): (usize, _)| {
            let action = best(nets);
            let parts = added.iter().zip(&self.table).map(|(menu, &prize)| &menu[prize]);
            parts.chain([without_prizes]).map(|part| part.squares[hand][action]).sum::<i128>()
        };
        self.nets[self.table.len()].iter().enumerate().map(of_hand).sum()
    }
}

/// The first of the actions that are worth most.
fn best(nets: &[i128; Action::COUNT]) -> usize {
    (1..Action::COUNT).fold(0, |best, action| if nets[action] > nets[best] { action } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn among_equal_actions_the_first_is_best() {
        assert_eq!([[5, 5, 5], [4, 5, 5], [4, 4, 5]].map(|nets| best(&nets)), [0, 1, 2]);
    }
}
