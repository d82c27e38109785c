//! What has been read of real play, file by file.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::fingerprint::Fingerprint;
use super::rolls::{RollTally, Throw};
use crate::error::{Error, Result, plain_name, quoted, refuse};
use crate::game::Net;
use crate::game::number::grouped;
use crate::scenario::Rules;
use crate::study::showdown::Play;

/// Whose rolls those with no name are, and the last row of the accounts.
pub(crate) const TABLE: &str = "table";
pub(crate) const DEALER: &str = "dealer";

pub(crate) const MAX_NAME: usize = 100;
pub(crate) const TESTED_SIDES: std::ops::RangeInclusive<u64> = 2..=100;
pub(crate) const MAX_ROLLS: u64 = 1_000_000_000_000;
const MAX_PLAYERS: usize = 1_000;
const MAX_DICE: usize = 5_000;

/// Over so many rolls, two counts of a die's faces are hardly ever the same by chance.
const FEWEST_TELLING_ROLLS: u64 = 30;

const LINES_NAMED: usize = 5;

/// A player, by order of first appearance.
pub(crate) type Player = usize;

/// Sheets of hands, lists of rolls and chat logs of one game, for an [`Audit`](super::Audit).
#[derive(Debug, Clone)]
pub struct Records {
    pub(crate) rules: Rules,
    pub(crate) roster: Roster,
    pub(crate) sources: Vec<Source>,
}

/// Everyone who rolled, and with which dice.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roster {
    pub names: Vec<String>,
    by_key: FxHashMap<String, Player>,
    dice: FxHashSet<(Player, u8)>,
    rolls: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Sheet,
    List,
    Tally,
    Chat,
}

/// Why something on a line was not taken as it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Skip {
    /// A roll message in a player's own words.
    Typed,
    /// A roll message behind a name or a tag, or outside the chat, where anyone may have put it.
    Doubtful,
    /// The sum of several dice, without their faces.
    Total,
    /// A die with too many sides, or one that does not count from 1.
    OddDie,
    /// Speaks of a roll, in no known form.
    Unknown,
    /// A title above a list, a comment, or a row of totals.
    NoRecord,
    /// A tie's roll-off, where its payment fits neither result. The row itself is taken.
    RollOff,
    /// An ante that the rules' limits do not allow. The row itself is taken.
    OutsideLimits,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Skipped {
    pub count: u64,
    pub first_lines: Vec<usize>,
    pub first_text: String,
}

/// One file.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    pub name: String,
    pub kind: Kind,
    /// In a chat log: all its lines, and those that gave rolls.
    pub lines: (u64, u64),
    pub rolls: u64,
    pub rounds: Vec<Round>,
    pub skipped: BTreeMap<Skip, Skipped>,
    /// A table's columns that are none of its kind's.
    pub ignored: Vec<String>,
    pub is_workbook: bool,
    /// The other file that holds these rolls too, and is counted in its place.
    pub repeats: Option<String>,
    pub(super) dice: FxHashMap<(Player, u8), RollTally>,
    fingerprint: Fingerprint,
}

#[derive(Debug, Clone)]
pub(crate) struct Round {
    pub label: String,
    pub seats: Vec<SettledSeat>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct SettledSeat {
    pub line: usize,
    pub player: Player,
    pub play: Play,
    /// The player's net per ante, by the rules.
    pub net: Net,
    /// In millionths of a coin.
    pub paid: Option<i128>,
}

impl SettledSeat {
    pub(crate) fn due(&self) -> i128 {
        i128::from(self.net) * i128::from(self.play.ante)
    }
}

impl Records {
    /// Nothing yet, under the rules by which the game was played.
    pub fn new(rules: Rules) -> Self {
        Self { rules, roster: Roster::default(), sources: Vec::new() }
    }

    /// Adds a player's rolls of one die with 2 to 100 sides, in the order in which they came.
    pub fn add_rolls(
        &mut self,
        player: &str,
        sides: u8,
        faces: impl IntoIterator<Item = u8>,
    ) -> std::result::Result<(), Error> {
        crate::study::bounds::check("sides", u64::from(sides), TESTED_SIDES)?;
        let player = self.roster.player(player)?;
        let mut source = Source::new(self.roster.names[player].clone(), Kind::List);
        for face in faces {
            source.add(&mut self.roster, (player, sides), &[face.into()], Throw::Own)?;
        }
        self.sources.push(source);
        Ok(())
    }

    /// Rolls that count twice make fair dice look loaded, so of two files that share some only
    /// one counts: a sheet, or else the longer.
    pub(crate) fn add_file(&mut self, mut source: Source) {
        let worth = |it: &Source| (it.kind == Kind::Sheet, it.rolls);
        let counted = self.sources.iter_mut().filter(|it| it.repeats.is_none());
        let sharing: Vec<_> = counted.filter(|earlier| earlier.overlaps(&source)).collect();
        match sharing.iter().find(|earlier| worth(earlier) >= worth(&source)) {
            Some(earlier) => source.repeats = Some(earlier.name.clone()),
            None => sharing.into_iter().for_each(|it| it.repeats = Some(source.name.clone())),
        }
        self.sources.push(source);
    }

    pub(crate) fn counted(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| source.repeats.is_none())
    }
}

/// An accented letter may be stored as one character or as two, which look the same.
fn name_key(name: &str) -> String {
    let lowered = name.to_lowercase();
    if lowered.is_ascii() { lowered } else { lowered.nfc().collect() }
}

impl Roster {
    /// Names are matched without regard to case or padding.
    pub(crate) fn player(&mut self, written: &str) -> Result<Player> {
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
        self.by_key.insert(key, self.names.len() - 1);
        Ok(self.names.len() - 1)
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        self.by_key.contains_key(&name_key(name))
    }

    fn count(&mut self, die: (Player, u8), rolls: u64) -> Result<()> {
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

impl Source {
    pub(crate) fn new(name: String, kind: Kind) -> Self {
        Self {
            name,
            kind,
            lines: (0, 0),
            rolls: 0,
            rounds: Vec::new(),
            skipped: BTreeMap::new(),
            ignored: Vec::new(),
            is_workbook: false,
            repeats: None,
            dice: FxHashMap::default(),
            fingerprint: Fingerprint::default(),
        }
    }

    /// Adds the faces of dice that were rolled together. A `die` is its roller and its sides.
    pub(crate) fn add(
        &mut self,
        roster: &mut Roster,
        die: (Player, u8),
        faces: &[i64],
        throw: Throw,
    ) -> Result<()> {
        let rolls = throw.times().saturating_mul(faces.len() as u64);
        if rolls == 0 {
            return Ok(());
        }
        roster.count(die, rolls)?;
        self.rolls += rolls;
        self.fingerprint.add((die, faces, throw));
        self.dice.entry(die).or_insert_with(|| RollTally::new(die.1)).add(faces, throw);
        Ok(())
    }

    pub(crate) fn skip(&mut self, why: Skip, line: usize, text: &str) {
        let skipped = self.skipped.entry(why).or_default();
        if skipped.count == 0 {
            skipped.first_text = quoted(text);
        }
        skipped.count += 1;
        if skipped.first_lines.len() < LINES_NAMED {
            skipped.first_lines.push(line);
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        // A sheet, a log and a tally of one night have its rolls in different throws.
        let counts_alike = |(die, tally): (&(Player, u8), &RollTally)| {
            let is_telling = tally.faces.iter().sum::<u64>() >= FEWEST_TELLING_ROLLS && die.1 >= 6;
            is_telling && other.dice.get(die).is_some_and(|theirs| theirs.faces == tally.faces)
        };
        self.fingerprint.overlaps(&other.fingerprint)
            || (self.kind != other.kind && self.dice.iter().any(counts_alike))
    }
}
