//! The search for checklists, which are what machine learning calls decision lists.
//!
//! It is a floating beam search. The *beam* holds the best few lists of each length, and there is
//! one move: to insert the best line at each place in a list. That is done to every list in the
//! beam, and to every list that is left when one of its lines is dropped, until none is untried.
//!
//! So the best list of one line is always found. On six-sided dice, [`two_lines`] also finds the
//! best of two. Other lists may not be the best that there are.

mod histogram;
mod pricer;
#[cfg(test)]
mod tests;
mod two_lines;

use rustc_hash::FxHashSet;

use self::histogram::Layout;
use self::pricer::{Priced, Pricer};
use super::classes::Classes;
use super::condition::{List, Measure};
use crate::hand::{Action, StartingHand};

/// The most lines that the search writes, not counting `else`.
pub(crate) const MAX_LINES: usize = 6;

/// The cheapest list found of at most 1 line, of at most 2, and so on, up to one that costs
/// nothing. None costs more than any of the `known` lists that is as short.
pub(super) fn best_lists(positions: &[StartingHand], known: &[List]) -> Vec<List> {
    let StartingHand { ace: sides, may_raise, view, .. } = positions[0];
    let classes = Classes::new(positions, Measure::all(view.shown()));
    let layout = Layout::new(&classes);
    let actions: Vec<_> =
        Action::ALL.into_iter().filter(|&action| may_raise || action != Action::Raise).collect();
    // A move takes longer the more classes there are, but then a narrow beam also misses less. With
    // no dice shown, the rest of the command is so quick that a wide one would take most of its time.
    let (width, scouts_width) = match classes.all.len() {
        10_001.. => (8, 0),
        _ if view.shown().any() => (24, 6),
        _ => (8, 2),
    };

    let mut beam = Beam::new(Pricer::new(&layout, &actions, None), width);
    for list in known {
        beam.offer(beam.pricer.price(list.clone()));
    }
    beam.search(2);
    if sides == 6 {
        let rival = beam.best(2).clone();
        let best = two_lines::best_of_all(&mut beam.pricer, rival);
        beam.offer(best);
    }
    // The best lists often end with a line that sweeps up too much, below the exceptions to it. Such
    // a line looks bad until those are added, so small searches that each fear one action supply it.
    for &feared in &actions {
        if scouts_width > 0 && beam.best(2).cost > 0 {
            let mut scouts = Beam::new(Pricer::new(&layout, &actions, Some(feared)), scouts_width);
            scouts.search(MAX_LINES - 1);
            for priced in scouts.lists.concat() {
                beam.grow(priced.list);
            }
        }
    }
    beam.search(MAX_LINES);

    let mut lists = Vec::new();
    for lines in 1..=MAX_LINES {
        let best = beam.best(lines);
        lists.push(best.list.clone());
        if best.cost == 0 {
            break;
        }
    }
    lists
}

struct Beam<'a> {
    pricer: Pricer<'a>,
    width: usize,
    /// The best lists of each length from 0, the best first.
    lists: [Vec<Priced>; MAX_LINES + 1],
    /// The lists into which lines have been inserted, and those whose lines have been dropped.
    grown: FxHashSet<List>,
    shortened: FxHashSet<List>,
}

impl<'a> Beam<'a> {
    fn new(pricer: Pricer<'a>, width: usize) -> Self {
        let (lists, grown, shortened) = Default::default();
        let mut beam = Self { pricer, width, lists, grown, shortened };
        for &action in beam.pricer.actions {
            beam.grow(List::always(action));
        }
        beam
    }

    /// The best list so far of at most this many `lines`.
    fn best(&self, lines: usize) -> &Priced {
        let firsts = self.lists[..=lines].iter().filter_map(|lists| lists.first());
        firsts.min_by_key(|priced| priced.rank()).expect("the beam starts with lists of no lines")
    }

    /// Puts a list in the beam, if it is good enough, and better than any that is like it.
    fn offer(&mut self, priced: Priced) {
        let (rank, rivals) = (priced.rank(), &mut self.lists[priced.list.lines.len()]);
        if rivals.iter().any(|rival| are_alike(rival, &priced) && rival.rank() <= rank) {
            return;
        }
        rivals.retain(|rival| !are_alike(rival, &priced));
        rivals.insert(rivals.partition_point(|rival| rival.rank() <= rank), priced);
        rivals.truncate(self.width);
    }

    /// Offers `list` to the beam, with the best lists that have one more line.
    fn grow(&mut self, list: List) {
        if self.grown.insert(list.clone()) {
            let last = self.lists[list.lines.len() + 1].get(self.width - 1);
            let most = last.map_or(i64::MAX, |priced| priced.cost);
            for priced in self.pricer.insertions(list, self.pricer.classes.every_class(), most) {
                self.offer(priced);
            }
        }
    }

    /// Makes every move that leads to a list of at most `longest` lines. Short lists go first, and
    /// those of one length are all improved before any is made longer.
    fn search(&mut self, longest: usize) {
        let mut lines = 0;
        loop {
            // A list that costs nothing can still be made plainer, but it has no rivals.
            let is_free = self.best(lines).cost == 0;
            let rivals = self.lists[lines].iter().take(if is_free { 1 } else { self.width });
            let first_outside = |done: &FxHashSet<List>| {
                rivals.clone().map(|priced| &priced.list).find(|list| !done.contains(list)).cloned()
            };
            if let Some(list) = first_outside(&self.shortened) {
                for shorter in shorter_lists(&list) {
                    self.grow(shorter);
                }
                self.shortened.insert(list);
                lines = lines.saturating_sub(1);
            } else if lines == longest || is_free {
                return;
            } else if let Some(list) = first_outside(&self.grown) {
                self.grow(list);
            } else {
                lines += 1;
            }
        }
    }
}

/// Whether two lists cost the same, or take the same actions and look at the same things last. The
/// beam keeps only one of them, or else small changes to one list would soon fill it.
fn are_alike(one: &Priced, other: &Priced) -> bool {
    let looks_at = |list: &List| {
        list.lines.last().map(|(_, test)| (test.0.measure, test.1.map(|second| second.measure)))
    };
    one.cost == other.cost
        || (looks_at(&one.list) == looks_at(&other.list)
            && one.list.actions().eq(other.list.actions()))
}

/// The lists that are left when one line of `list` is dropped. The last line may also become `else`.
fn shorter_lists(list: &List) -> Vec<List> {
    let mut shorter = Vec::new();
    for at in 0..list.lines.len() {
        let lines = [&list.lines[..at], &list.lines[at + 1..]].concat();
        shorter.push(List { lines, otherwise: list.otherwise });
    }
    if let Some((&(otherwise, _), lines)) = list.lines.split_last() {
        shorter.push(List { lines: lines.into(), otherwise });
    }
    shorter
}
