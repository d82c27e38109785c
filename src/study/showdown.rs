//! Settles a round of Common Man's Hand from dice that were really rolled.

use std::cmp::Ordering;

use crate::hand::{BestFive, HandGame, Position, Prospects, Rules, best_five};

/// A round of Common Man's Hand, finished or not.
pub(crate) struct Showdown {
    pub rules: Rules,
    pub position: Position,
    pub seats: Vec<JudgedSeat>,
    /// Known once the board and the dealer's dice are all rolled.
    pub dealer: Option<BestFive>,
    pub dealer_concedes: bool,
}

pub(crate) struct JudgedSeat {
    pub dice: [u8; 2],
    /// Known once the board is rolled.
    pub best: Option<BestFive>,
    pub prospects: Prospects,
}

pub(crate) fn judge_hand(game: &HandGame, position: Position) -> Showdown {
    let rules = &game.rules.showdown;
    let show = |own: &[u8]| {
        Some(best_five(own.try_into().ok()?, position.board[..].try_into().ok()?, rules))
    };
    let seat = |&dice: &[u8; 2]| JudgedSeat {
        dice,
        best: show(&dice),
        prospects: game.prospects(&position, dice),
    };
    let (seats, dealer) = (position.hands.iter().map(seat).collect(), show(&position.dealer));
    let dealer_concedes =
        dealer.is_some_and(|dealer| dealer.rank.category < rules.dealer_qualifies);
    Showdown { rules: game.rules.clone(), position, seats, dealer, dealer_concedes }
}

impl Showdown {
    /// How a seat's hand compares with the dealer's, once both are known.
    pub(crate) fn comparison(&self, seat: &JudgedSeat) -> Option<Ordering> {
        Some(seat.best?.rank.cmp(&self.dealer?.rank))
    }
}
