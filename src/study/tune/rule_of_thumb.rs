//! The exact search for the best rules of thumb, by branch and bound in integer arithmetic.
//!
//! A rule has a part on the seat's own dice, and a part on the dice that are shown. There are few
//! [`ShownPart`]s, and each is searched by itself: the positions that it takes are set aside, and
//! the others are added up by starting hand. What is left is a search among the [`OwnPart`]s, as
//! if no dice were shown.

use std::array::from_fn;
use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::{Class, Classes};
use super::condition::{Condition, List, Measure, Relation, Test};
use crate::game::RAISE_JOIN;
use crate::hand::{Action, AlwaysPlay, MAX_SIDES, Shown, StartingHand, Strategy, Variable};

pub(crate) const MAX_CONDITIONS: usize = 3;

fn at_least(variable: Variable, level: u8) -> Condition {
    Measure::Value(variable).is(Relation::AtLeast, level)
}

fn at_most(variable: Variable, level: u8) -> Condition {
    Measure::Value(variable).is(Relation::Below, level + 1)
}

/// The conditions on a seat's own dice that a rule may have, grouped by kind. Of any two of one
/// kind, one implies the other, so no rule needs both.
pub(super) fn on_own_dice(sides: u8) -> [Vec<Condition>; 4] {
    let gaps = (1..sides - 1).map(|gap| at_most(Variable::Gap, gap));
    [
        (3..=2 * sides).map(|sum| at_least(Variable::Sum, sum)).collect(),
        (2..=sides).map(|face| at_least(Variable::High, face)).collect(),
        (2..=sides).map(|face| at_least(Variable::Low, face)).collect(),
        [at_least(Variable::Pair, 1)].into_iter().chain(gaps).collect(),
    ]
}

/// Likewise for the conditions on the dice that are `shown`. Within a kind, each implies the next.
pub(super) fn on_shown_dice(shown: Shown, sides: u8) -> [Vec<Condition>; 4] {
    use Variable::{DealerHigh, DealerLow, High, Low, Matches};
    let above = |own, die| Measure::Versus(own, die).is(Relation::AtLeast, 2);
    // With one die shown, the dealer's higher and lower die are the same.
    let dealer = usize::from(shown.dealer);
    [
        [above(High, DealerHigh), above(High, DealerLow)][..dealer].into(),
        [above(Low, DealerLow)][..dealer.min(1)].into(),
        (1..sides).filter(|_| dealer > 0).map(|face| at_most(DealerHigh, face)).collect(),
        [at_least(Matches, 1)][..shown.board.min(1).into()].into(),
    ]
}

/// The hands with which to take an action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum When {
    Always,
    /// The hands that meet any of these conditions, which is none if there are none.
    AnyOf(Vec<Condition>),
}

impl When {
    pub(super) fn written(&self, sides: u8) -> String {
        match self {
            Self::Always => AlwaysPlay.name(),
            Self::AnyOf(none) if none.is_empty() => {
                at_least(Variable::Sum, 2 * sides + 1).to_string()
            }
            Self::AnyOf(conditions) => {
                conditions.iter().map(Condition::to_string).collect::<Vec<_>>().join(" or ")
            }
        }
    }
}

/// A rule that raises the hands in `raise`, plays the other hands in `play`, and folds the rest.
pub(super) struct Rule {
    pub play: When,
    pub raise: When,
}

impl Rule {
    /// The rule as a strategy is typed, for dice with this many `sides`.
    pub(super) fn written(&self, sides: u8) -> String {
        let play = self.play.written(sides);
        match &self.raise {
            When::AnyOf(none) if none.is_empty() => play,
            raise => format!("{play}{RAISE_JOIN}{}", raise.written(sides)),
        }
    }

    /// The checklist that does the same, with a line for each condition.
    pub(super) fn list(&self) -> List {
        let mut lines = Vec::new();
        for (action, when) in [(Action::Raise, &self.raise), (Action::Play, &self.play)] {
            let When::AnyOf(conditions) = when else { return List { lines, otherwise: action } };
            lines.extend(conditions.iter().map(|&condition| (action, Test(condition, None))));
        }
        List { lines, otherwise: Action::Fold }
    }
}

/// A set of starting hands. Entry `high - 1` is a cutoff: a hand with that higher die is in the set
/// if its lower die is above the cutoff.
///
/// Every [`OwnPart`] can be stored this way, because a condition that holds still holds when the
/// lower die rises. Joining two with `or` takes the smaller of each two cutoffs.
pub(super) type Cutoffs = [u8; MAX_SIDES];

/// A set of starting hands, with the conditions on a seat's own dice that select it.
#[derive(Clone, Copy)]
pub(super) struct OwnPart {
    pub cutoffs: Cutoffs,
    conditions: [Option<Condition>; MAX_CONDITIONS],
    /// The number of conditions.
    pub length: usize,
    /// The sum of their [`Condition::effort`]s.
    pub effort: u8,
}

impl OwnPart {
    const ALWAYS: Self =
        Self { cutoffs: [0; _], conditions: [None; MAX_CONDITIONS], length: 0, effort: 0 };

    fn never(positions: &[StartingHand]) -> Self {
        Self { cutoffs: cutoffs(positions, |_| false), ..Self::ALWAYS }
    }

    /// Every distinct set of hands, each with the simplest conditions that select it. The simplest
    /// come first.
    pub(super) fn all(positions: &[StartingHand]) -> Vec<Self> {
        let mut all = vec![Self::never(positions)];
        for kind in on_own_dice(positions[0].ace) {
            let open: Vec<_> =
                all.iter().filter(|it| it.length < MAX_CONDITIONS).copied().collect();
            for condition in kind {
                let added = cutoffs(positions, |hand| condition.holds(hand));
                all.extend(open.iter().map(|shorter| shorter.or(condition, &added)));
            }
        }
        all.insert(0, Self::ALWAYS);
        all.sort_by_key(|it| (it.length, it.effort));
        let mut seen = FxHashSet::default();
        all.retain(|it| seen.insert(it.cutoffs));
        all
    }

    fn or(mut self, condition: Condition, added: &Cutoffs) -> Self {
        self.cutoffs = union(&self.cutoffs, added);
        self.conditions[self.length] = Some(condition);
        self.length += 1;
        self.effort += condition.effort();
        self
    }

    /// The hands that this part selects, or that meet any of the `others`.
    pub(super) fn when(&self, others: &[Condition]) -> When {
        if self.length == 0 && self.cutoffs == Self::ALWAYS.cutoffs {
            return When::Always;
        }
        When::AnyOf(self.conditions.iter().flatten().chain(others).copied().collect())
    }
}

/// The hands that are in one set or the other.
fn union(one: &Cutoffs, other: &Cutoffs) -> Cutoffs {
    from_fn(|at| one[at].min(other[at]))
}

/// The starting hands for which a condition on their own dice `holds`.
fn cutoffs(positions: &[StartingHand], holds: impl Fn(&StartingHand) -> bool) -> Cutoffs {
    let mut cutoffs = [0; _];
    for hand in positions.iter().take_while(|hand| hand.view == positions[0].view) {
        cutoffs[usize::from(hand.high()) - 1] += u8::from(!holds(hand));
    }
    cutoffs
}

/// For each kind of [`on_shown_dice`], the index of the one that is used, if any. Joining
/// two parts with `or` takes the larger of each two indices.
type ShownPart = [Option<usize>; 4];

/// What a set of positions gains, indexed by the higher die minus 1, and then by the set's cutoff
/// for that die.
struct Gains(Vec<Vec<i128>>);

impl Gains {
    fn new(sides: u8, gain: impl Fn(usize, usize) -> i128) -> Self {
        let row = |at| (0..=at + 1).map(|cutoff| gain(at, cutoff)).collect();
        Self((0..sides.into()).map(row).collect())
    }

    /// The gains from taking the action `to` in place of `from`. Positions that meet one of the
    /// conditions in `always` are in every set. The first two measures must be the two own dice.
    fn of_switch(classes: &Classes, always: &[Condition], from: Action, to: Action) -> Self {
        let mut gains = Self::new(classes.levels(1).end - 1, |_, _| 0);
        let mut taken = classes.no_class();
        for &condition in always {
            taken.union_with(classes.meeting(condition));
        }
        for (number, Class { levels: [low, high, ..], nets }) in classes.all.iter().enumerate() {
            // The highest cutoff that takes the class.
            let cutoff = if taken[number] { *high } else { low - 1 };
            gains.0[usize::from(high - 1)][usize::from(cutoff)] +=
                nets[to as usize] - nets[from as usize];
        }
        for row in &mut gains.0 {
            for cutoff in (1..row.len()).rev() {
                row[cutoff - 1] += row[cutoff];
            }
        }
        gains
    }

    fn of(&self, cutoffs: &Cutoffs) -> i128 {
        self.0.iter().zip(cutoffs).map(|(row, &cutoff)| row[usize::from(cutoff)]).sum()
    }

    /// The gain and the index of each of `parts` whose gain is `least` or more, the largest first.
    fn ranked(&self, parts: &[OwnPart], least: i128) -> Vec<(i128, usize)> {
        if self.0.iter().filter_map(|row| row.iter().max()).sum::<i128>() < least {
            return Vec::new();
        }
        let gains = parts.iter().map(|it| self.of(&it.cutoffs)).zip(0..);
        let mut ranked: Vec<_> = gains.filter(|&(gain, _)| gain >= least).collect();
        ranked.sort_unstable_by_key(|&(gain, _)| Reverse(gain));
        ranked
    }
}

/// A rule's gain, and then its simplicity: its conditions and its effort, and the indices of its
/// shown and own parts for playing and for raising. The best rule has the greatest merit.
type Merit = (i128, Reverse<((usize, u8), [usize; 2], [usize; 2])>);

/// The best rule of at most 1 condition, of at most 2, and so on.
pub(super) fn best_rules(positions: &[StartingHand]) -> [Rule; MAX_CONDITIONS] {
    let StartingHand { ace: sides, may_raise, view, .. } = positions[0];
    let kinds = on_shown_dice(view.shown(), sides);
    let conditions = |part: &ShownPart| -> Vec<Condition> {
        kinds.iter().zip(part).filter_map(|(kind, &at)| Some(kind[at?])).collect()
    };
    let mut parts = vec![ShownPart::default()];
    for (kind, choices) in kinds.iter().enumerate() {
        for earlier in parts.clone() {
            let with = |choice| from_fn(|at| if at == kind { Some(choice) } else { earlier[at] });
            parts.extend((0..choices.len()).map(with));
        }
    }
    let mut measures = vec![Measure::Value(Variable::Low), Measure::Value(Variable::High)];
    measures.extend(kinds.iter().flatten().map(|condition| condition.measure));
    measures.dedup();
    let classes = Classes::new(positions, measures);
    let gains = |part, from, to| Gains::of_switch(&classes, &conditions(part), from, to);
    let staying: FxHashMap<_, _> =
        parts.iter().map(|part| (*part, gains(part, Action::Fold, Action::Play))).collect();
    let for_raises = &parts[..if may_raise { parts.len() } else { 1 }];
    let raising: Vec<_> =
        for_raises.iter().map(|it| gains(it, Action::Play, Action::Raise)).collect();
    let (plays, never) = (&OwnPart::all(positions)[..], [OwnPart::never(positions)]);
    let raises = if may_raise { plays } else { &never };

    // The best rule with fewer conditions is the starting bound for the next search.
    let mut best = (i128::MIN, Reverse(Default::default()));
    from_fn(|row| {
        let short = |all: &'_ [OwnPart], shown: &ShownPart| {
            let room = (row + 1).checked_sub(shown.iter().flatten().count())?;
            Some(all.partition_point(|it| it.length <= room))
        };
        for (raise_at, (for_raise, raising)) in parts.iter().zip(&raising).enumerate() {
            for (play_at, for_play) in parts.iter().enumerate() {
                let Some(lengths) = short(plays, for_play).zip(short(raises, for_raise)) else {
                    continue;
                };
                let shown = [conditions(for_play), conditions(for_raise)].concat();
                let search = OwnPartSearch {
                    // A position that is raised is not folded, whatever the rule for playing says.
                    staying: &staying[&from_fn(|at| for_play[at].max(for_raise[at]))],
                    raising,
                    plays: &plays[..lengths.0],
                    raises: &raises[..lengths.1],
                    shown_parts: [play_at, raise_at],
                    complexity: (shown.len(), shown.iter().map(|it| it.effort()).sum()),
                };
                best = search.improve(best);
            }
        }
        let (_, Reverse((_, shown, own))) = best;
        let [for_play, for_raise] = shown.map(|at| conditions(&parts[at]));
        let (play, raise) = (plays[own[0]].when(&for_play), raises[own[1]].when(&for_raise));
        Rule { play, raise }
    })
}

/// The search for the own parts that go best with one pair of shown parts.
struct OwnPartSearch<'a> {
    staying: &'a Gains,
    raising: &'a Gains,
    plays: &'a [OwnPart],
    raises: &'a [OwnPart],
    shown_parts: [usize; 2],
    /// The conditions and the effort of the shown parts.
    complexity: (usize, u8),
}

impl OwnPartSearch<'_> {
    /// The merit of the best rule here, if it is greater than `best`, or else `best`.
    fn improve(&self, mut best: Merit) -> Merit {
        let Self { staying, raising, plays, raises, .. } = *self;
        // There are too many pairs of rules to try them all. But a rule for playing or raising can
        // gain no more than if the other rule could choose its best cutoff for each higher die. That
        // ceiling rules out all but a few.
        let both =
            |at: usize, play: usize, raise| staying.0[at][play.min(raise)] + raising.0[at][raise];
        let most =
            |at, gain: &dyn Fn(usize) -> i128| (1..=at + 1).map(gain).fold(gain(0), i128::max);
        let sides = staying.0.len() as u8;
        let raise_ceilings = Gains::new(sides, |at, raise| most(at, &|play| both(at, play, raise)));
        let ranked_raises = raise_ceilings.ranked(raises, best.0);
        if ranked_raises.is_empty() {
            return best;
        }
        let play_ceilings = Gains::new(sides, |at, play| most(at, &|raise| both(at, play, raise)));
        let ranked_plays = play_ceilings.ranked(plays, best.0);

        for (ceiling, raise_at) in ranked_raises {
            if ceiling < best.0 {
                break;
            }
            let raise = &raises[raise_at];
            let from_raises = raising.of(&raise.cutoffs);
            for &(ceiling, play_at) in &ranked_plays {
                if ceiling < best.0 {
                    break;
                }
                let play = &plays[play_at];
                let gain = staying.of(&union(&play.cutoffs, &raise.cutoffs)) + from_raises;
                let (length, effort) = self.complexity;
                let complexity =
                    (length + play.length + raise.length, effort + play.effort + raise.effort);
                best =
                    best.max((gain, Reverse((complexity, self.shown_parts, [play_at, raise_at]))));
            }
        }
        best
    }
}
