//! Every different set of hands that a few conditions can pick out.

use std::array::from_fn;

use rustc_hash::FxHashSet;

use super::MAX_CONDITIONS;
use super::rule::{Condition, When};
use crate::hand::MAX_SIDES;

/// A set of hands. Entry `high - 1` is a cutoff: a hand with that higher die is in the set if its
/// lower die is above the cutoff.
///
/// Every rule can be stored this way, because a condition that holds still holds when the lower die
/// rises. Joining two rules with `or` takes the smaller of each two cutoffs.
pub(super) type Cuts = [u8; MAX_SIDES];

/// A set of hands, with the conditions that select it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cuts: Cuts,
    conditions: [Option<Condition>; MAX_CONDITIONS],
    /// The number of conditions.
    pub length: usize,
    /// The sum of their [`Condition::effort`]s.
    pub effort: u8,
}

impl Candidate {
    const ALWAYS: Self =
        Self { cuts: [0; _], conditions: [None; MAX_CONDITIONS], length: 0, effort: 0 };

    pub(super) fn never(sides: u8) -> Self {
        Self { cuts: cuts(sides, |_, _| false), ..Self::ALWAYS }
    }

    /// Every distinct set of hands, each with the simplest conditions that select it. The simplest
    /// come first.
    pub(super) fn all(sides: u8) -> Vec<Self> {
        let mut all = vec![Self::never(sides)];
        for kind in Condition::kinds(sides) {
            let open: Vec<_> =
                all.iter().filter(|it| it.length < MAX_CONDITIONS).copied().collect();
            for condition in kind {
                let added = cuts(sides, |low, high| condition.holds(low, high));
                all.extend(open.iter().map(|shorter| shorter.or(condition, &added)));
            }
        }
        all.insert(0, Self::ALWAYS);
        all.sort_by_key(|it| (it.length, it.effort));
        let mut seen = FxHashSet::default();
        all.retain(|it| seen.insert(it.cuts));
        all
    }

    fn or(mut self, condition: Condition, added: &Cuts) -> Self {
        self.cuts = either(&self.cuts, added);
        self.conditions[self.length] = Some(condition);
        self.length += 1;
        self.effort += condition.effort();
        self
    }

    pub(super) fn when(&self) -> When {
        match self.length {
            0 if self.cuts == Self::ALWAYS.cuts => When::Always,
            0 => When::Never,
            _ => When::AnyOf(self.conditions.into_iter().flatten().collect()),
        }
    }
}

/// The hands that are in one set or the other.
pub(super) fn either(one: &Cuts, other: &Cuts) -> Cuts {
    from_fn(|at| one[at].min(other[at]))
}

fn cuts(sides: u8, holds: impl Fn(u8, u8) -> bool) -> Cuts {
    let mut cuts = [0; _];
    for (high, cut) in (1..=sides).zip(&mut cuts) {
        *cut = (1..=high).filter(|&low| !holds(low, high)).count() as u8;
    }
    cuts
}
