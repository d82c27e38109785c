//! Where the house's take came from.

use super::luck::Luck;
use super::records::{Records, SettledSeat, Source};
use crate::game::{UNIT, in_coins};
use crate::hand::HandGame;
use crate::stats::{Ratio, float, ratio};

/// What one player, one night or the whole table brought the house. Amounts are in coins, and
/// `take` is the sum of `expected`, `mistakes`, `mispaid` and `luck`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// A name from the sheets, a night's name, or `table`.
    pub player: String,
    /// The number of rounds played.
    pub rounds: u64,
    /// The sum of the antes.
    pub anted: u64,
    /// What the house took, or was due where no payment was written down.
    pub take: f64,
    /// The expected take on those antes against best play.
    pub expected: f64,
    /// The expected gain to the house from decisions that differ from best play.
    pub mistakes: f64,
    /// What payments that differ from the rules gained the house.
    pub mispaid: f64,
    /// The part of the take that is due to the dice.
    pub luck: f64,
    /// The probability of luck as bad or worse for the house, if these antes were played again
    /// under best play.
    pub luck_at_or_below: f64,
    pub(crate) how_unlucky: Luck,
}

/// A seat that was not paid what the rules say. Amounts are the player's net, in coins.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Mispayment {
    /// The file's path, and in a workbook of several sheets the sheet's name.
    pub file: String,
    /// The line or row, as an editor or a spreadsheet numbers it.
    pub line: usize,
    /// The round's label on the sheet.
    pub round: String,
    /// The player in that seat.
    pub player: String,
    /// What the sheet says was paid.
    pub paid: f64,
    /// What the rules say was due.
    pub due: f64,
}

/// The running totals behind one [`Account`], from the house's side.
#[derive(Debug, Clone, Default)]
pub(super) struct Sums {
    pub rounds: u64,
    pub anted: u64,
    /// What the house took, in millionths of a coin.
    pub take: i128,
    /// What the rules say that the house should have taken, in millionths of a coin.
    due: i128,
    /// The expected cost of the players' mistakes, in coins.
    pub mistakes: Ratio,
}

impl Sums {
    /// Adds one round, given the `seats` in it that belong to this account.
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

    /// The take, in coins, that the same luck would have given under best play and correct
    /// payments.
    fn take_under_best_play(&self) -> Ratio {
        ratio(self.due, UNIT) - &self.mistakes
    }

    /// The highest take under best play, in millionths of a coin, that is no luckier for the house
    /// than what really happened.
    pub(super) fn as_unlucky(&self) -> i128 {
        let most = (self.take_under_best_play() * Ratio::from(UNIT)).floor();
        most.try_into().expect("a sheet's antes and payouts are bounded")
    }

    /// The finished account. `edge` is the house edge against best play.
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

/// The wrong payments in `source`, in the order of their lines.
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
