//! Prices a list against best play, and finds the best lines to insert in it.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::histogram::{Layout, Switch};
use crate::hand::Action;
use crate::study::tune::classes::Classes;
use crate::study::tune::condition::List;

/// How many times over a feared action's mistakes count. Trials found little between 8 and 100.
const FEAR: u128 = 16;

/// A list and what it costs, in the units of one [`Pricer`].
#[derive(Clone)]
pub(super) struct Priced {
    pub cost: i64,
    pub list: List,
}

impl Priced {
    /// The cost, then the number of conditions, and then their effort. The less, the better.
    pub(super) fn rank(&self) -> (i64, usize, u8) {
        let (mut conditions, mut effort) = (0, 0);
        for (more, harder) in self.list.lines.iter().map(|(_, test)| test.complexity()) {
            conditions += more;
            effort += harder;
        }
        (self.cost, conditions, effort)
    }
}

pub(super) struct Pricer<'a> {
    pub classes: &'a Classes,
    /// The actions that the rules allow.
    pub actions: &'a [Action],
    layout: &'a Layout<'a>,
    /// For each action, how much less it nets in each class than the class's best action does.
    regrets: [Vec<i64>; Action::COUNT],
    /// For each action, the classes in which it has a regret.
    mistakes: [FixedBitSet; Action::COUNT],
    /// What is gained by leaving one action for another.
    switches: FxHashMap<[Action; 2], Switch>,
}

impl<'a> Pricer<'a> {
    pub(super) fn new(layout: &'a Layout, actions: &'a [Action], feared: Option<Action>) -> Self {
        let classes = layout.classes;
        let mut exact: [Vec<u128>; Action::COUNT] = Default::default();
        for class in &classes.all {
            let best = actions.iter().map(|&action| class.nets[action as usize]).max().unwrap_or(0);
            for &action in actions {
                let weight = if feared == Some(action) { FEAR } else { 1 };
                exact[action as usize].push(weight * best.abs_diff(class.nets[action as usize]));
            }
        }
        // Large dice or huge prizes can make the regrets too large to add up in 64 bits. They are
        // then rounded up to a coarser unit, so that every mistake still costs something.
        let unit = (exact.iter().flatten().sum::<u128>() >> 60) + 1;
        let regrets: [Vec<i64>; _] =
            exact.map(|all| all.iter().map(|regret| regret.div_ceil(unit) as i64).collect());

        let mut mistakes = Action::ALL.map(|_| classes.no_class());
        let mut switches = FxHashMap::default();
        for &from in actions {
            let old = &regrets[from as usize];
            mistakes[from as usize].extend((0..old.len()).filter(|&class| old[class] > 0));
            for &to in actions.iter().filter(|&&to| to != from) {
                let gains = old.iter().zip(&regrets[to as usize]).map(|(old, new)| old - new);
                switches.insert([from, to], Switch::new(gains.collect()));
            }
        }
        Self { classes, actions, layout, regrets, mistakes, switches }
    }

    /// What it costs to take `action` in all these `classes`.
    pub(super) fn regret(&self, action: Action, classes: &FixedBitSet) -> i64 {
        let mistakes = classes & &self.mistakes[action as usize];
        mistakes.ones().map(|class| self.regrets[action as usize][class]).sum()
    }

    pub(super) fn price(&self, list: List) -> Priced {
        let parts = self.parts(&list, self.classes.every_class());
        Priced { cost: parts.iter().map(|part| part.cost).sum(), list }
    }

    /// Deals out the classes in `rest` to the lines of `list` that decide them, and last to `else`.
    fn parts(&self, list: &List, mut rest: FixedBitSet) -> Vec<Part> {
        let part = |action, classes| Part { action, cost: self.regret(action, &classes), classes };
        let mut parts = Vec::new();
        for &(action, test) in &list.lines {
            let mut taken = self.classes.passing(test);
            taken.intersect_with(&rest);
            rest.difference_with(&taken);
            parts.push(part(action, taken));
        }
        parts.push(part(list.otherwise, rest));
        parts
    }

    /// Prices `list` on the classes `within`. With it come the lists that insert the best line for
    /// each action at each place, if that line gains something and they cost at most `most`.
    pub(super) fn insertions(&mut self, list: List, within: FixedBitSet, most: i64) -> Vec<Priced> {
        let parts = self.parts(&list, within);
        let cost: i64 = parts.iter().map(|part| part.cost).sum();
        let least_gain = (cost - most).max(1);
        let mut found = Vec::new();
        for &action in self.actions {
            // A new line takes its classes from the lines below it, so the places are tried upward.
            let (mut below, mut cost_below) = (Action::ALL.map(|_| self.classes.no_class()), 0);
            for (place, part) in parts.iter().enumerate().rev() {
                // It does the same above a line with its own action as below it.
                if part.action == action {
                    continue;
                }
                below[part.action as usize].union_with(&part.classes);
                cost_below += part.cost;
                if cost_below < least_gain {
                    continue;
                }
                let mut histograms = self.layout.empty();
                for (old, classes) in Action::ALL.into_iter().zip(&below) {
                    if let Some(switch) = self.switches.get_mut(&[old, action]) {
                        switch.add(self.layout, classes, &mut histograms);
                    }
                }
                if let Some((gain, test)) = self.layout.best_test(&histograms, least_gain) {
                    let mut longer = list.clone();
                    longer.lines.insert(place, (action, test));
                    found.push(Priced { cost: cost - gain, list: longer });
                }
            }
        }
        found.push(Priced { cost, list });
        found
    }
}

/// The classes that one line decides, and what its mistakes there cost.
struct Part {
    action: Action,
    classes: FixedBitSet,
    cost: i64,
}
