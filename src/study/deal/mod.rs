//! The `deal` study: the single rounds that the plain engine plays, with their dice.
//!
//! No round is kept. Whatever is asked for, the rounds are played again from the seed.

mod cells;
mod rows;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, Write};

use cells::CsvCells;
use rows::RoundWriter;
pub(crate) use rows::{POT_COLUMNS, ROLL_COLUMNS, ROLLS, RollCells};

use super::bounds;
use crate::engine::{Batch, Plan, Runner, Stream};
use crate::error::{Error, Result, refuse};
use crate::game::number::grouped;
use crate::game::{ANTE, in_coins};
use crate::scenario::{AnyGame, Scenario};
use crate::tables::{Cell, Table, Tables};

pub(crate) const DEFAULT_ROUNDS: u64 = 5;

/// The most rows that are laid out as a [`Table`]. Each takes about 600 bytes.
pub(crate) const MAX_TABLE_ROWS: u64 = 1_000_000;

/// Deals rounds one by one, and gives their dice and payments. They are the rounds that a
/// [`Simulation`](crate::Simulation) with the same seed plays on
/// [`Engine::Plain`](crate::Engine::Plain).
///
/// # Examples
///
/// ```
/// use oddsmith::{Deal, Rules, Scenario};
///
/// let (table, deal) = (Scenario::new(Rules::hand()), Deal::new(42).rounds(3).antes([2, 5]));
/// let dealt = deal.run(&table)?;
/// assert_eq!(dealt.take(), -dealt.nets().iter().sum::<f64>());
///
/// let mut sheet = Vec::new();
/// deal.write_csv(&table, &mut sheet)?;
/// assert!(sheet.starts_with(b"round,player,ante,hand,"));
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Deal {
    seed: u64,
    rounds: u64,
    pub(crate) antes: Option<Vec<u64>>,
    threads: Option<usize>,
}

impl Deal {
    /// Five rounds, in which everyone stakes the table's minimum.
    pub fn new(seed: u64) -> Self {
        Self { seed, rounds: DEFAULT_ROUNDS, antes: None, threads: None }
    }

    /// Deals `rounds` rounds.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds, ..self }
    }

    /// Seats one player at the hand table for each of `antes`, in place of the scenario's number.
    /// In craps all stake the same, which [`Scenario::ante`] sets.
    pub fn antes(self, antes: impl IntoIterator<Item = u64>) -> Self {
        Self { antes: Some(antes.into_iter().collect()), ..self }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays the rounds, and adds up what each player won.
    ///
    /// # Errors
    ///
    /// If the scenario is not valid, if the rounds or threads are out of range, if an ante is
    /// outside the table's limits, or if [`antes`](Self::antes) are given for craps.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<Dealt, Error> {
        let dealing = self.seat(scenario)?;
        Ok(Dealt { totals: dealing.play(&Runner::new(self.threads)?), dealing })
    }

    /// Writes the table `sheet`, or in craps `rolls`, as the rounds are played. It needs only a few
    /// megabytes for any number of rounds, and the bytes do not depend on the threads.
    ///
    /// # Errors
    ///
    /// Wherever [`run`](Self::run) fails, and if `writer` does.
    pub fn write_csv(
        &self,
        scenario: &Scenario,
        writer: impl Write + Send,
    ) -> std::result::Result<(), Error> {
        match self.seat(scenario)?.write_csv(writer, &Runner::new(self.threads)?) {
            Ok(_) => Ok(()),
            Err(cause) => Err(Error::file("write", "the table".as_ref(), cause)),
        }
    }

    /// Checks the settings, and sets the table up.
    pub(crate) fn seat(&self, scenario: &Scenario) -> Result<Dealing> {
        bounds::check("rounds", self.rounds, bounds::ROUNDS)?;
        let players = self.antes.as_ref().map_or(scenario.players, Vec::len);
        let game = scenario.clone().players(players).solve()?;
        let limits = game.money().ante_limits();
        let antes = match &self.antes {
            Some(_) if game.money().antes_must_match() => {
                let title = scenario.rules.book().title;
                refuse!("in {title} all stake the same, so it takes one ante and not a list")
            }
            Some(antes) => antes.clone(),
            None => vec![scenario.ante.unwrap_or(limits.min); players],
        };
        for &ante in &antes {
            limits.check(ante)?;
        }
        Ok(Dealing { game, antes, plan: Plan::plain_rounds(self.seed, self.rounds) })
    }
}

/// A deal whose settings have been checked.
pub(crate) struct Dealing {
    pub game: AnyGame,
    /// One for each chair.
    pub antes: Vec<u64>,
    pub plan: Plan,
}

impl Dealing {
    /// Calls `play` with the index and the dice of each of the first `rounds` rounds, in turn.
    pub(crate) fn replay(
        &self,
        rounds: u64,
        runner: &Runner,
        mut play: impl FnMut(u64, &mut Stream),
    ) {
        let claim = runner.batches(Plan { total: rounds.min(self.plan.total), ..self.plan });
        while let Some(mut batch) = claim() {
            let mut index = batch.first;
            while batch.take(1).is_some() {
                play(index, &mut batch.stream);
                index += 1;
            }
        }
    }

    /// Plays all the rounds, or as many as can be before the run is stopped.
    pub(crate) fn play(&self, runner: &Runner) -> Totals {
        let blank = || Totals { rounds: 0, nets: vec![0; self.antes.len()] };
        let play = |totals: &mut Totals, batch: &mut Batch| {
            while batch.take(1).is_some() {
                self.add_round(&mut batch.stream, &mut totals.nets);
                totals.rounds += 1;
            }
        };
        let mut totals = blank();
        for part in runner.run(self.plan, blank, play) {
            totals.rounds += part.rounds;
            for (sum, net) in totals.nets.iter_mut().zip(part.nets) {
                *sum += net;
            }
        }
        totals
    }

    /// Plays a round, and adds each chair's result to `nets`, in millionths of a coin.
    fn add_round(&self, stream: &mut Stream, nets: &mut [i128]) {
        match &self.game {
            AnyGame::Hand(game) => {
                for (chair, seat) in game.deal(stream).seats.iter().enumerate() {
                    nets[chair] += i128::from(seat.net) * i128::from(self.antes[chair]);
                }
            }
            AnyGame::Craps(game) => {
                let stake = i128::from(game.ante) * i128::from(ANTE);
                for net in nets.iter_mut() {
                    *net -= stake;
                }
                game.deal(stream, |roll| {
                    if let Some(winner) = roll.winner {
                        nets[winner - 1] += i128::from(game.plain_cut().paid());
                    }
                });
            }
        }
    }

    /// Refuses a deal whose table would have more than `most` rows, on average.
    pub(crate) fn check_rows(&self, most: u64) -> Result<()> {
        let rows = match &self.game {
            AnyGame::Hand(_) => self.plan.total * self.antes.len() as u64,
            AnyGame::Craps(game) => (self.plan.total as f64 * game.rolls_per_game()) as u64,
        };
        if rows > most {
            refuse!(
                "these rounds make about {} rows, past the limit of {} that can be kept in memory",
                grouped(rows),
                grouped(most)
            );
        }
        Ok(())
    }

    /// Lays the table out. If the run is stopped, it has the rounds played so far.
    pub(crate) fn table(&self, runner: &Runner) -> Table {
        let mut table = Table::headed(&self.columns());
        let rounds = RoundWriter::<Vec<Cell>>::new(self);
        self.replay(self.plan.total, runner, |index, stream| {
            rounds.write(index, stream, &mut table)
        });
        table
    }

    /// Writes the table as it is played, and returns the number of rounds written.
    pub(crate) fn write_csv(
        &self,
        mut writer: impl Write + Send,
        runner: &Runner,
    ) -> io::Result<u64> {
        writer.write_all(format!("{}\n", self.columns().join(",")).as_bytes())?;
        let rounds = RoundWriter::<CsvCells>::new(self);
        let written = runner.write_in_order(self.plan, &mut writer, |index, stream, bytes| {
            rounds.write(index, stream, bytes);
        })?;
        writer.flush().map(|()| written)
    }
}

/// What the rounds of a deal came to.
#[derive(Debug)]
pub(crate) struct Totals {
    pub rounds: u64,
    /// Each chair's result, in millionths of a coin.
    pub nets: Vec<i128>,
}

impl Totals {
    /// The house's result, in coins.
    pub(crate) fn take(&self) -> f64 {
        in_coins(-self.nets.iter().sum::<i128>())
    }
}

/// The totals of a [`Deal`]. Its one table has the rounds themselves, up to a million rows.
pub struct Dealt {
    dealing: Dealing,
    totals: Totals,
}

impl Dealt {
    /// What the player in each chair won over all the rounds, in coins. A loss is negative.
    pub fn nets(&self) -> Vec<f64> {
        self.totals.nets.iter().map(|&net| in_coins(net)).collect()
    }

    /// What the house won over all the rounds, in coins.
    pub fn take(&self) -> f64 {
        self.totals.take()
    }
}

impl Tables for Dealt {
    fn table_names(&self) -> Vec<&'static str> {
        vec![self.dealing.table_name()]
    }

    fn table(&self, name: &str) -> Result<Table> {
        if name != self.dealing.table_name() {
            return Err(Error::unknown("table", name, &self.table_names()));
        }
        self.dealing.check_rows(MAX_TABLE_ROWS)?;
        Ok(self.dealing.table(&Runner::new(None)?))
    }
}

impl fmt::Debug for Dealt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Dealt").field("rounds", &self.totals.rounds).field("nets", &self.nets()))
            .finish_non_exhaustive()
    }
}
