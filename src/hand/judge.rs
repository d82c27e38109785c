//! Judges a round that was played with real dice: says what the rules owe a seat, by the plain
//! route.

use std::cmp::Ordering;

use super::outcome::{Action, Category, Comparison, Outcome};
use super::plain::{self, PlainRank};
use super::rules::Rules;
use crate::game::{Choice, Net};

/// What one seat staked, rolled and chose.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Play {
    pub ante: u64,
    pub dice: [u8; 2],
    pub action: Action,
}

/// How the roll-off after a tie went for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RollOff {
    Win,
    Lose,
}

impl Choice for RollOff {
    const NAMES: &[(&str, Self)] = &[("win", Self::Win), ("lose", Self::Lose)];
    const ALIASES: &[(&str, Self)] = &[
        ("won", Self::Win),
        ("w", Self::Win),
        ("player", Self::Win),
        ("lost", Self::Lose),
        ("loss", Self::Lose),
        ("l", Self::Lose),
        ("dealer", Self::Lose),
    ];
}

/// The net result that the rules owe a seat for each coin of ante, or else what must be known to
/// decide it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Due {
    Settled(Net),
    RollOff { won: Net, lost: Net },
    NeedsBoard,
    NeedsDealer,
}

impl Due {
    /// Settles a pending roll-off, if `roll_off` says how it went.
    pub(crate) fn after(self, roll_off: Option<RollOff>) -> Self {
        match (self, roll_off) {
            (Self::RollOff { won, .. }, Some(RollOff::Win)) => Self::Settled(won),
            (Self::RollOff { lost, .. }, Some(RollOff::Lose)) => Self::Settled(lost),
            _ => self,
        }
    }
}

/// The board and the dealer's hand, which all the seats of a round share. Either may be unknown.
pub(crate) struct RealRound<'a> {
    rules: &'a Rules,
    board: Option<[u8; 5]>,
    dealer: Option<PlainRank>,
}

impl<'a> RealRound<'a> {
    pub(crate) fn new(rules: &'a Rules, dealer: Option<[u8; 2]>, board: Option<[u8; 5]>) -> Self {
        let best = |(own, board)| plain::best_hand(own, board, &rules.showdown);
        Self { rules, board, dealer: dealer.zip(board).map(best) }
    }

    /// What is owed to a seat that holds the dice `own` and takes `action`.
    pub(crate) fn due(&self, own: [u8; 2], action: Action) -> Due {
        let rules = self.rules;
        let player = self.board.map(|board| plain::best_hand(own, board, &rules.showdown));
        let net = |category, dealer_qualified, comparison| {
            plain::settle(action, Outcome { category, dealer_qualified, comparison }, rules)
        };
        // A fold does not depend on the dealer. Its own hand matters only if there is a side bet.
        let folded = |category| Due::Settled(net(category, true, Comparison::Behind));
        let (player, dealer) = match (action, player, self.dealer) {
            (Action::Fold, Some((category, _)), _) => return folded(category),
            (Action::Fold, None, _) if rules.side_bet == 0 => return folded(Category::HighDie),
            (_, None, _) => return Due::NeedsBoard,
            (_, _, None) => return Due::NeedsDealer,
            (_, Some(player), Some(dealer)) => (player, dealer),
        };
        let [won, lost] = match player.cmp(&dealer) {
            Ordering::Greater => [Comparison::Ahead; 2],
            Ordering::Less => [Comparison::Behind; 2],
            Ordering::Equal => [Comparison::TiedWonRollOff, Comparison::TiedLostRollOff],
        }
        .map(|comparison| net(player.0, dealer.0 >= rules.showdown.dealer_qualifies, comparison));
        if won == lost { Due::Settled(won) } else { Due::RollOff { won, lost } }
    }
}
