//! The exact mean and variance of very many prize tables, under best play.
//!
//! A round's net result depends on only one prize: that of the category which the hand ends in. So
//! we count once what each candidate prize, in each category, adds to each starting hand and
//! action. Valuing a prize table is then a sum of those integers.
//!
//! On the largest dice at the highest odds, a sum of squares stays under 10^35, and so fits in an
//! `i128`.

use crate::game::Net;
use crate::hand::game::HandGame;
use crate::hand::outcome::{Action, Category, Outcome, OutcomeCounts};
use crate::hand::payout::{Payouts, side_net};
use crate::hand::rules::PrizeKind;

/// For each starting hand and action, a sum over all the ways that the round can go.
type ActionSums = Vec<[i128; Action::COUNT]>;

/// The sums of net results and of their squares.
#[derive(Clone)]
struct PowerSums {
    nets: ActionSums,
    squares: ActionSums,
}

/// What each candidate prize adds to the sums, for one kind of prize.
pub(crate) struct PrizeSums {
    /// The sums when no category has a prize of this kind.
    without_prizes: PowerSums,
    /// `added[category][prize]` is what that prize of the menu adds to `without_prizes`. Categories
    /// count from the highest.
    added: Vec<Vec<PowerSums>>,
    /// The number of ways to end with each category, highest first.
    category_ways: Vec<u64>,
}

impl PrizeSums {
    /// Counts what each prize in `menu` would add in each category. If `kind` is the side bet, the
    /// sums are of that bet alone. Otherwise they are of the whole round.
    pub(crate) fn new(game: &HandGame, kind: PrizeKind, menu: &[u32]) -> Self {
        let all = OutcomeCounts::sum(game.showdowns.iter());
        let sums = |category: Category, prize| {
            let mut rules = game.rules.clone();
            *kind.of(&mut rules) = [kind.published(); Category::COUNT];
            kind.of(&mut rules)[category as usize] = prize;
            if kind == PrizeKind::Side {
                // The side bet does not depend on the action, so all starting hands can be treated
                // as one.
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

    /// The number of ways to end in one of the highest `categories` categories.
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

/// Values one prize table after another. When a table starts with the same prizes as the previous
/// one, the partial sums for those prizes are reused.
pub(crate) struct RunningSums<'a> {
    sums: &'a PrizeSums,
    /// The latest table: the index in the menu of each prize, from the highest category down.
    table: Vec<usize>,
    /// `nets[n]` holds the summed net results with only the first `n` prizes of `table`.
    nets: Vec<ActionSums>,
}

impl RunningSums<'_> {
    /// The net result of best play under `table`, summed over all ways. `table` holds the index in
    /// the menu of each prize, from the highest category down.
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

    /// The squared net results, summed over all ways, for the table last given to [`Self::net`].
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

/// The index of the action with the highest net result. The first wins a tie.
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
