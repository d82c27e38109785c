//! Dice that were really rolled, settled by the plain engine's rules.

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
    dealer: Option<PlainRank>,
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
            Ordering::Equal => [Comparison::TiedWonRollOff, Comparison::TiedLostRollOff],
        }
        .map(|comparison| net(player.0, dealer.0 >= rules.showdown.dealer_qualifies, comparison));
        if won == lost { Due::Settled(won) } else { Due::RollOff { won, lost } }
    }
}

/// The shared dice already rolled, as faces from 1 that fit the game's dice.
#[derive(Debug, Clone, Default)]
pub(crate) struct Position {
    /// Up to two.
    pub dealer: Vec<u8>,
    /// Up to five.
    pub board: Vec<u8>,
}

/// What lies ahead of one seat.
pub(crate) struct Prospects {
    pub worth: StartingHand,
    certain_nets: [Option<Net>; Action::COUNT],
}

impl Prospects {
    /// An action's net result, if the rules have it and the dice still to come cannot change it.
    pub(crate) fn certain_net(&self, action: Action) -> Option<Net> {
        self.certain_nets[action as usize]
            .filter(|_| action != Action::Raise || self.worth.may_raise)
    }
}

impl HandGame {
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

/// Every roll of `N` dice that includes the `known` faces, with the ways to roll the rest.
fn completions<const N: usize>(known: &[u8], sides: u8) -> impl Iterator<Item = ([u16; N], u64)> {
    multiset::all::<N>(sides).filter_map(move |dice| {
        let mut rest = dice.to_vec();
        for &face in known {
            rest.remove(rest.iter().position(|&die| die + 1 == u16::from(face))?);
        }
        Some((dice, multiset::ways(&rest)))
    })
}
