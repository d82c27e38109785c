//! How the fast route ranks hands. Each lane of a vector holds a different round, and no branch
//! depends on a die.
//!
//! Faces count from 0. A *group* is all the dice that show one face. It is stored in a byte, as
//! that face plus [`COPY`] for each die after the first. Comparing two such bytes compares the
//! groups: the larger group wins, and then the higher face. A hand's *main group* is its best one.

use fearless_simd::prelude::*;

use crate::engine::ByteLanes;
use crate::hand::outcome::Category;
use crate::hand::rules::{DiceSelection, ShowdownRules};

/// What each die after the first adds to a group's byte.
const COPY: u8 = 32;
/// The bits of a group's byte that hold its face.
const FACE: u8 = COPY - 1;

/// The greatest bytes that groups of one, two and three dice can have.
const SINGLE: u8 = FACE;
const PAIR: u8 = SINGLE + COPY;
const TRIPLE: u8 = PAIR + COPY;

// A hand's *shape* is its index in `CATEGORY_BY_SHAPE`. It is the size of the main group less one,
// plus `WITH_PAIR` if the hand has another pair, plus `ACE_HIGH` if the main group or the top of
// the straight is an ace.
const WITH_PAIR: u8 = 5;
const ACE_HIGH: u8 = 8;
/// A main group of one die never comes with a pair, so that shape is free to mean a straight.
const STRAIGHT: u8 = WITH_PAIR;

#[rustfmt::skip]
const CATEGORY_BY_SHAPE: [u8; 16] = {
    use Category::*;
    [
        HighDie as u8, Pair as u8, ThreeOfAKind as u8, FourOfAKind as u8, FiveOfAKind as u8,
        Straight as u8, TwoPair as u8, FullHouse as u8,
        HighDie as u8, Pair as u8, ThreeOfAKind as u8, FourOfAKind as u8, FiveAces as u8,
        TopStraight as u8, TwoPair as u8, FullHouse as u8,
    ]
};

/// The rank of the hand in each lane. Ranks are compared field by field, in order, and only on the
/// same board.
#[derive(Clone, Copy)]
pub(crate) struct LaneRank<S: Simd> {
    pub category: S::u8s,
    /// The main group's face, or the top of a straight.
    face: S::u8s,
    /// The face of the second group in two pair or a full house, and otherwise 0.
    pair: S::u8s,
    /// The [`OwnDice::index`] of the own dice that count as kickers. Two hands that are equal so
    /// far can take the same kickers from the board, so only their own dice can separate them.
    kickers: S::u8s,
}

impl<S: Simd> LaneRank<S> {
    /// Returns the lanes in which this hand beats `other`, and the lanes in which they tie.
    #[inline(always)]
    pub(crate) fn against(self, other: Self) -> (S::mask8s, S::mask8s) {
        let mut ahead = self.kickers.simd_gt(other.kickers);
        let mut level = self.kickers.simd_eq(other.kickers);
        for (ours, theirs) in
            [(self.pair, other.pair), (self.face, other.face), (self.category, other.category)]
        {
            // Adding 1 for a lead in the less significant fields breaks a tie in this field, but
            // cannot overturn a loss in it.
            ahead = ours.plus_if(1, ahead).exceeds(theirs);
            level &= ours.simd_eq(theirs);
        }
        (ahead, level)
    }
}

/// The two dice of a player or of the dealer.
#[derive(Clone, Copy)]
pub(crate) struct OwnDice<S: Simd> {
    pub high: S::u8s,
    pub low: S::u8s,
    /// Equals [`hand_index`](crate::hand::multiset::hand_index), for faces up to 20. It orders hands
    /// by the high die, and then by the low die.
    pub index: S::u8s,
}

impl<S: Simd> OwnDice<S> {
    #[inline(always)]
    pub(crate) fn new(one: S::u8s, other: S::u8s) -> Self {
        let (high, low) = (one.max(other), one.min(other));
        // The sum 1 + 2 + ... + `high` is looked up in two parts, because a vector look-up has only
        // 16 entries.
        let up_to_15 = high.min(15);
        let index = up_to_15
            .look_up([0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120])
            + (high - up_to_15).look_up([0, 16, 33, 51, 70, 90])
            + low;
        Self { high, low, index }
    }

    #[inline(always)]
    pub(crate) fn is_pair(self) -> S::mask8s {
        self.high.simd_eq(self.low)
    }
}

/// The groups that make up a hand, ignoring straights.
struct Groups<S: Simd> {
    main: S::u8s,
    /// Whether the hand has a pair of another face as well as its main group.
    has_pair: S::mask8s,
    /// The face of that pair, or 0 if there is none.
    pair: S::u8s,
    shape: S::u8s,
}

impl<S: Simd> Groups<S> {
    /// `beside` is the best other group that fits in the hand with `main`. It counts only if it has
    /// more than one die.
    #[inline(always)]
    fn new(main: S::u8s, beside: S::u8s) -> Self {
        let has_pair = beside.exceeds(SINGLE);
        let shape = (main >> COPY.ilog2()).plus_if(WITH_PAIR, has_pair);
        Self { main, has_pair, pair: (beside & FACE).only_if(has_pair), shape }
    }

    /// The face of `die`, counted from 1, if it could be a kicker. It is 0 if the die belongs to
    /// the main group or the pair.
    #[inline(always)]
    fn spare(&self, die: S::u8s) -> S::u8s {
        (die + 1).unless(die.simd_eq(self.main & FACE) | self.has_pair & die.simd_eq(self.pair))
    }
}

/// The board in each lane, with the work that all hands on that board have in common.
pub(crate) struct Board<S: Simd> {
    rules: ShowdownRules,
    /// The dice, sorted from high to low.
    dice: [S::u8s; 5],
    /// The groups of the second and the fourth of the sorted dice. Every group of two or more
    /// includes one of those dice.
    groups: [S::u8s; 2],
    /// The best group that three of the board's dice can make.
    best_of_three: S::u8s,
    /// The group of the board's highest pair, or 0 if it has none.
    pair: S::u8s,
    straights: Straights<S>,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub(crate) fn new(mut dice: [S::u8s; 5], rules: ShowdownRules) -> Self {
        // Sort with a sorting network, because it has no branches.
        for (i, j) in [(0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3)] {
            (dice[i], dice[j]) = (dice[i].max(dice[j]), dice[i].min(dice[j]));
        }
        let [upper, lower] = [count(&dice, dice[1]) - 1, count(&dice, dice[3]) - 1];
        let [upper_of_three, lower_of_three] =
            [group::<S>(dice[1], upper, 3), group::<S>(dice[3], lower, 3)];
        let groups = [group::<S>(dice[1], upper, 5), group::<S>(dice[3], lower, 5)];
        Self {
            rules,
            dice,
            groups,
            best_of_three: dice[0].max(upper_of_three).max(lower_of_three),
            pair: as_pair::<S>(upper_of_three).max(as_pair::<S>(lower_of_three)),
            straights: Straights::new(&dice, rules),
        }
    }

    #[inline(always)]
    pub(crate) fn rank(&self, hand: OwnDice<S>) -> LaneRank<S> {
        let (groups, kickers) = match self.rules.selection {
            DiceSelection::TwoPlusThree => (self.two_plus_three(hand), hand.index),
            DiceSelection::BestFive => {
                let groups = self.best_five(hand);
                let kickers = self.kickers_in_best_five(hand, &groups);
                (groups, kickers.index)
            }
        };
        // A straight has five different faces, and the other two dice cannot then make a full house
        // or better. So a hand that has a straight always uses it.
        let top = self.straights.best(hand);
        let is_straight = top.exceeds(0);
        let face = is_straight.select(top, groups.main & FACE);
        let shape = is_straight.select(face.all(STRAIGHT), groups.shape);
        let shape = shape.plus_if(ACE_HIGH, face.simd_eq(self.rules.sides - 1));
        LaneRank {
            category: shape.look_up(CATEGORY_BY_SHAPE),
            face,
            pair: groups.pair.unless(is_straight),
            kickers: kickers.unless(is_straight) & if self.rules.kickers { !0 } else { 0 },
        }
    }

    /// The best groups from both own dice and three of the board's.
    #[inline(always)]
    fn two_plus_three(&self, hand: OwnDice<S>) -> Groups<S> {
        let high = group::<S>(hand.high, count(&self.dice, hand.high), 4);
        let low = group::<S>(hand.low, count(&self.dice, hand.low), 4);
        // The better and the worse group that one own die makes with the board.
        let (better, worse) = (high.max(low), high.min(low));
        let own = better.plus_if(COPY, hand.is_pair());
        let main = own.max(self.best_of_three);
        // A second pair may come from the other own die, which needs one of the three board dice,
        // or from the board alone, which needs two. The better group must leave that many.
        let beside_own = (worse.unless(hand.is_pair() | better.exceeds(TRIPLE)))
            .max(self.pair.unless(better.exceeds(PAIR)));
        // A main group that is a triple on the board uses all three board dice, so a second pair
        // can only be the two own dice.
        let beside_board = own.unless(self.best_of_three.exceeds(PAIR) & !hand.is_pair());
        Groups::new(main, main.simd_eq(own).select(beside_own, beside_board))
    }

    /// The best groups from any five of the seven dice.
    #[inline(always)]
    fn best_five(&self, hand: OwnDice<S>) -> Groups<S> {
        let high =
            group::<S>(hand.high, count(&self.dice, hand.high).plus_if(1, hand.is_pair()), 5);
        let low = group::<S>(hand.low, count(&self.dice, hand.low), 5);
        let [upper, lower] = self.groups;
        let main = self.dice[0].max(upper).max(lower).max(high).max(low);
        let mut beside = main.all(0);
        for group in [upper, lower, high, low] {
            beside = beside.max(as_pair::<S>(group).unless((group & FACE).simd_eq(main & FACE)));
        }
        Groups::new(main, beside.only_if(main.simd_le(TRIPLE)))
    }

    /// The own dice that the best five use as kickers. Their faces count from 1, and a die that is
    /// not used becomes 0.
    #[inline(always)]
    fn kickers_in_best_five(&self, hand: OwnDice<S>, groups: &Groups<S>) -> OwnDice<S> {
        // The number of kickers that a hand of each shape has.
        let places = groups.shape.look_up([4, 3, 2, 1, 0, 0, 1, 0]);
        let mut spare = self.dice;
        for die in &mut spare {
            *die = groups.spare(*die);
        }
        let (high, low) = (groups.spare(hand.high), groups.spare(hand.low));
        // An own die is used if fewer than `places` other spare dice come before it. A board die of
        // the same face comes before it.
        let (mut before_high, mut before_low) = (high.all(0), high.min(1));
        for die in spare {
            before_high = before_high.plus_if(1, die.exceeds(hand.high));
            before_low = before_low.plus_if(1, die.exceeds(hand.low));
        }
        OwnDice::new(
            high.only_if(places.exceeds(before_high)),
            low.only_if(places.exceeds(before_low)),
        )
    }
}

/// How many of `dice` show `face`.
#[inline(always)]
fn count<S: Simd, V: ByteLanes<S>>(dice: &[V; 5], face: V) -> V {
    let mut count = face.all(0);
    for die in dice {
        count = count.plus_if(1, die.simd_eq(face));
    }
    count
}

/// The group of one die of `face` and `copies` more, limited to `most` dice in all.
#[inline(always)]
fn group<S: Simd>(face: S::u8s, copies: S::u8s, most: u8) -> S::u8s {
    face + copies.look_up::<7>(std::array::from_fn(|copies| (copies as u8).min(most - 1) * COPY))
}

/// The pair that two dice of `group` make, or 0 if the group has only one die.
#[inline(always)]
fn as_pair<S: Simd>(group: S::u8s) -> S::u8s {
    (group & FACE | COPY).unless(group.simd_le(SINGLE))
}

/// The bit for each face, from four below the middle face to five above it. Faces below use the low
/// four bits and faces above use the high four, each with the nearest face in the lowest bit. The
/// middle face needs no bit, and the last entry stands for every face that is too far away.
const NEIGHBOUR_BITS: [u8; 10] = [0x08, 0x04, 0x02, 0x01, 0, 0x10, 0x20, 0x40, 0x80, 0];

/// For four bits from one side of the middle face, how many faces follow it without a gap. This is
/// the number of trailing ones.
const RUN: [u8; 16] = [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 4];

/// The low straight, ace-1-2-3-4, wraps around, and so has a set of bits of its own: one for each
/// of the lowest four faces, and [`ACE_BIT`].
const LOW_BITS: [u8; 5] = [1, 2, 4, 8, 0];
const ACE_BIT: u8 = 16;
const LOW_STRAIGHT: u8 = 31;
const LOW_TOP: u8 = 3;

/// Finds the straights that hands make with a board.
///
/// A straight uses at least three of the board's five dice, so it includes the board's middle
/// (median) face. Only the four faces on each side of that one can matter, and one bit for each of
/// those fits in a byte.
struct Straights<S: Simd> {
    rules: ShowdownRules,
    middle: S::u8s,
    /// The [`NEIGHBOUR_BITS`] of the board's faces.
    neighbours: S::u8s,
    /// The board's bits towards the low straight.
    low_faces: S::u8s,
}

impl<S: Simd> Straights<S> {
    #[inline(always)]
    fn new(sorted: &[S::u8s; 5], rules: ShowdownRules) -> Self {
        let (middle, none) = (sorted[2], sorted[2].all(0));
        let mut board = Self { rules, middle, neighbours: none, low_faces: none };
        for &die in sorted {
            board.neighbours |= board.neighbour_bit(die);
            if rules.low_straight {
                board.low_faces |= board.low_bit(die);
            }
        }
        board
    }

    /// The top face of the best straight that `hand` makes with the board, or 0 if it makes none.
    #[inline(always)]
    fn best(&self, hand: OwnDice<S>) -> S::u8s {
        let shown = self.neighbours | self.neighbour_bit(hand.high) | self.neighbour_bit(hand.low);
        let mut highest_top = self.middle + (shown >> 4).look_up(RUN);
        let mut lowest_top = self.middle + 4 - (shown & 15).look_up(RUN);
        let both_play = self.rules.selection == DiceSelection::TwoPlusThree;
        if both_play {
            // The straight must include both own dice, which is impossible if they are a pair.
            highest_top = highest_top.min(hand.low + 4).unless(hand.is_pair());
            lowest_top = lowest_top.max(hand.high);
        }
        let top = highest_top.unless(lowest_top.exceeds(highest_top));
        if !self.rules.low_straight {
            return top;
        }
        let (high, low) = (self.low_bit(hand.high), self.low_bit(hand.low));
        let mut shown = self.low_faces | high | low;
        if both_play {
            shown = shown.unless(high.min(low).simd_eq(0) | hand.is_pair());
        }
        top.max(top.all(LOW_TOP).only_if(shown.simd_eq(LOW_STRAIGHT)))
    }

    #[inline(always)]
    fn neighbour_bit(&self, face: S::u8s) -> S::u8s {
        // For a face too far below, the subtraction wraps around, so it gets the same empty entry
        // as a face too far above.
        (face - (self.middle - 4)).min(9).look_up(NEIGHBOUR_BITS)
    }

    #[inline(always)]
    fn low_bit(&self, face: S::u8s) -> S::u8s {
        face.min(4).look_up(LOW_BITS).plus_if(ACE_BIT, face.simd_eq(self.rules.sides - 1))
    }
}
