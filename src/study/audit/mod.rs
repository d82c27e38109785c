//! The `audit` study: checks records of real play for bad luck, wrong payments and unfair dice.
//!
//! `input::records` reads files into [`Records`], and `overlap` makes sure that play which is in
//! several files counts once. An [`Audit`] then tests the dice (`fairness`), accounts for the
//! house's take (`accounts`), counts rolls out of turn (`turns`) and describes the players as a
//! crowd (`guests`). This file runs those steps and lays out their tables.

#[cfg(test)]
mod account_tests;
mod accounts;
mod fairness;
mod guests;
mod log;
mod luck;
mod overlap;
mod records;
mod rolls;
mod roster;
mod sorted;
#[cfg(test)]
mod tests;
mod turns;

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat;

use accounts::Ledger;
pub(crate) use accounts::RunningTake;
pub use accounts::{Account, Mispayment};
pub(crate) use fairness::FALSE_ALARMS;
pub use fairness::{DiceTest, Finding, TestedDie};
use fairness::{EvidenceThreshold, RollScores};
pub(crate) use log::{Stamp, Time};
pub(crate) use luck::Luck;
pub use records::Records;
pub(crate) use records::{Round, SettledSeat, Skip, Source, SourceKind, sort_by_label};
pub(crate) use records::{Skipped, SmallerDie};
use rolls::RollTally;
pub(crate) use rolls::Throw;
pub(crate) use roster::{
    DEALER, MAX_NAME, MAX_ROLLS, PlayerDie, PlayerId, Roster, TABLE, TESTED_SIDES,
};
pub use turns::Turns;

use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::scenario::{AnyGame, Scenario};
use crate::study::crowd::Crowd;
use crate::tables::{Cell, Layout, Table, Tables, lay_out, names};

/// Checks the payments in some [`Records`], accounts for the house's take, and tests everyone's
/// dice.
///
/// Fair dice, honestly recorded, get any flag less than 1 time in 100. That holds for records of
/// any length, with any number of players, however often they are audited again as they grow.
///
/// # Examples
///
/// ```
/// use oddsmith::{Audit, Records, Rules};
///
/// let mut records = Records::new(Rules::hand());
/// records.read("examples/published-round.csv")?;
/// records.add_rolls("Ann", 12, [12; 10])?;
/// let audited = Audit::new(1).run(&records)?;
///
/// assert_eq!(audited.mispayments()[0].line, 5);
/// let flagged = audited.dice().iter().filter(|die| die.is_flagged());
/// assert_eq!(flagged.map(|die| die.player()).collect::<Vec<_>>(), ["Ann"]);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Audit {
    seed: u64,
    threads: Option<usize>,
    /// Whether to compute the running take round by round, which only a plot needs.
    pub(crate) follows_take: bool,
}

/// What an [`Audit`] found.
#[derive(Debug, Clone)]
pub struct Audited {
    dice: Vec<TestedDie>,
    accounts: Vec<Account>,
    nights: Vec<Account>,
    mispayments: Vec<Mispayment>,
    turns: Vec<Turns>,
    crowd: Option<Crowd>,
    unread: u64,
    /// How many sheets of hands were read.
    sheets: usize,
    /// The sources whose shown dice cannot be told, and whose mistakes are not counted.
    pub(crate) sorted_sheets: BTreeSet<usize>,
    layouts: Vec<Layout<Self>>,
    pub(crate) take_so_far: Vec<RunningTake>,
}

impl Audit {
    /// An audit that uses every core. `seed` is used only to estimate [`Account::luck_at_or_below`]
    /// by simulation, where it is too costly to compute. No flag depends on it.
    pub fn new(seed: u64) -> Self {
        Self { seed, threads: None, follows_take: false }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Audits everything that has been read into `records` so far.
    ///
    /// # Errors
    ///
    /// If the records' rules conflict with each other, or if the threads are out of range or cannot
    /// be started.
    pub fn run(&self, records: &Records) -> std::result::Result<Audited, Error> {
        self.examine(records, &Runner::new(self.threads)?)
    }

    pub(crate) fn examine(&self, records: &Records, runner: &Runner) -> Result<Audited> {
        let rounds: Vec<_> = records.rounds().collect();
        let scenario = Scenario::new(records.rules.clone());
        let fullest =
            rounds.iter().map(|round| round.seats.len()).fold(scenario.players, usize::max);
        let game = scenario.players(fullest).solve()?;
        let wrong =
            records.sources.iter().flat_map(|source| accounts::mispayments(source, records));
        let mut audited = Audited {
            dice: test_dice(records, &game),
            accounts: Vec::new(),
            nights: Vec::new(),
            mispayments: wrong.collect(),
            turns: records.turns(),
            crowd: None,
            unread: records.unread(),
            sheets: records.of_kind(SourceKind::Sheet).count(),
            sorted_sheets: sorted::sorted_sheets(records),
            layouts: layouts(records),
            take_so_far: Vec::new(),
        };
        if let AnyGame::Hand(game) = &game
            && !rounds.is_empty()
        {
            let sorted_sheets = &audited.sorted_sheets;
            let ledger = Ledger { game, rounds: &rounds, sorted_sheets, seed: self.seed };
            (audited.accounts, audited.nights) = ledger.accounts(records, runner)?;
            audited.crowd = Some(guests::crowd(records, sorted_sheets, game));
            if self.follows_take {
                audited.take_so_far = ledger.take_so_far(runner);
            }
        }
        Ok(audited)
    }
}

/// Tests each player's die of each size, on its rolls from all the sources together. Numbers that
/// may not be rolls are never mixed with real ones, and are not judged.
fn test_dice(records: &Records, game: &AnyGame) -> Vec<TestedDie> {
    let (mut tallies, mut doubtful) = (BTreeMap::new(), BTreeMap::new());
    for source in records.sources_with_sheets_joined() {
        let sums = if source.doubtful_column.is_some() { &mut doubtful } else { &mut tallies };
        for (&die, tally) in &source.dice {
            sums.entry(die).or_insert_with(|| RollTally::new(die.1)).merge(tally);
        }
    }
    doubtful.retain(|die, _| !tallies.contains_key(die));
    let (threshold, mut by_sides) = (EvidenceThreshold { dice: tallies.len() }, BTreeMap::new());
    let mut test = |((player, sides), tally): (PlayerDie, RollTally)| {
        let scores = by_sides.entry(sides).or_insert_with(|| RollScores::new(game, sides));
        let name = records.roster.names[player].clone();
        TestedDie::new(name, tally, records.unread_of(player), scores, threshold)
    };
    let mut dice: Vec<_> = tallies.into_iter().map(&mut test).collect();
    dice.extend(doubtful.into_iter().map(|die| test(die).unjudged()));
    dice
}

impl Audited {
    /// Each player's die of each size, with what its tests found.
    pub fn dice(&self) -> &[TestedDie] {
        &self.dice
    }

    /// Each player's account, followed by the whole table's. Empty without a sheet of hands.
    pub fn accounts(&self) -> &[Account] {
        &self.accounts
    }

    /// Every payment on the sheets that differs from the rules.
    pub fn mispayments(&self) -> &[Mispayment] {
        &self.mispayments
    }

    /// The whole table's account for each night, which is one file or one sheet of a workbook.
    /// [`Account::player`] holds the night's name.
    pub fn nights(&self) -> &[Account] {
        &self.nights
    }

    /// The sheets' players as a crowd, for [`Limits::run_crowd`](crate::Limits::run_crowd). Their
    /// purses are guesses. `None` without a sheet of hands.
    pub fn crowd(&self) -> Option<&Crowd> {
        self.crowd.as_ref()
    }

    /// Each player's turns in the chat logs. Empty unless the game is craps with `dice=roll12`.
    pub fn turns(&self) -> &[Turns] {
        &self.turns
    }

    /// How many lines or rolls look like real play, but were not read or not tested. Unless this is
    /// 0, dice with no flag have not been cleared.
    pub fn unread(&self) -> u64 {
        self.unread
    }
}

/// The tables that an audit of `records` has, which depend only on the rules.
pub(crate) fn layouts(records: &Records) -> Vec<Layout<Audited>> {
    let mut layouts: Vec<Layout<Audited>> = vec![
        ("findings", findings),
        ("accounts", |audited| account_table("player", &audited.accounts)),
        ("mispayments", mispayments),
        ("faces", faces),
    ];
    if records.rules.takes_strategy() {
        layouts.push(("nights", |audited| account_table("night", &audited.nights)));
        layouts.push(CROWD);
    }
    if records.has_turns() {
        layouts.push(("turns", turns));
    }
    layouts
}

pub(crate) const CROWD: Layout<Audited> = ("crowd", crowd);

impl Tables for Audited {
    fn table_names(&self) -> Vec<&'static str> {
        names(&self.layouts)
    }

    fn table(&self, name: &str) -> Result<Table> {
        lay_out(&self.layouts, name, self)
    }
}

/// A column's name, and how its cell is taken from an item.
type Column<T> = (&'static str, fn(T) -> Cell);

/// A table with a row for each of `items`.
fn table_of<T: Copy, const N: usize>(
    items: impl IntoIterator<Item = T>,
    columns: [Column<T>; N],
) -> Table {
    let rows = items.into_iter().map(|item| columns.map(|(_, cell)| cell(item)));
    Table::with_columns(columns.map(|(name, _)| name), rows)
}

fn findings(audited: &Audited) -> Table {
    table_of(
        audited.dice.iter().flat_map(|die| repeat(die).zip(die.findings())),
        [
            ("player", |(die, _)| die.player().into()),
            ("sides", |(die, _)| die.sides().into()),
            ("test", |(_, finding)| finding.test.to_string().into()),
            ("samples", |(_, finding)| finding.samples.into()),
            ("statistic", |(_, finding)| finding.statistic.into()),
            ("p_value", |(_, finding)| finding.p_value.into()),
            ("flagged", |(_, finding)| finding.flagged.into()),
        ],
    )
}

fn account_table(whose: &'static str, accounts: &[Account]) -> Table {
    table_of(
        accounts,
        [
            (whose, |account| account.player.as_str().into()),
            ("rounds", |account| account.rounds.into()),
            ("anted", |account| account.anted.into()),
            ("take", |account| account.take.into()),
            ("expected", |account| account.expected.into()),
            ("mistakes", |account| account.mistakes.into()),
            ("mispaid", |account| account.mispaid.into()),
            ("luck", |account| account.luck.into()),
            ("luck_at_or_below", |account| account.luck_at_or_below.into()),
        ],
    )
}

/// If there are several sheets of hands, a last column names each payment's file.
fn mispayments(audited: &Audited) -> Table {
    let all = audited.mispayments();
    let rows = all.iter().map(|it| {
        let round = it.round.parse().map_or_else(|_| it.round.as_str().into(), Cell::Whole);
        [it.line.into(), round, it.player.as_str().into(), it.paid.into(), it.due.into()]
    });
    let mut table = Table::with_columns(["line", "round", "player", "paid", "due"], rows);
    if audited.sheets > 1 {
        table.add_column("file", all.iter().map(|it| it.file.as_str().into()));
    }
    table
}

fn faces(audited: &Audited) -> Table {
    let rows = audited.dice().iter().flat_map(|die| {
        die.faces().into_iter().map(move |(face, count)| {
            let face = u64::try_from(face).map_or(Cell::Number(face as f64), Cell::Whole);
            [die.player().into(), die.sides().into(), face, count.into()]
        })
    });
    Table::with_columns(["player", "sides", "face", "count"], rows)
}

fn turns(audited: &Audited) -> Table {
    table_of(
        &audited.turns,
        [
            ("player", |turns| turns.player.as_str().into()),
            ("rolls", |turns| turns.rolls.into()),
            ("wins", |turns| turns.wins.into()),
            ("outs", |turns| turns.outs.into()),
            ("again_after_pass", |turns| turns.again_after_pass.into()),
            ("again_after_out", |turns| turns.again_after_out.into()),
            ("again_after_win", |turns| turns.again_after_win.into()),
        ],
    )
}

/// This table can be read back as a crowd file.
fn crowd(audited: &Audited) -> Table {
    table_of(
        audited.crowd.iter().flat_map(|crowd| &crowd.guests),
        [
            ("guest", |guest| guest.name.as_str().into()),
            ("per_night", |guest| guest.per_night.into()),
            ("purse", |guest| guest.purse.into()),
            ("ante", |guest| guest.ante.into()),
            ("top_ante", |guest| guest.top_ante.into()),
            ("rounds", |guest| guest.rounds.into()),
            ("strategy", |guest| guest.strategy.as_ref().map(|strategy| strategy.name()).into()),
        ],
    )
}
