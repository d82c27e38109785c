//! Merges the positions that no condition tells apart, and keeps each condition as a set of bits.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::condition::{Condition, Measure, Relation, Test};
use crate::hand::{Action, StartingHand};

/// The most measures that any rules have, which is with both the dealer's dice and one more shown.
pub(super) const MAX_MEASURES: usize = 16;

/// The level of each measure in turn.
pub(super) type Levels = [u8; MAX_MEASURES];

/// Positions in which every measure has the same level.
pub(super) struct Class {
    pub levels: Levels,
    /// The sum of their [`StartingHand::total_net`]s, for each action.
    pub nets: [i128; Action::COUNT],
}

pub(super) struct Classes {
    pub measures: Vec<Measure>,
    pub all: Vec<Class>,
    /// For each measure, every condition on it that holds for some classes but not for all.
    pub conditions: Vec<Vec<Condition>>,
    /// For each of those conditions, the classes that meet it.
    sets: FxHashMap<Condition, FixedBitSet>,
}

impl Classes {
    pub(super) fn new(positions: &[StartingHand], measures: Vec<Measure>) -> Self {
        let (mut all, mut numbers) = (Vec::new(), FxHashMap::default());
        for position in positions {
            let mut levels = Levels::default();
            for (level, measure) in levels.iter_mut().zip(&measures) {
                *level = measure.level(position);
            }
            let number = *numbers.entry(levels).or_insert_with(|| {
                all.push(Class { levels, nets: [0; _] });
                all.len() - 1
            });
            for action in Action::ALL {
                all[number].nets[action as usize] += position.total_net(action);
            }
        }
        let mut classes =
            Self { measures, all, conditions: Vec::new(), sets: FxHashMap::default() };
        for measure in 0..classes.measures.len() {
            classes.add_conditions(measure);
        }
        classes
    }

    /// The levels that the measure with this index spans.
    pub(super) fn levels(&self, measure: usize) -> Range<u8> {
        let levels = || self.all.iter().map(|class| class.levels[measure]);
        levels().min().unwrap_or(0)..levels().max().unwrap_or(0) + 1
    }

    fn add_conditions(&mut self, measure: usize) {
        let (levels, none) = (self.levels(measure), self.no_class());
        let mut by_level = vec![none.clone(); levels.end.into()];
        for (number, class) in self.all.iter().enumerate() {
            by_level[usize::from(class.levels[measure])].insert(number);
        }
        let (mut conditions, mut below) = (Vec::new(), none);
        for level in levels.start + 1..levels.end {
            let mut add = |relation, opposite, set: &FixedBitSet| {
                let pair = [relation, opposite].map(|it| self.measures[measure].is(it, level));
                self.sets.extend(pair.into_iter().zip([set.clone(), complement(set)]));
                conditions.extend(pair);
            };
            below.union_with(&by_level[usize::from(level) - 1]);
            add(Relation::Below, Relation::AtLeast, &below);
            // The lowest and the highest level are already singled out by a bound.
            if level + 1 < levels.end {
                add(Relation::Exactly, Relation::OtherThan, &by_level[usize::from(level)]);
            }
        }
        self.conditions.push(conditions);
    }

    pub(super) fn no_class(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.all.len())
    }

    pub(super) fn every_class(&self) -> FixedBitSet {
        complement(&self.no_class())
    }

    pub(super) fn meeting(&self, condition: Condition) -> &FixedBitSet {
        &self.sets[&condition]
    }

    pub(super) fn passing(&self, test: Test) -> FixedBitSet {
        let mut set = self.meeting(test.0).clone();
        if let Some(second) = test.1 {
            set.intersect_with(self.meeting(second));
        }
        set
    }
}

pub(super) fn complement(set: &FixedBitSet) -> FixedBitSet {
    let mut others = set.clone();
    others.toggle_range(..);
    others
}
