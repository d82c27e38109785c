//! Judges rounds that were played with real dice.
//!
//! [`RealRound`] says what the rules owe a seat, using the plain route. [`HandGame::prospects`]
//! gives the exact odds of a round in which some dice are still to be rolled.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::exact::strength;
use super::game::HandGame;
use super::multiset::{self, board_index, hand_index};
use super::outcome::{Action, Category, Comparison, Outcome, OutcomeCounts};
use super::plain::{self, PlainRank};
use super::rules::Rules;
use super::strategy::StartingHand;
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

/// The shared dice that have been rolled so far. Faces count from 1, and must be valid for the
/// game's dice.
#[derive(Debug, Clone, Default)]
pub(crate) struct Position {
    /// Up to two of the dealer's dice.
    pub dealer: Vec<u8>,
    /// Up to five of the board's dice.
    pub board: Vec<u8>,
}

/// One seat's odds from a [`Position`].
pub(crate) struct Prospects {
    /// The seat's hand, valued over only the ways to complete the position.
    pub worth: StartingHand,
    certain_nets: [Option<Net>; Action::COUNT],
}

impl Prospects {
    /// The net result of `action`, if the rules allow it and the dice still to come cannot change
    /// the result.
    pub(crate) fn certain_net(&self, action: Action) -> Option<Net> {
        self.certain_nets[action as usize]
            .filter(|_| action != Action::Raise || self.worth.may_raise)
    }
}

impl HandGame {
    /// Counts every way to complete `position`, for a seat that holds the dice `own`.
    pub(crate) fn prospects(&self, position: &Position, own: [u8; 2]) -> Prospects {
        let (table, sides) = (self.strengths(), self.rules.showdown.sides);
        let hand = self.hand_place(own);
        let dealers: Vec<_> = completions::<2>(&position.dealer, sides).collect();
        let mut counts = OutcomeCounts::default();
        for (board, board_ways) in completions(&position.board, sides) {
            let row = table.row(board_index(board));
            let category = strength::category(row[hand]);
            for &([one, other], ways) in &dealers {
                let dealer = row[usize::from(hand_index(one, other))];
                // Each way counts twice, so that a tie splits into a won and a lost roll-off.
                let halves = match row[hand].cmp(&dealer) {
                    Ordering::Greater => [Comparison::Ahead; 2],
                    Ordering::Less => [Comparison::Behind; 2],
                    Ordering::Equal => [Comparison::TiedLostRollOff, Comparison::TiedWonRollOff],
                };
                for comparison in halves {
                    let outcome = Outcome {
                        category,
                        dealer_qualified: dealer >= table.qualifying,
                        comparison,
                    };
                    counts.add(outcome, board_ways * ways);
                }
            }
        }
        let certain_net = |action| {
            let possible = self.payouts.weighted(action, &counts).filter(|&(_, ways)| ways > 0);
            let nets: BTreeSet<Net> = possible.map(|(net, _)| net).collect();
            nets.first().copied().filter(|_| nets.len() == 1)
        };
        Prospects {
            worth: StartingHand::new(
                [own[0].min(own[1]), own[0].max(own[1])],
                sides,
                &counts,
                &self.payouts,
            ),
            certain_nets: Action::ALL.map(certain_net),
        }
    }
}

/// Every roll of `N` dice that includes the `known` faces, with the number of ways to roll the
/// other dice. The `known` faces count from 1, and the faces returned count from 0.
fn completions<const N: usize>(known: &[u8], sides: u8) -> impl Iterator<Item = ([u16; N], u64)> {
    multiset::all::<N>(sides).filter_map(move |dice| {
        let mut rest = dice.to_vec();
        for &face in known {
            rest.remove(rest.iter().position(|&die| die + 1 == u16::from(face))?);
        }
        Some((dice, multiset::ways(&rest)))
    })
}
