//! The exact odds from a round that is part way through.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::multiset::{self, board_index, hand_index};
use super::outcome::{Comparison, Outcome, OutcomeCounts};
use super::{Action, HandGame, StartingHand, strength};
use crate::game::Net;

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
        let hand = usize::from(hand_index(u16::from(own[0]) - 1, u16::from(own[1]) - 1));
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
                    Ordering::Equal => {
                        [Comparison::TiedAndOutrolled, Comparison::TiedAndOutrolling]
                    }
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
