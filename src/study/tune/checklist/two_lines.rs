//! The exact search for the best list of two lines, by branch and bound.
//!
//! Each first line is tried with its best *sequel*, which is the best list of one line for the
//! classes that it leaves. A first line that takes fewer classes leaves more, so its sequel cannot
//! cost less. The widest are therefore tried first, and each bounds all that lie within it.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::pricer::{Priced, Pricer};
use crate::hand::Action;
use crate::study::tune::classes::complement;
use crate::study::tune::condition::{List, Test};

/// The best of all lists of two lines, or `best` if none is better. That must be at least as good
/// as any list of one line.
pub(super) fn best_of_all(pricer: &mut Pricer, mut best: Priced) -> Priced {
    // What each line that was tried takes, after the least that its sequel can cost.
    let mut tried: Vec<(i64, FixedBitSet)> = Vec::new();
    for (taken, action, test) in first_lines(pricer, best.cost) {
        let (own_cost, rank) = (pricer.regret(action, &taken), best.rank());
        let (conditions, effort) = test.complexity();
        let rules_out = |sequel: i64| (own_cost + sequel, conditions + 1, effort) >= rank;
        let is_bounded = |(sequel, wider): &(i64, _)| rules_out(*sequel) && taken.is_subset(wider);
        if rules_out(0) || tried.iter().any(is_bounded) {
            continue;
        }
        let sequels = pricer.actions.iter().flat_map(|&otherwise| {
            pricer.insertions(List::always(otherwise), complement(&taken), best.cost)
        });
        let mut found = sequels.min_by_key(Priced::rank).expect("`else` alone is a sequel");
        // Sequels that cost more than the best list were not looked for.
        tried.push((found.cost.min(best.cost + 1), taken));
        found.cost += own_cost;
        found.list.lines.insert(0, (action, test));
        if found.rank() < rank {
            best = found;
        }
    }
    best
}

/// The lines whose own mistakes cost at most `most`, each after the classes that it takes. The
/// widest come first. Of those that do the same, only the plainest is given.
fn first_lines(pricer: &Pricer, most: i64) -> Vec<(FixedBitSet, Action, Test)> {
    let (conditions, mut tests) = (pricer.classes.conditions.concat(), Vec::new());
    for (at, &first) in conditions.iter().enumerate() {
        tests.extend(conditions[at..].iter().map(|&second| Test::new(first, second)));
    }
    tests.sort_by_cached_key(Test::complexity);
    let (mut lines, mut seen) = (Vec::new(), FxHashSet::default());
    for test in tests {
        let taken = pricer.classes.passing(test);
        if seen.insert(taken.clone()) {
            let cheap = pricer.actions.iter().filter(|&&it| pricer.regret(it, &taken) <= most);
            lines.extend(cheap.map(|&action| (taken.clone(), action, test)));
        }
    }
    lines.sort_by_cached_key(|(taken, ..)| Reverse(taken.count_ones(..)));
    lines
}
