//! The names of everyone who rolled in some records, and the limits on how much the records may
//! hold.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Result, plain_name, quoted, refuse};
use crate::game::number::grouped;

/// The name given to rolls that have none, and to the last row of the accounts.
pub(crate) const TABLE: &str = "table";
pub(crate) const DEALER: &str = "dealer";

pub(crate) const MAX_NAME: usize = 100;
pub(crate) const TESTED_SIDES: std::ops::RangeInclusive<u64> = 2..=100;
pub(crate) const MAX_ROLLS: u64 = 1_000_000_000_000;
const MAX_PLAYERS: usize = 1_000;
const MAX_DICE: usize = 5_000;

/// A player's index in [`Roster::names`], which is in order of first appearance.
pub(crate) type PlayerId = usize;

/// One player's die of one size: the player, and the number of sides.
pub(crate) type PlayerDie = (PlayerId, u8);

#[derive(Debug, Clone, Default)]
pub(crate) struct Roster {
    pub names: Vec<String>,
    by_key: FxHashMap<String, PlayerId>,
    /// The players by the exact text that first named them, which saves normalising it again.
    by_spelling: FxHashMap<String, PlayerId>,
    dice: FxHashSet<PlayerDie>,
    rolls: u64,
}

/// The form in which names are compared: in lower case, and in Unicode NFC, because an accented
/// letter may be stored as one character or as two.
pub(super) fn name_key(name: &str) -> String {
    let lowered = name.to_lowercase();
    if lowered.is_ascii() { lowered } else { lowered.nfc().collect() }
}

impl Roster {
    /// Finds the player whose name is `written`, or adds a new one. Case and extra spaces are
    /// ignored.
    pub(crate) fn player(&mut self, written: &str) -> Result<PlayerId> {
        if let Some(&player) = self.by_spelling.get(written) {
            return Ok(player);
        }
        let name = plain_name(written);
        let key = if name.is_empty() { TABLE.into() } else { name_key(&name) };
        if let Some(&player) = self.by_key.get(&key) {
            return Ok(player);
        }
        if name.chars().count() > MAX_NAME {
            refuse!("the name {} is past the limit of {MAX_NAME} characters", quoted(&name));
        }
        let is_own_name = [TABLE, DEALER].contains(&key.as_str());
        let others = || self.names.iter().filter(|it| ![TABLE, DEALER].contains(&it.as_str()));
        if !is_own_name && others().count() == MAX_PLAYERS {
            refuse!(
                "{} is past the limit of {} players",
                quoted(&name),
                grouped(MAX_PLAYERS as u64)
            );
        }
        self.names.push(if is_own_name { key.clone() } else { name });
        self.by_spelling.insert(written.into(), self.names.len() - 1);
        self.by_key.insert(key, self.names.len() - 1);
        Ok(self.names.len() - 1)
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        self.by_key.contains_key(&name_key(name))
    }

    /// Counts `rolls` more rolls of `die`, or fails if that passes the limit on dice or on rolls.
    pub(super) fn count(&mut self, die: PlayerDie, rolls: u64) -> Result<()> {
        if self.dice.insert(die) && self.dice.len() > MAX_DICE {
            self.dice.remove(&die);
            let most = grouped(MAX_DICE as u64);
            refuse!("past the limit of {most} dice, counting each player's of each size");
        }
        if rolls > MAX_ROLLS - self.rolls {
            refuse!("past the limit of {} rolls in all", grouped(MAX_ROLLS));
        }
        self.rolls += rolls;
        Ok(())
    }
}
