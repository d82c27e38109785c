//! Rules of thumb, and the exact search for the best ones.
//!
//! A [`Rule`] is a few conditions on a seat's two dice, joined by `or`, for playing and for
//! raising. [`CandidateRule::all`] lists every distinct set of hands that such conditions can
//! select, and [`best_rules`] finds the best pair of sets by branch and bound, in integer
//! arithmetic.

use std::array::from_fn;
use std::cmp::Reverse;
use std::fmt;

use rustc_hash::FxHashSet;

use crate::game::RAISE_JOIN;
use crate::hand::{Action, AlwaysPlay, MAX_SIDES, StartingHand, Strategy};

const MAX_CONDITIONS: usize = 3;

/// A test of a seat's two dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    SumFrom(u8),
    HighFrom(u8),
    LowFrom(u8),
    GapUpTo(u8),
    Pair,
}

impl Condition {
    /// Every condition that holds for some hands but not all, grouped by kind. Of any two of one
    /// kind, one implies the other, so no rule needs both.
    fn kinds(sides: u8) -> [Vec<Self>; 4] {
        [
            (3..=2 * sides).map(Self::SumFrom).collect(),
            (2..=sides).map(Self::HighFrom).collect(),
            (2..=sides).map(Self::LowFrom).collect(),
            std::iter::once(Self::Pair).chain((1..sides - 1).map(Self::GapUpTo)).collect(),
        ]
    }

    fn holds(self, low: u8, high: u8) -> bool {
        match self {
            Self::SumFrom(least) => low + high >= least,
            Self::HighFrom(least) => high >= least,
            Self::LowFrom(least) => low >= least,
            Self::GapUpTo(most) => high - low <= most,
            Self::Pair => low == high,
        }
    }

    /// How hard the condition is to use at a table. Looking at a die is easier than adding two, and
    /// adding is easier than subtracting.
    fn effort(self) -> u8 {
        match self {
            Self::Pair => 0,
            Self::HighFrom(_) => 1,
            Self::LowFrom(_) => 2,
            Self::SumFrom(_) => 3,
            Self::GapUpTo(_) => 4,
        }
    }
}

/// The condition in the syntax of a strategy expression.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SumFrom(least) => write!(f, "sum >= {least}"),
            Self::HighFrom(least) => write!(f, "high >= {least}"),
            Self::LowFrom(least) => write!(f, "low >= {least}"),
            Self::GapUpTo(most) => write!(f, "gap <= {most}"),
            Self::Pair => f.write_str("pair"),
        }
    }
}

/// The hands with which to take an action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum When {
    Always,
    Never,
    /// The hands that meet any of these conditions. There is at least one condition.
    AnyOf(Vec<Condition>),
}

impl When {
    fn holds(&self, hand: &StartingHand) -> bool {
        match self {
            Self::Always => true,
            Self::Never => false,
            Self::AnyOf(conditions) => {
                conditions.iter().any(|it| it.holds(hand.low(), hand.high()))
            }
        }
    }

    fn written(&self, sides: u8) -> String {
        match self {
            Self::Always => AlwaysPlay.name(),
            Self::Never => Condition::SumFrom(2 * sides + 1).to_string(),
            Self::AnyOf(conditions) => {
                conditions.iter().map(Condition::to_string).collect::<Vec<_>>().join(" or ")
            }
        }
    }
}

/// A strategy that raises the hands in `raise`, plays the remaining hands in `play`, and folds the
/// rest.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rule {
    pub play: When,
    pub raise: When,
    pub sides: u8,
}

impl Strategy for Rule {
    fn name(&self) -> String {
        let play = self.play.written(self.sides);
        match &self.raise {
            When::Never => play,
            raise => format!("{play}{RAISE_JOIN}{}", raise.written(self.sides)),
        }
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        self.play.holds(hand)
    }

    fn raises(&self, hand: &StartingHand) -> bool {
        self.raise.holds(hand)
    }
}

/// A set of hands. Entry `high - 1` is a cutoff: a hand with that higher die is in the set if its
/// lower die is above the cutoff.
///
/// Every rule can be stored this way, because a condition that holds still holds when the lower die
/// rises. Joining two rules with `or` takes the smaller of each two cutoffs.
pub(super) type Cutoffs = [u8; MAX_SIDES];

/// A set of hands, with the conditions that select it.
#[derive(Clone, Copy)]
pub(super) struct CandidateRule {
    pub cutoffs: Cutoffs,
    conditions: [Option<Condition>; MAX_CONDITIONS],
    /// The number of conditions.
    pub length: usize,
    /// The sum of their [`Condition::effort`]s.
    pub effort: u8,
}

impl CandidateRule {
    const ALWAYS: Self =
        Self { cutoffs: [0; _], conditions: [None; MAX_CONDITIONS], length: 0, effort: 0 };

    fn never(sides: u8) -> Self {
        Self { cutoffs: cutoffs(sides, |_, _| false), ..Self::ALWAYS }
    }

    /// Every distinct set of hands, each with the simplest conditions that select it. The simplest
    /// come first.
    pub(super) fn all(sides: u8) -> Vec<Self> {
        let mut all = vec![Self::never(sides)];
        for kind in Condition::kinds(sides) {
            let open: Vec<_> =
                all.iter().filter(|it| it.length < MAX_CONDITIONS).copied().collect();
            for condition in kind {
                let added = cutoffs(sides, |low, high| condition.holds(low, high));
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

    pub(super) fn when(&self) -> When {
        match self.length {
            0 if self.cutoffs == Self::ALWAYS.cutoffs => When::Always,
            0 => When::Never,
            _ => When::AnyOf(self.conditions.into_iter().flatten().collect()),
        }
    }
}

/// The hands that are in one set or the other.
fn union(one: &Cutoffs, other: &Cutoffs) -> Cutoffs {
    from_fn(|at| one[at].min(other[at]))
}

fn cutoffs(sides: u8, holds: impl Fn(u8, u8) -> bool) -> Cutoffs {
    let mut cutoffs = [0; _];
    for (high, cutoff) in (1..=sides).zip(&mut cutoffs) {
        *cutoff = (1..=high).filter(|&low| !holds(low, high)).count() as u8;
    }
    cutoffs
}

/// What a set of hands gains, indexed by the higher die minus 1, and then by the set's cutoff for
/// that die.
struct Gains(Vec<Vec<i128>>);

impl Gains {
    fn new(sides: u8, gain: impl Fn(usize, usize) -> i128) -> Self {
        let row = |at| (0..=at + 1).map(|cutoff| gain(at, cutoff)).collect();
        Self((0..sides.into()).map(row).collect())
    }

    /// The gains from taking the action `to` in place of `from`.
    fn of_switch(hands: &[StartingHand], from: Action, to: Action) -> Self {
        let mut gains = Self::new(hands[0].ace, |_, _| 0);
        for hand in hands {
            let taken_in = &mut gains.0[usize::from(hand.high()) - 1][..hand.low().into()];
            taken_in.iter_mut().for_each(|gain| *gain += hand.total_net(to) - hand.total_net(from));
        }
        gains
    }

    fn of(&self, cutoffs: &Cutoffs) -> i128 {
        self.0.iter().zip(cutoffs).map(|(row, &cutoff)| row[usize::from(cutoff)]).sum()
    }

    /// Each candidate's gain and its index in `candidates`, the largest gain first.
    fn ranked(&self, candidates: &[CandidateRule]) -> Vec<(i128, usize)> {
        let mut ranked: Vec<_> =
            candidates.iter().map(|it| self.of(&it.cutoffs)).zip(0..).collect();
        ranked.sort_unstable_by_key(|&(gain, _)| Reverse(gain));
        ranked
    }
}

/// The best rule of at most 1 condition, of at most 2, and so on.
pub(super) fn best_rules(hands: &[StartingHand]) -> [Rule; MAX_CONDITIONS] {
    let StartingHand { ace: sides, may_raise, .. } = hands[0];
    let (plays, never) = (&CandidateRule::all(sides)[..], [CandidateRule::never(sides)]);
    let raises = if may_raise { plays } else { &never };
    let staying = Gains::of_switch(hands, Action::Fold, Action::Play);
    let raising = Gains::of_switch(hands, Action::Play, Action::Raise);

    // There are too many pairs of rules to try them all. But a rule for playing or raising can gain
    // no more than if the other rule could choose its best cutoff for each higher die. That ceiling
    // rules out all but a few.
    let both =
        |at: usize, play: usize, raise| staying.0[at][play.min(raise)] + raising.0[at][raise];
    let most = |at, gain: &dyn Fn(usize) -> i128| (1..=at + 1).map(gain).fold(gain(0), i128::max);
    let play_ceilings = Gains::new(sides, |at, play| match may_raise {
        true => most(at, &|raise| both(at, play, raise)),
        false => staying.0[at][play],
    });
    let raise_ceilings = Gains::new(sides, |at, raise| most(at, &|play| both(at, play, raise)));

    from_fn(|row| {
        let short = |all: &[CandidateRule]| all.partition_point(|it| it.length <= row + 1);
        let ranked_plays = play_ceilings.ranked(&plays[..short(plays)]);
        let mut best = (i128::MIN, Reverse(Default::default()));
        for (ceiling, raise_at) in raise_ceilings.ranked(&raises[..short(raises)]) {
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
                let complexity = (play.length + raise.length, play.effort + raise.effort);
                best = best.max((gain, Reverse((complexity, play_at, raise_at))));
            }
        }
        let (_, Reverse((_, play_at, raise_at))) = best;
        Rule { play: plays[play_at].when(), raise: raises[raise_at].when(), sides }
    })
}
