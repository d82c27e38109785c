//! The dice that are rolled in the open before the players decide.
//!
//! A *view* is one way for those dice to fall, and a *position* is a starting hand with a view. The
//! published game shows no dice. It has one view, so its positions are its starting hands.
//!
//! Views are numbered by the board's dice and then by the dealer's, each in the order of
//! [`multiset`]. A position's number is its view's times the number of starting hands, plus its
//! starting hand's. Charts and counts are all kept in that order.

use std::cmp::Reverse;

use super::multiset::{self, board_index, hand_index};

/// The most dice that the rules may show in all.
pub(crate) const MAX_SHOWN: u8 = 3;

/// How many of the dealer's dice and of the board's are shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Shown {
    pub dealer: u8,
    pub board: u8,
}

/// The faces of the dice that are shown, counted from 1 and highest first. A die that is not shown
/// is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) struct View {
    dealer: [u8; 2],
    board: [u8; MAX_SHOWN as usize],
}

/// The hands or boards that some shown dice can turn into. Each is an index from [`multiset`], with
/// the number of ways to roll the shown dice and then the rest of it.
pub(super) type Completions = Vec<(usize, u32)>;

impl Shown {
    pub(crate) fn any(self) -> bool {
        self != Self::default()
    }

    /// The number of positions, on dice with this many `sides`.
    pub(crate) fn positions(self, sides: u8) -> usize {
        [2, self.dealer, self.board].map(|dice| multiset::count(dice, sides)).iter().product()
    }

    /// Every view, in order.
    pub(crate) fn views(self, sides: u8) -> Vec<View> {
        let faces = |dice: u8| -> Vec<Vec<u8>> {
            let rolls = multiset::of_size(dice, sides).into_iter();
            rolls.map(|roll| multiset::faces(roll)[..dice.into()].into()).collect()
        };
        let (dealers, boards) = (faces(self.dealer), faces(self.board));
        boards.iter().flat_map(|board| dealers.iter().map(|it| View::new(it, board))).collect()
    }

    /// The view that a round had, given its dice with the shown ones first. Returns `None` if some
    /// shown die is not given.
    pub(crate) fn view(self, dealer: &[u8], board: &[u8]) -> Option<View> {
        Some(View::new(dealer.get(..self.dealer.into())?, board.get(..self.board.into())?))
    }

    /// For each way that the dealer's shown dice can fall, the hands that the dealer can end with.
    pub(super) fn dealers_hands(self, sides: u8) -> Vec<Completions> {
        completions(self.dealer, 2, sides, |[one, other, ..]| hand_index(one, other)).collect()
    }

    /// For each way that the board's shown dice can fall, the boards that they can become.
    pub(super) fn boards(self, sides: u8) -> impl Iterator<Item = Completions> {
        completions(self.board, 5, sides, board_index)
    }
}

/// For each roll of the first `shown` of `all` dice, its completions, numbered by `index`.
fn completions(
    shown: u8,
    all: u8,
    sides: u8,
    index: impl Fn([u16; 5]) -> u16,
) -> impl Iterator<Item = Completions> {
    let with_ways = |dice: u8| {
        let rolls = multiset::of_size(dice, sides).into_iter();
        rolls.map(move |roll| (roll, multiset::ways(&roll[..dice.into()]) as u32))
    };
    let (rests, seen): (Vec<_>, usize) = (with_ways(all - shown).collect(), shown.into());
    with_ways(shown).map(move |(first, first_ways)| {
        let whole = |rest: [u16; 5]| {
            std::array::from_fn(|at| if at < seen { first[at] } else { rest[at - seen] })
        };
        rests.iter().map(|&(rest, ways)| (index(whole(rest)).into(), first_ways * ways)).collect()
    })
}

impl View {
    /// The view with these faces, which may be in any order.
    pub(crate) fn new(dealer: &[u8], board: &[u8]) -> Self {
        fn highest_first<const N: usize>(faces: &[u8]) -> [u8; N] {
            let mut all = [0; N];
            all[..faces.len()].copy_from_slice(faces);
            all.sort_unstable_by_key(|&face| Reverse(face));
            all
        }
        Self { dealer: highest_first(dealer), board: highest_first(board) }
    }

    pub(crate) fn dealer(&self) -> &[u8] {
        &self.dealer[..self.dealer.iter().filter(|&&face| face > 0).count()]
    }

    pub(crate) fn board(&self) -> &[u8] {
        &self.board[..self.board.iter().filter(|&&face| face > 0).count()]
    }

    pub(crate) fn shown(&self) -> Shown {
        Shown { dealer: self.dealer().len() as u8, board: self.board().len() as u8 }
    }

    /// The number of the position that the dice `own` make with this view. Their faces count from
    /// 1, and may be in either order.
    pub(crate) fn position(&self, own: [u8; 2], sides: u8) -> usize {
        // A roll's index is the sum, over its dice from the lowest up, of the rolls of that many
        // dice that show only lower faces.
        let index = |highest_first: &[u8]| -> usize {
            let lowest_first = (1..).zip(highest_first.iter().rev());
            lowest_first.map(|(dice, face)| multiset::count(dice, face - 1)).sum()
        };
        let view = index(self.board()) * multiset::count(self.shown().dealer, sides);
        let hand = index(&[own[0].max(own[1]), own[0].min(own[1])]);
        (view + index(self.dealer())) * multiset::count(2, sides) + hand
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_numbered_in_the_order_of_their_views_and_every_roll_is_completed_once() {
        for (dealer, board) in [(0, 0), (1, 0), (2, 1), (1, 2), (0, 3)] {
            let shown = Shown { dealer, board };
            let hands = || multiset::all(7).map(multiset::faces);
            let views = shown.views(7);
            let numbers = views.iter().flat_map(|view| hands().map(|own| view.position(own, 7)));
            assert!(numbers.eq(0..shown.positions(7)));

            let ways = |all: Vec<Completions>| all.concat().iter().map(|it| it.1).sum::<u32>();
            assert_eq!(ways(shown.dealers_hands(7)), 7 * 7);
            assert_eq!(ways(shown.boards(7).collect()), 7u32.pow(5));
        }
        assert_eq!(Shown { dealer: 2, board: 1 }.positions(12), 73_008);
    }
}
