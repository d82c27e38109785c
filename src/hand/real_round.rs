//! Dice that were really rolled, settled by the plain engine's rules.

use std::cmp::Ordering;

use super::multiset::hand_index;
use super::outcome::{Comparison, Outcome};
use super::plain::{self, Worth};
use super::{Action, Category, HandGame, Rules, StartingHand};
use crate::error::{Result, refuse};
use crate::game::{Choice, Net};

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

/// What the rules owe a seat, per ante, or what that still hangs on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Due {
    Settled(Net),
    RollOff { won: Net, lost: Net },
    NeedsBoard,
    NeedsDealer,
}

impl Due {
    pub(crate) fn after(self, roll_off: Option<RollOff>) -> Self {
        match (self, roll_off) {
            (Self::RollOff { won, .. }, Some(RollOff::Win)) => Self::Settled(won),
            (Self::RollOff { lost, .. }, Some(RollOff::Lose)) => Self::Settled(lost),
            _ => self,
        }
    }
}

/// The dice that a round's seats share, where they are known.
pub(crate) struct RealRound<'a> {
    rules: &'a Rules,
    board: Option<[u8; 5]>,
    dealer: Option<Worth>,
}

impl<'a> RealRound<'a> {
    pub(crate) fn new(rules: &'a Rules, dealer: Option<[u8; 2]>, board: Option<[u8; 5]>) -> Self {
        let best = |(own, board)| plain::best_hand(own, board, &rules.showdown);
        Self { rules, board, dealer: dealer.zip(board).map(best) }
    }

    pub(crate) fn due(&self, own: [u8; 2], action: Action) -> Due {
        let rules = self.rules;
        let player = self.board.map(|board| plain::best_hand(own, board, &rules.showdown));
        let net = |category, dealer_qualified, comparison| {
            plain::settle(action, Outcome { category, dealer_qualified, comparison }, rules)
        };
        // A fold meets no dealer, and only a side bet makes its hand matter.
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
            Ordering::Equal => [Comparison::TiedAndOutrolling, Comparison::TiedAndOutrolled],
        }
        .map(|comparison| net(player.0, dealer.0 >= rules.showdown.dealer_qualifies, comparison));
        if won == lost { Due::Settled(won) } else { Due::RollOff { won, lost } }
    }
}

impl Rules {
    pub(crate) fn check_action(&self, action: Action) -> Result<Action> {
        if action == Action::Raise && !self.may_raise() {
            refuse!("these rules have no raise; set raise_wager if the table allows one");
        }
        Ok(action)
    }
}

impl HandGame {
    /// Takes faces from 1, in either order.
    pub(crate) fn starting_hand(&self, dice: [u8; 2]) -> &StartingHand {
        &self.hands[self.hand_place(dice)]
    }

    /// Where that hand stands among all the starting hands, and in a chart.
    pub(crate) fn hand_place(&self, dice: [u8; 2]) -> usize {
        let [one, other] = dice.map(|face| u16::from(face) - 1);
        hand_index(one, other).into()
    }
}
