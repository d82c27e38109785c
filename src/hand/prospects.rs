//! The exact odds of a round in which some dice have been rolled and the rest are still to come.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::exact::strength;
use super::game::HandGame;
use super::multiset::{self, board_index, hand_index};
use super::outcome::{Action, Comparison, Outcome, OutcomeCounts};
use super::position::StartingHand;
use super::showdowns::Showdowns;
use super::shown::View;
use crate::game::Net;

/// The shared dice that have been rolled so far. Faces count from 1, and must be valid for the
/// game's dice.
#[derive(Debug, Clone, Default)]
pub(crate) struct KnownDice {
    /// Up to two of the dealer's dice.
    pub dealer: Vec<u8>,
    /// Up to five of the board's dice.
    pub board: Vec<u8>,
}

/// One seat's odds given some [`KnownDice`].
pub(crate) struct Prospects {
    /// The seat's hand, valued over only the ways to roll the other dice.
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
    /// Counts every way to complete the `known` dice, for a seat that holds the dice `own`.
    pub(crate) fn prospects(&self, known: &KnownDice, own: [u8; 2]) -> Prospects {
        let (table, sides) = (self.strengths(), self.rules.showdown.sides);
        let hand = View::default().position(own, sides);
        let dealers: Vec<_> = completions::<2>(&known.dealer, sides).collect();
        let mut counts = OutcomeCounts::default();
        for (board, board_ways) in completions(&known.board, sides) {
            let row = table.row(board_index(board).into());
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
                ([own[0].min(own[1]), own[0].max(own[1])], View::default()),
                sides,
                Showdowns::from_iter([&counts]).of(0),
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
