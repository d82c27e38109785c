//! Where the house's take came from.

use super::luck::Luck;
use super::records::{Records, SettledSeat, Source};
use crate::game::{UNIT, in_coins};
use crate::hand::HandGame;
use crate::stats::{Ratio, float, ratio};

/// What one player, one night or the whole table brought the house. Amounts are in coins, and `take` is the
/// sum of the four after it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// A name from the sheets, a night's name, or `table`.
    pub player: String,
    /// The rounds taken part in.
    pub rounds: u64,
    /// Their antes, added up.
    pub anted: u64,
    /// What the house took, or was due where no payment was written down.
    pub take: f64,
    /// The house's edge against best play.
    pub expected: f64,
    /// What the decisions gave away on average.
    pub mistakes: f64,
    /// What payments that differ from the rules gained the house.
    pub mispaid: f64,
    /// The rest.
    pub luck: f64,
    /// The chance of luck as bad for the house, were these antes replayed under best play.
    pub luck_at_or_below: f64,
    pub(crate) how_unlucky: Luck,
}

/// A seat that was not paid what the rules say. Amounts are the player's net, in coins.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Mispayment {
    /// The file's path, and in a workbook of several sheets the sheet's name.
    pub file: String,
    /// As an editor or a spreadsheet numbers it.
    pub line: usize,
    /// As the sheet names it.
    pub round: String,
    /// Whose seat it was.
    pub player: String,
    /// By the sheet.
    pub paid: f64,
    /// By the rules.
    pub due: f64,
}

/// Running sums over some seats, from the house's side.
#[derive(Debug, Clone, Default)]
pub(super) struct Sums {
    pub rounds: u64,
    pub anted: u64,
    /// In millionths of a coin.
    pub take: i128,
    due: i128,
    /// In coins.
    pub mistakes: Ratio,
}

impl Sums {
    /// Takes the seats of one round.
    pub(super) fn add(&mut self, seats: &[SettledSeat], game: &HandGame) {
        self.rounds += 1;
        for seat in seats {
            let (play, hand) = (seat.play, game.starting_hand(seat.play.dice));
            self.anted += play.ante;
            self.take -= seat.paid.unwrap_or(seat.due());
            self.due -= seat.due();
            if play.action != hand.best_action() {
                self.mistakes += hand.cost_of(play.action) * Ratio::from(play.ante);
            }
        }
    }

    /// The take, in coins, that the same luck would have given under best play and right payments.
    fn take_under_best_play(&self) -> Ratio {
        ratio(self.due, UNIT) - &self.mistakes
    }

    /// The most that a replay can take, in millionths of a coin, and be no luckier.
    pub(super) fn as_unlucky(&self) -> i128 {
        let most = (self.take_under_best_play() * Ratio::from(UNIT)).floor();
        most.try_into().expect("a sheet's antes and payouts are bounded")
    }

    /// Takes the `edge` against best play.
    pub(super) fn account(&self, player: &str, edge: &Ratio, how_unlucky: Luck) -> Account {
        let expected = edge * Ratio::from(self.anted);
        Account {
            player: player.into(),
            rounds: self.rounds,
            anted: self.anted,
            take: in_coins(self.take),
            expected: float(&expected),
            mistakes: float(&self.mistakes),
            mispaid: in_coins(self.take - self.due),
            luck: float(&(self.take_under_best_play() - expected)),
            luck_at_or_below: how_unlucky.chance(),
            how_unlucky,
        }
    }
}

/// In the order of their lines.
pub(super) fn mispayments(source: &Source, records: &Records) -> Vec<Mispayment> {
    let seats =
        source.rounds.iter().flat_map(|round| round.seats.iter().map(move |it| (round, it)));
    let wrong = seats.filter_map(|(round, seat)| {
        let paid = seat.paid.filter(|&paid| paid != seat.due())?;
        Some(Mispayment {
            file: records.sources[seat.source].title(),
            line: seat.line,
            round: round.label.clone(),
            player: records.roster.names[seat.player].clone(),
            paid: in_coins(paid),
            due: in_coins(seat.due()),
        })
    });
    let mut wrong: Vec<_> = wrong.collect();
    wrong.sort_by_key(|mispayment| mispayment.line);
    wrong
}
