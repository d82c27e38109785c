//! Ranks hands against a board in vector registers: a round to a lane, and with no branch on a die.
//!
//! Faces count from 0. A *group* is all the dice that show one face, written in a byte as that face
//! plus [`COPY`] for each die after the first. So the greater group is the larger, or else the higher.

use fearless_simd::prelude::*;

use crate::engine::ByteLanes;
use crate::hand::outcome::Category;
use crate::hand::rules::{Selection, ShowdownRules};

const COPY: u8 = 32;
const FACE: u8 = COPY - 1;

/// The highest groups of one, two and three dice.
const SINGLE: u8 = FACE;
const PAIR: u8 = SINGLE + COPY;
const TRIPLE: u8 = PAIR + COPY;

// A hand's *shape* is the copies in its main group, with these added.
const WITH_PAIR: u8 = 5;
const ACE_HIGH: u8 = 8;
/// No single die has a pair beside it, so that shape is free for this.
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

/// How a hand stands on its board. The fields are compared in order.
#[derive(Clone, Copy)]
pub(crate) struct LaneRank<S: Simd> {
    pub category: S::u8s,
    /// The main group's face, or the top of a straight.
    face: S::u8s,
    /// The face of the pair beside that group.
    pair: S::u8s,
    /// Two hands that are level so far can draw the same kickers from the board, so their own dice
    /// decide. This numbers those that count.
    kickers: S::u8s,
}

impl<S: Simd> LaneRank<S> {
    /// Whether this hand is ahead of the other, and whether they tie.
    #[inline(always)]
    pub(crate) fn against(self, other: Self) -> (S::mask8s, S::mask8s) {
        let mut ahead = self.kickers.simd_gt(other.kickers);
        let mut level = self.kickers.simd_eq(other.kickers);
        for (ours, theirs) in
            [(self.pair, other.pair), (self.face, other.face), (self.category, other.category)]
        {
            // Being ahead on the lesser fields is worth just enough to break a tie on this one.
            ahead = ours.plus_if(1, ahead).exceeds(theirs);
            level &= ours.simd_eq(theirs);
        }
        (ahead, level)
    }
}

/// A side's own two dice.
#[derive(Clone, Copy)]
pub(crate) struct OwnDice<S: Simd> {
    pub high: S::u8s,
    pub low: S::u8s,
}

impl<S: Simd> OwnDice<S> {
    #[inline(always)]
    pub(crate) fn new(one: S::u8s, other: S::u8s) -> Self {
        Self { high: one.max(other), low: one.min(other) }
    }

    #[inline(always)]
    pub(crate) fn is_pair(self) -> S::mask8s {
        self.high.simd_eq(self.low)
    }

    /// As [`hand_index`](super::multiset::hand_index), for faces up to 20. It orders hands by the
    /// high die, and then the low.
    #[inline(always)]
    pub(crate) fn index(self) -> S::u8s {
        // The sum of the numbers up to `high`, in two parts because a look-up has only 16 places.
        let up_to_15 = self.high.min(15);
        up_to_15.look_up([0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120])
            + (self.high - up_to_15).look_up([0, 16, 33, 51, 70, 90])
            + self.low
    }
}

/// What a hand is, if it is no straight.
struct Groups<S: Simd> {
    main: S::u8s,
    /// Whether a pair of another face lies beside the main group; and its face, or else 0.
    has_pair: S::mask8s,
    pair: S::u8s,
    shape: S::u8s,
}

impl<S: Simd> Groups<S> {
    /// Takes the best group that can lie beside the main one. A single die there is no pair.
    #[inline(always)]
    fn new(main: S::u8s, beside: S::u8s) -> Self {
        let has_pair = beside.exceeds(SINGLE);
        let shape = (main >> COPY.ilog2()).plus_if(WITH_PAIR, has_pair);
        Self { main, has_pair, pair: (beside & FACE).only_if(has_pair), shape }
    }

    /// A die's face from 1, or 0 if it belongs to a group.
    #[inline(always)]
    fn spare(&self, die: S::u8s) -> S::u8s {
        (die + 1).unless(die.simd_eq(self.main & FACE) | self.has_pair & die.simd_eq(self.pair))
    }
}

pub(crate) struct Board<S: Simd> {
    rules: ShowdownRules,
    /// From high to low.
    dice: [S::u8s; 5],
    /// The groups of the second die and the fourth. Any two dice alike include one of those.
    groups: [S::u8s; 2],
    /// The best group among any three dice, and the highest pair among them or else 0.
    best_of_three: S::u8s,
    pair: S::u8s,
    straights: Straights<S>,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub(crate) fn new(mut dice: [S::u8s; 5], rules: ShowdownRules) -> Self {
        // A sorting network.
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
            Selection::TwoPlusThree => (self.two_plus_three(hand), hand),
            Selection::BestFive => {
                let groups = self.best_five(hand);
                let kickers = self.kickers_in_best_five(hand, &groups);
                (groups, kickers)
            }
        };
        // Five different faces among seven dice leave too few for any group that beats a straight.
        let top = self.straights.best(hand);
        let is_straight = top.exceeds(0);
        let face = is_straight.select(top, groups.main & FACE);
        let shape = is_straight.select(face.all(STRAIGHT), groups.shape);
        let shape = shape.plus_if(ACE_HIGH, face.simd_eq(self.rules.sides - 1));
        LaneRank {
            category: shape.look_up(CATEGORY_BY_SHAPE),
            face,
            pair: groups.pair.unless(is_straight),
            kickers: kickers.index().unless(is_straight) & if self.rules.kickers { !0 } else { 0 },
        }
    }

    /// Both own dice play, with three of the board's.
    #[inline(always)]
    fn two_plus_three(&self, hand: OwnDice<S>) -> Groups<S> {
        let high = group::<S>(hand.high, count(&self.dice, hand.high), 4);
        let low = group::<S>(hand.low, count(&self.dice, hand.low), 4);
        // The better and the worse group that one own die makes with the board.
        let (better, worse) = (high.max(low), high.min(low));
        let own = better.plus_if(COPY, hand.is_pair());
        let main = own.max(self.best_of_three);
        // The other own die needs one of the board's three to make a pair, and the board needs two.
        let beside_own = (worse.unless(hand.is_pair() | better.exceeds(TRIPLE)))
            .max(self.pair.unless(better.exceeds(PAIR)));
        // The board's triple takes all three, and so leaves no pair but the hand itself.
        let beside_board = own.unless(self.best_of_three.exceeds(PAIR) & !hand.is_pair());
        Groups::new(main, main.simd_eq(own).select(beside_own, beside_board))
    }

    /// Any five of the seven dice play.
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

    /// The own dice that the best five need as kickers, with faces from 1, and 0 for the others.
    #[inline(always)]
    fn kickers_in_best_five(&self, hand: OwnDice<S>, groups: &Groups<S>) -> OwnDice<S> {
        let places = groups.shape.look_up([4, 3, 2, 1, 0, 0, 1, 0]);
        let mut spare = self.dice;
        for die in &mut spare {
            *die = groups.spare(*die);
        }
        let (high, low) = (groups.spare(hand.high), groups.spare(hand.low));
        // A die is needed while the spare dice that are as good leave a place open.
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

/// How many of the dice show this face.
#[inline(always)]
fn count<S: Simd, V: ByteLanes<S>>(dice: &[V; 5], face: V) -> V {
    let mut count = face.all(0);
    for die in dice {
        count = count.plus_if(1, die.simd_eq(face));
    }
    count
}

/// The group of one die and so many copies of it, cut down to `most` dice.
#[inline(always)]
fn group<S: Simd>(face: S::u8s, copies: S::u8s, most: u8) -> S::u8s {
    face + copies.look_up::<7>(std::array::from_fn(|copies| (copies as u8).min(most - 1) * COPY))
}

/// Two dice of a group, or 0 if it has only one.
#[inline(always)]
fn as_pair<S: Simd>(group: S::u8s) -> S::u8s {
    (group & FACE | COPY).unless(group.simd_le(SINGLE))
}

/// The bits of the faces from four below the middle to five above. Those below take the low half
/// of the byte and those above the high half, each nearest first.
const NEIGHBOUR_BITS: [u8; 10] = [0x08, 0x04, 0x02, 0x01, 0, 0x10, 0x20, 0x40, 0x80, 0];

/// How far the faces in half a byte run from the middle without a gap.
const RUN: [u8; 16] = [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 4];

/// The low straight wraps around, and so has bits of its own: the lowest four faces, and the ace.
const LOW_BITS: [u8; 5] = [1, 2, 4, 8, 0];
const ACE_BIT: u8 = 16;
const LOW_STRAIGHT: u8 = 31;
const LOW_TOP: u8 = 3;

struct Straights<S: Simd> {
    rules: ShowdownRules,
    middle: S::u8s,
    /// The bits of the board's faces, of each kind.
    neighbours: S::u8s,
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

    /// The top of the hand's best straight, or 0 if it makes none.
    #[inline(always)]
    fn best(&self, hand: OwnDice<S>) -> S::u8s {
        let shown = self.neighbours | self.neighbour_bit(hand.high) | self.neighbour_bit(hand.low);
        let mut highest_top = self.middle + (shown >> 4).look_up(RUN);
        let mut lowest_top = self.middle + 4 - (shown & 15).look_up(RUN);
        let both_play = self.rules.selection == Selection::TwoPlusThree;
        if both_play {
            // It must reach both dice, which a pair cannot be part of.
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
        // A face too far below wraps around, and ends up with those too far above.
        (face - (self.middle - 4)).min(9).look_up(NEIGHBOUR_BITS)
    }

    #[inline(always)]
    fn low_bit(&self, face: S::u8s) -> S::u8s {
        face.min(4).look_up(LOW_BITS).plus_if(ACE_BIT, face.simd_eq(self.rules.sides - 1))
    }
}
