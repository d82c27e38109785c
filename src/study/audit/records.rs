//! What has been read of real play, file by file.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::log::{Log, Time};
use super::rolls::{RollTally, Throw};
use super::roster::{DEALER, Die, Player, Roster, TESTED_SIDES, name_key};
use crate::error::{Error, Result, quoted};
use crate::game::Net;
use crate::scenario::Rules;
use crate::study::judge::Play;

const LINES_NAMED: usize = 5;

/// Lines that were not read are put down to at most so many names.
const MAX_UNREAD_NAMES: usize = 10_000;

/// The dice that people have beside a d12.
const SMALLER_DICE: [u8; 4] = [4, 6, 8, 10];

/// A fair die stays at or below a smaller die's top face at most this often, or else it is taken
/// to be that die.
const CHANCE_OF_SEEMING_SMALLER: f64 = 1e-4;

/// Sheets of hands, lists of rolls and chat logs of one game, for an [`Audit`](super::Audit).
#[derive(Debug, Clone)]
pub struct Records {
    pub(crate) rules: Rules,
    pub(crate) roster: Roster,
    pub(crate) sources: Vec<Source>,
    /// Whether a log's rolls are kept one by one, to be compared with other files. A log that is
    /// audited alone needs only their counts, and so no memory that grows with it.
    pub(crate) keeps_logs: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Sheet,
    List,
    Tally,
    Chat,
    /// A sheet of a workbook that holds no record, such as its cover.
    Other,
}

/// Why something on a line was not taken as it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Skip {
    /// A roll message in a player's own words.
    Typed,
    /// A roll message behind a name or a tag, or outside the chat, where anyone may have put it.
    Doubtful,
    /// A roll message that is not coloured as the log's others are.
    OddColour,
    /// The sum of several dice, without their faces.
    Total,
    /// A die with too many sides, or one that does not count from 1.
    OddDie,
    /// Speaks of a roll, in no known form.
    Unknown,
    /// A row like a hand or a roll, in a comment or under no header.
    NotRead,
    /// A title above a list, a comment, or a row of totals.
    NoRecord,
    /// An ante that the rules' limits do not allow. The row itself is taken.
    OutsideLimits,
}

impl Skip {
    /// Whether such a line may hold real play that the audit has not seen.
    pub(crate) fn may_be_play(self) -> bool {
        !matches!(self, Self::Typed | Self::NoRecord | Self::OutsideLimits)
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Skipped {
    pub count: u64,
    pub first_lines: Vec<usize>,
    pub first_text: String,
}

/// Rolls that were taken to be of the game's die, but that look like those of a smaller one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SmallerDie {
    pub player: Player,
    pub highest_face: u8,
    pub rolls: u64,
}

/// One file, or one sheet of a workbook.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    pub name: String,
    /// The sheet's name, in a workbook of several.
    pub tab: Option<String>,
    pub kind: Kind,
    pub is_workbook: bool,
    /// In a chat log: all its lines, and those that gave rolls.
    pub lines: (u64, u64),
    /// All that were read here, those that other files have too included.
    pub rolls: u64,
    /// Less those that count in another file.
    pub rounds: Vec<Round>,
    pub skipped: BTreeMap<Skip, Skipped>,
    /// These are left out of the tests.
    pub smaller_dice: Vec<SmallerDie>,
    /// A table's columns that are none of its kind's.
    pub ignored: Vec<String>,
    /// Each earlier source that has some of the same rounds or roll messages, and how many.
    pub shared: Vec<(usize, u64)>,
    /// An earlier list or tally with the very same counts. Both count all the same.
    pub same_counts_as: Option<usize>,
    /// Of files that overlap, the last holds these two for all of them.
    pub log: Log,
    pub(super) dice: FxHashMap<Die, RollTally>,
    /// How many lines that may be rolls were not read, by the key of the name in them.
    pub(super) unread_by: FxHashMap<String, u64>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Round {
    pub label: String,
    /// Lowest first, where they were written down.
    pub dealer: Option<[u8; 2]>,
    pub board: Option<[u8; 5]>,
    pub seats: Vec<SettledSeat>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct SettledSeat {
    /// The place among all the sources of the sheet that has its `line`.
    pub source: usize,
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
        Self { rules, roster: Roster::default(), sources: Vec::new(), keeps_logs: true }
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

    /// How many lines, or rolls of a list, may be real play and were not read.
    pub(crate) fn unread(&self) -> u64 {
        let of_source = |source: &Source| {
            let lines = source.skipped.iter().filter(|(why, _)| why.may_be_play());
            let set_aside = source.smaller_dice.iter().map(|die| die.rolls);
            lines.map(|(_, lines)| lines.count).chain(set_aside).sum::<u64>()
        };
        self.sources.iter().map(of_source).sum()
    }

    /// How many of those lines have this player's name on them.
    pub(super) fn unread_of(&self, player: Player) -> u64 {
        let key = name_key(&self.roster.names[player]);
        self.sources.iter().filter_map(|source| source.unread_by.get(&key)).sum()
    }
}

/// Puts rounds in the order of the numbers in their labels, such as `12`, `Round 12` or `N1-R7`,
/// if all have any. A time of day does not tell which night it is in, unless its year leads it.
pub(crate) fn sort_by_label<T>(rounds: &mut [T], label: impl Fn(&T) -> &str) {
    let numbers = |round: &T| -> Vec<u64> {
        label(round).split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
    };
    let has_place = |round: &T| {
        numbers(round).first().is_some_and(|&first| first > 1900 || !label(round).contains(':'))
    };
    if rounds.iter().all(has_place) {
        rounds.sort_by_cached_key(numbers);
    }
}

impl Round {
    /// Each throw of the round, with its roller, and its dice lowest first.
    pub(super) fn throws(&self, dealer: Player) -> impl Iterator<Item = (Player, Vec<i64>, Throw)> {
        let seats = self.seats.iter().map(|seat| (seat.player, &seat.play.dice[..], Throw::Own));
        let hand = self.dealer.iter().map(move |dice| (dealer, &dice[..], Throw::Own));
        let board = self.board.iter().map(move |dice| (dealer, &dice[..], Throw::Board));
        seats.chain(hand).chain(board).map(|(roller, dice, throw)| {
            let mut faces: Vec<_> = dice.iter().map(|&face| face.into()).collect();
            faces.sort_unstable();
            (roller, faces, throw)
        })
    }
}

impl Source {
    pub(crate) fn new(name: String, kind: Kind) -> Self {
        Self {
            name,
            tab: None,
            kind,
            is_workbook: false,
            lines: (0, 0),
            rolls: 0,
            rounds: Vec::new(),
            skipped: BTreeMap::new(),
            smaller_dice: Vec::new(),
            ignored: Vec::new(),
            shared: Vec::new(),
            same_counts_as: None,
            log: Log::new(false),
            dice: FxHashMap::default(),
            unread_by: FxHashMap::default(),
        }
    }

    /// The file, and the sheet if it needs naming.
    pub(crate) fn title(&self) -> String {
        self.tab
            .iter()
            .fold(self.name.clone(), |name, tab| format!("{name}, sheet {}", quoted(tab)))
    }

    /// Adds the faces of dice that were rolled together.
    pub(crate) fn add(
        &mut self,
        roster: &mut Roster,
        die: Die,
        faces: &[i64],
        throw: Throw,
    ) -> Result<()> {
        let rolls = throw.times().saturating_mul(faces.len() as u64);
        if rolls > 0 {
            roster.count(die, rolls)?;
            self.rolls += rolls;
            self.tally(die, faces, throw);
        }
        Ok(())
    }

    pub(super) fn tally(&mut self, die: Die, faces: &[i64], throw: Throw) {
        self.dice.entry(die).or_insert_with(|| RollTally::new(die.1)).add(faces, throw);
    }

    /// Adds the dice of one roll message in a log.
    pub(crate) fn add_message(
        &mut self,
        roster: &mut Roster,
        die: Die,
        faces: &[i64],
        time: Option<Time>,
    ) -> Result<()> {
        self.add(roster, die, faces, Throw::Own)?;
        self.log.add(Some((die, faces)), time);
        Ok(())
    }

    /// Takes a sheet's rounds, which were played with dice of so many `sides`.
    pub(crate) fn set_rounds(
        &mut self,
        rounds: Vec<Round>,
        sides: u8,
        roster: &mut Roster,
    ) -> Result<()> {
        let dealer = roster.player(DEALER)?;
        for (roller, faces, throw) in rounds.iter().flat_map(|round| round.throws(dealer)) {
            self.add(roster, (roller, sides), &faces, throw)?;
        }
        self.rounds = rounds;
        Ok(())
    }

    /// Leaves out the rolls of a `die` that no column named, if they fill a smaller die and never
    /// go past it. To test them as the game's die would flag a fair d6.
    pub(crate) fn set_aside_if_smaller(&mut self, die @ (player, sides): Die) {
        let Some(tally) = self.dice.get(&die).filter(|tally| tally.impossible == 0) else { return };
        let highest_face =
            tally.faces.iter().rposition(|&count| count > 0).map_or(0, |at| at as u8 + 1);
        let rolls: u64 = tally.faces.iter().sum();
        let seen = tally.faces.iter().filter(|&&count| count > 0).count();
        let chance = libm::pow(f64::from(highest_face) / f64::from(sides), rolls as f64);
        if SMALLER_DICE.contains(&highest_face)
            && seen + 1 >= highest_face.into()
            && chance < CHANCE_OF_SEEMING_SMALLER
        {
            self.dice.remove(&die);
            self.rolls -= rolls;
            self.smaller_dice.push(SmallerDie { player, highest_face, rolls });
        }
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

    /// Skips a line of a log, which has the name of this `roller` on it.
    pub(crate) fn skip_message(
        &mut self,
        why: Skip,
        line: usize,
        text: &str,
        roller: &str,
        time: Option<Time>,
    ) {
        self.skip(why, line, text);
        if why.may_be_play() {
            self.log.add(None, time);
        }
        // A plugin may word or colour only some faces otherwise, and leave the rest looking uneven.
        if matches!(why, Skip::Unknown | Skip::OddColour) && self.unread_by.len() < MAX_UNREAD_NAMES
        {
            *self.unread_by.entry(name_key(roller)).or_default() += 1;
        }
    }
}
