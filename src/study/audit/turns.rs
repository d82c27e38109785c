//! Counts rolls out of turn in chat logs of craps. A player with fair dice can still cheat by
//! rolling again.

use std::collections::BTreeMap;

use super::log::D12;
use super::records::{Records, SourceKind};
use super::roster::PlayerId;
use crate::scenario::GameRules;

/// One player's d12 rolls in the chat logs of craps with `dice=roll12`.
///
/// A player rolls *again* if the previous roll in the log was the same player's d12, and did not
/// show a 1. These counts accuse nobody: a winner may well start the next game, and a log may lack
/// the line that came between.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turns {
    /// The player's name, as it was first written.
    pub player: String,
    /// The number of d12 rolls, including the 1s.
    pub rolls: u64,
    /// The rolls of a winning total.
    pub wins: u64,
    /// The rolls of a losing total.
    pub outs: u64,
    /// How often the player rolled again after a total that passes the turn.
    pub again_after_pass: u64,
    /// How often the player rolled again after a losing total.
    pub again_after_out: u64,
    /// How often the player rolled again after a winning total.
    pub again_after_win: u64,
}

impl Turns {
    /// Whether the player ever rolled again after a pass, or did so after more than half of at
    /// least five losing totals.
    pub(crate) fn stands_out(&self) -> bool {
        self.again_after_pass > 0 || (self.outs >= 5 && 2 * self.again_after_out > self.outs)
    }
}

impl Records {
    /// Whether the game is one in which a player's turn is one d12.
    pub(crate) fn has_turns(&self) -> bool {
        matches!(&self.rules.0, GameRules::Craps(rules) if rules.die() == D12)
    }

    pub(super) fn turns(&self) -> Vec<Turns> {
        let (GameRules::Craps(rules), true) = (&self.rules.0, self.has_turns()) else {
            return Vec::new();
        };
        let mut all: BTreeMap<PlayerId, Turns> = BTreeMap::new();
        for source in self.of_kind(SourceKind::Chat) {
            for (&(player, _), tally) in source.dice.iter().filter(|((_, sides), _)| *sides == D12)
            {
                let turns = all.entry(player).or_default();
                turns.player.clone_from(&self.roster.names[player]);
                turns.rolls += tally.impossible;
                for (face, &times) in (1..).zip(&tally.faces) {
                    let again = source.log.turns.again.get(&(player, face)).unwrap_or(&0);
                    turns.rolls += times;
                    if rules.win.contains(&face) {
                        turns.wins += times;
                        turns.again_after_win += again;
                    } else if rules.lose.contains(&face) {
                        turns.outs += times;
                        turns.again_after_out += again;
                    } else {
                        turns.again_after_pass += again;
                    }
                }
            }
        }
        all.into_values().collect()
    }
}
