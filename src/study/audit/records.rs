//! The records of real play that have been read, file by file: their rounds, their rolls, and the
//! lines that were skipped.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::log::{Log, Time};
use super::overlap::OverlapIndex;
use super::rolls::{RollTally, Throw};
use super::roster::{DEALER, PlayerDie, PlayerId, Roster, TESTED_SIDES, name_key};
use crate::error::{Error, Origin, Result, quoted};
use crate::game::Net;
use crate::hand::{Play, View};
use crate::scenario::Rules;

/// How many line numbers are kept for each reason to skip a line.
const LINES_NAMED: usize = 5;

/// The most names for which one source counts unread lines.
const MAX_UNREAD_NAMES: usize = 10_000;

/// The sizes of the common dice that are smaller than a d12.
const SMALLER_DICE: [u8; 4] = [4, 6, 8, 10];

/// Rolls are taken to be of a smaller die if the game's die would stay at or below their highest
/// face with less than this probability.
const CHANCE_OF_SEEMING_SMALLER: f64 = 1e-4;

/// Sheets of hands, lists of rolls and chat logs of one game, for an [`Audit`](super::Audit).
///
/// # Examples
///
/// ```
/// use oddsmith::{Audit, Records, Rules};
///
/// let mut records = Records::new(Rules::craps());
/// records.add_rolls("Ann", 12, [7, 3, 12, 5])?;
/// assert_eq!(Audit::new(1).run(&records)?.dice()[0].rolls(), 4);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Records {
    pub(crate) rules: Rules,
    pub(crate) roster: Roster,
    pub(crate) sources: Vec<Source>,
    /// Whether a log's rolls are kept one by one, so that they can be compared with other files. A
    /// log that is audited alone needs only counts, whose memory does not grow with its length.
    pub(crate) keeps_logs: bool,
    pub(super) index: OverlapIndex,
}

/// The form of record that a [`Source`] holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum SourceKind {
    /// A sheet of hands, with a row for each seat in each round.
    Sheet,
    /// A list of rolls in the order in which they came.
    List,
    /// A count of how often each face came up.
    Tally,
    /// A chat log with roll messages.
    Chat,
    /// A sheet of a workbook that holds no record, such as its cover.
    #[default]
    Other,
}

/// Why a line was skipped, or needs a warning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Skip {
    /// A roll message that a player typed as ordinary chat.
    Typed,
    /// A roll message that follows a name or a tag, or is outside the chat, so that anyone may have
    /// written it.
    Doubtful,
    /// A roll message that is not coloured as the log's others are.
    OddColour,
    /// The sum of several dice, without their faces.
    Total,
    /// A die with too many sides, or one that does not count from 1.
    OddDie,
    /// A line that mentions a roll, but not in any known form.
    Unknown,
    /// A row that looks like a hand or a roll, but is in a comment or has no header above it.
    NotRead,
    /// A title above a list, a comment, or a row of totals.
    NoRecord,
    /// An ante outside the rules' limits. The row is still used.
    OutsideLimits,
}

impl Skip {
    /// Whether such a line may hold real play that the audit has not seen.
    pub(crate) fn may_be_play(self) -> bool {
        !matches!(self, Self::Typed | Self::NoRecord | Self::OutsideLimits)
    }
}

/// The lines of one source that were skipped for one reason.
#[derive(Debug, Clone, Default)]
pub(crate) struct Skipped {
    pub count: u64,
    pub first_lines: Vec<usize>,
    pub first_text: String,
}

/// Rolls with no stated die size that look like those of a smaller die than the game's.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SmallerDie {
    pub player: PlayerId,
    pub highest_face: u8,
    pub rolls: u64,
}

/// One file, or one sheet of a workbook.
#[derive(Debug, Clone, Default)]
pub(crate) struct Source {
    pub origin: Origin,
    pub kind: SourceKind,
    /// For a chat log, the number of lines in all, and the number that gave rolls.
    pub lines: (u64, u64),
    /// The number of rolls read from this source, including those that other files also have.
    pub rolls: u64,
    /// Its rounds, except those that are counted in another file.
    pub rounds: Vec<Round>,
    pub skipped: BTreeMap<Skip, Skipped>,
    /// Rolls that are left out of the tests because they seem to be of a smaller die.
    pub smaller_dice: Vec<SmallerDie>,
    /// The columns that were not read, as messages name them.
    pub unread_columns: Vec<String>,
    /// The heading of a list's column of faces, if nothing shows that its numbers are dice.
    pub doubtful_column: Option<String>,
    /// The index of each earlier source that has some of the same rounds or roll messages, and how
    /// many it has.
    pub shared: Vec<(usize, u64)>,
    /// The index of an earlier list or tally with identical counts for some die. Both sources are
    /// still counted.
    pub same_counts_as: Option<usize>,
    /// A chat log's messages. When files overlap, the last of them holds the merged `log` and
    /// `dice` for all.
    pub log: Log,
    pub(super) dice: FxHashMap<PlayerDie, RollTally>,
    /// The number of unread lines that may be rolls, by the [`name_key`] of the roller.
    pub(super) unread_by: FxHashMap<String, u64>,
}

/// One round from a sheet of hands.
#[derive(Debug, Clone, Default)]
pub(crate) struct Round {
    pub label: String,
    /// The dealer's dice, lowest first, if they were written down. The same goes for `board`.
    pub dealer: Option<[u8; 2]>,
    pub board: Option<[u8; 5]>,
    pub seats: Vec<SettledSeat>,
}

/// One row of a sheet of hands, with the result that the rules give it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SettledSeat {
    /// The index in [`Records::sources`] of the sheet that `line` refers to.
    pub source: usize,
    pub line: usize,
    pub player: PlayerId,
    pub play: Play,
    /// The dice that were shown before the seat decided.
    pub view: View,
    /// The player's net per ante, by the rules.
    pub net: Net,
    /// The player's net as the sheet records it, in millionths of a coin.
    pub paid: Option<i128>,
}

impl SettledSeat {
    /// The player's net by the rules, in millionths of a coin.
    pub(crate) fn due(&self) -> i128 {
        i128::from(self.net) * i128::from(self.play.ante)
    }
}

impl Records {
    /// Empty records of a game that was played under `rules`.
    pub fn new(rules: Rules) -> Self {
        let (roster, index) = (Roster::default(), OverlapIndex::default());
        Self { rules, roster, sources: Vec::new(), keeps_logs: true, index }
    }

    /// Adds the `faces` that `player` rolled on one die, in the order in which they came.
    ///
    /// # Errors
    ///
    /// If `sides` is not from 2 to 100, if the name is over 100 characters long, or if the records
    /// would pass their limit on players, dice or rolls.
    pub fn add_rolls(
        &mut self,
        player: &str,
        sides: u8,
        faces: impl IntoIterator<Item = u8>,
    ) -> std::result::Result<(), Error> {
        crate::study::bounds::check("sides", u64::from(sides), TESTED_SIDES)?;
        let player = self.roster.player(player)?;
        let origin = Origin::file(self.roster.names[player].clone());
        let mut source = Source::new(origin, SourceKind::List);
        for face in faces {
            source.add(&mut self.roster, (player, sides), &[face.into()], Throw::Own)?;
        }
        self.sources.push(source);
        Ok(())
    }

    pub(crate) fn of_kind(&self, kind: SourceKind) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(move |source| source.kind == kind)
    }

    /// The sheets in which some rounds are counted.
    pub(super) fn nights(&self) -> Vec<&Source> {
        self.sources.iter().filter(|source| !source.rounds.is_empty()).collect()
    }

    pub(crate) fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.sources.iter().flat_map(|source| &source.rounds)
    }

    /// How many lines may be real play and were not read.
    pub(crate) fn unread_lines(&self) -> u64 {
        let skipped = self.sources.iter().flat_map(|source| &source.skipped);
        skipped.filter(|(why, _)| why.may_be_play()).map(|(_, lines)| lines.count).sum()
    }

    /// How many lines, or rolls of a list, may be real play and were not read or not tested.
    pub(super) fn unread(&self) -> u64 {
        let untested = |source: &Source| {
            let doubtful = if source.doubtful_column.is_some() { source.rolls } else { 0 };
            doubtful + source.smaller_dice.iter().map(|die| die.rolls).sum::<u64>()
        };
        self.unread_lines() + self.sources.iter().map(untested).sum::<u64>()
    }

    /// How many unread lines that may be rolls bear the name of `player`.
    pub(super) fn unread_of(&self, player: PlayerId) -> u64 {
        let key = name_key(&self.roster.names[player]);
        self.sources.iter().filter_map(|source| source.unread_by.get(&key)).sum()
    }
}

/// Sorts `rounds` by the numbers in their labels, such as `12`, `Round 12` or `N1-R7`.
///
/// The order is left alone if any label has no number, or is a time of day that does not start with
/// a year, since a time alone does not say which night it belongs to.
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
    pub(super) fn throws(
        &self,
        dealer: PlayerId,
    ) -> impl Iterator<Item = (PlayerId, Vec<i64>, Throw)> {
        let seats = self.seats.iter().map(|seat| (seat.player, &seat.play.dice[..], Throw::Own));
        // If all fold, only the shown dice are rolled. They must count too, since high ones make
        // players fold, and the others alone would seem to run low.
        let view = self.seats.first().map(|seat| &seat.view);
        let hand = self.dealer.as_ref().map(|dice| &dice[..]).or(view.map(View::dealer));
        let board = self.board.as_ref().map(|dice| &dice[..]).or(view.map(View::board));
        let shared = [(hand, Throw::Own), (board, Throw::Board)].into_iter();
        let shared = shared.filter_map(move |(dice, throw)| Some((dealer, dice?, throw)));
        seats.chain(shared.filter(|(_, dice, _)| !dice.is_empty())).map(|(roller, dice, throw)| {
            let mut faces: Vec<_> = dice.iter().map(|&face| face.into()).collect();
            faces.sort_unstable();
            (roller, faces, throw)
        })
    }
}

impl Source {
    pub(crate) fn new(origin: Origin, kind: SourceKind) -> Self {
        Self { origin, kind, ..Self::default() }
    }

    /// Adds the faces of dice that were rolled together.
    pub(crate) fn add(
        &mut self,
        roster: &mut Roster,
        die: PlayerDie,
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

    pub(super) fn tally(&mut self, die: PlayerDie, faces: &[i64], throw: Throw) {
        self.dice.entry(die).or_insert_with(|| RollTally::new(die.1)).add(faces, throw);
    }

    /// Adds the dice of one roll message in a log.
    pub(crate) fn add_message(
        &mut self,
        roster: &mut Roster,
        die: PlayerDie,
        faces: &[i64],
        time: Option<Time>,
    ) -> Result<()> {
        self.add(roster, die, faces, Throw::Own)?;
        self.log.add(Some((die, faces)), time);
        Ok(())
    }

    /// Stores a sheet's `rounds`, and tallies their rolls as dice with `sides` sides.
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

    /// Sets aside the rolls of `die`, whose size the file did not state, if they show nearly every
    /// face of a smaller die and never a higher one. Testing them as the game's die would flag a
    /// fair d6.
    pub(crate) fn set_aside_if_smaller(&mut self, die @ (player, sides): PlayerDie) {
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

    /// Notes that line number `line`, which reads `text`, was skipped.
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

    /// Notes a skipped line of a chat log, which bears the name `roller`.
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
        // A chat plugin may word or colour only some faces differently, so that the rolls which
        // were read look uneven. The tests allow for that by counting each roller's unread lines.
        if matches!(why, Skip::Unknown | Skip::OddColour) && self.unread_by.len() < MAX_UNREAD_NAMES
        {
            *self.unread_by.entry(name_key(roller)).or_default() += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_player_however_its_accent_is_stored() {
        let mut roster = Records::new(Rules::hand()).roster;
        let [whole, in_two, bare] =
            ["Zo\u{eb}", "ZOE\u{308}", "Zoe"].map(|name| roster.player(name).unwrap());
        assert!(whole == in_two);
        assert!(whole != bare);
        assert!(roster.knows("zoe\u{308}"));
    }

    #[test]
    fn names_and_dice_are_taken_up_to_their_limits() {
        let mut records = Records::new(Rules::hand());
        let mut takes_name = |length| records.add_rolls(&"n".repeat(length), 6, []).is_ok();
        assert_eq!([100, 101].map(&mut takes_name), [true, false]);
        let mut dice = (0..100).flat_map(|player| (2..=100).map(move |sides| (player, sides)));
        let refused = dice.position(|(player, sides)| {
            records.add_rolls(&player.to_string(), sides, [1]).is_err()
        });
        assert_eq!(refused, Some(5000));
    }

    #[test]
    fn only_the_first_skipped_lines_and_impossible_faces_are_told_apart() {
        let mut source = Source::default();
        (1..=7).for_each(|line| source.skip(Skip::Typed, line, &format!("line {line}")));
        let Skipped { count, first_lines, first_text } = &source.skipped[&Skip::Typed];
        assert_eq!(
            (*count, &first_lines[..], &**first_text),
            (7, &[1, 2, 3, 4, 5][..], "`line 1`")
        );

        let mut tally = RollTally::new(6);
        tally.add(&[7], Throw::Tally(0));
        tally.add(&(10..40).chain([10]).collect::<Vec<_>>(), Throw::Own);
        let told_apart = (10..30).map(|face| (face, 1 + u64::from(face == 10)));
        assert!(tally.impossible == 31);
        assert!(tally.impossible_faces.into_iter().eq(told_apart));
    }
}
