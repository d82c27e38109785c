//! Settles dice that were really rolled.

use std::cmp::Ordering;

use crate::craps::{self, Circle, Effect, Solution};
use crate::error::{Result, refuse};
use crate::game::{Choice, Net, UNIT};
use crate::hand::{BestFive, HandGame, Position, Prospects, best_five};
use crate::stats::float;
use crate::table::{Row, Table};

/// A round of Common Man's Hand, finished or not.
pub(crate) struct Showdown {
    pub position: Position,
    pub seats: Vec<JudgedSeat>,
    /// Known once the board and the dealer's dice are all rolled.
    pub dealer: Option<BestFive>,
    pub dealer_concedes: bool,
}

pub(crate) struct JudgedSeat {
    pub dice: [u8; 2],
    /// Known once the board is rolled.
    pub best: Option<BestFive>,
    pub prospects: Prospects,
}

pub(crate) fn judge_hand(game: &HandGame, position: Position) -> Showdown {
    let rules = &game.rules.showdown;
    let show = |own: &[u8]| {
        Some(best_five(own.try_into().ok()?, position.board[..].try_into().ok()?, rules))
    };
    let seat = |&dice: &[u8; 2]| JudgedSeat {
        dice,
        best: show(&dice),
        prospects: game.prospects(&position, dice),
    };
    let (seats, dealer) = (position.hands.iter().map(seat).collect(), show(&position.dealer));
    let dealer_concedes =
        dealer.is_some_and(|dealer| dealer.rank.category < rules.dealer_qualifies);
    Showdown { position, seats, dealer, dealer_concedes }
}

/// Dice with spaces between, which no spreadsheet takes for a date.
pub(crate) fn spaced(dice: &[u8]) -> String {
    dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

pub(crate) fn in_antes(net: Net) -> f64 {
    net as f64 / UNIT as f64
}

impl Showdown {
    pub(crate) fn result(&self, seat: &JudgedSeat) -> Option<&'static str> {
        Some(match seat.best?.rank.cmp(&self.dealer?.rank) {
            Ordering::Greater => "win",
            Ordering::Equal => "tie",
            Ordering::Less => "lose",
        })
    }

    pub(crate) fn table(&self) -> Table {
        let shown = |row: Row, best: Option<BestFive>| {
            row.with("category", best.map(|best| best.rank.category.name()))
                .with("best_five", best.map(|best| spaced(&best.dice)))
        };
        let seats = (1usize..).zip(&self.seats).map(|(number, seat)| {
            let worth = &seat.prospects.worth;
            shown(Row::new().with("seat", number), seat.best)
                .with("result", self.result(seat))
                .with("net", seat.prospects.certain_net.map(in_antes))
                .with("equity", worth.equity().to_f64())
                .with("win", float(&worth.win()))
                .with("tie", float(&worth.tie()))
                .with("ev_play", worth.ev_play().to_f64())
                .with("action", self.dealer.is_none().then(|| worth.best_action()))
        });
        let dealer = shown(Row::new().with("seat", "dealer"), self.dealer);
        Table::new("showdown", seats.chain([dealer]))
    }
}

/// A game of Cretzer Craps, finished or not. Players are numbered from 1 in turn order.
pub(crate) struct Replay {
    /// Each roll's player, total and effect.
    pub rolls: Vec<(usize, u8, Effect)>,
    pub winner: Option<usize>,
    /// While the game goes on: those still in, from the next to roll, with their chances.
    pub chances: Vec<(usize, f64)>,
    /// What the winner gains.
    pub winnings: Net,
}

pub(crate) fn judge_craps(rules: &craps::Rules, players: usize, totals: &[u8]) -> Result<Replay> {
    let (mut circle, mut rolls) = (Circle::new(players), Vec::new());
    for &total in totals {
        if let Some(winner) = circle.winner() {
            let (played, given) = (rolls.len(), totals.len());
            refuse!(
                "player {} of {players} has won after roll {played}, but {given} rolls were given",
                winner + 1
            );
        }
        rolls.push((circle.roller() + 1, total, circle.apply(total, rules)));
    }
    let winner = circle.winner().map(|winner| winner + 1);
    let mut chances = Vec::new();
    if winner.is_none() {
        let solution = Solution::new(rules, circle.players.len());
        chances.extend(
            circle
                .players
                .iter()
                .enumerate()
                .map(|(place, player)| (player + 1, float(&solution.win_rate(place)))),
        );
    }
    Ok(Replay { rolls, winner, chances, winnings: rules.winnings(players) })
}

impl Replay {
    pub(crate) fn table(&self) -> Table {
        let rows = (1usize..).zip(&self.rolls).map(|(roll, &(player, total, effect))| {
            let result = match effect {
                Effect::Win => "win",
                Effect::Out => "out",
                Effect::Pass => "pass",
                Effect::Again => "again",
            };
            Row::new()
                .with("roll", roll)
                .with("player", player)
                .with("total", total)
                .with("result", result)
        });
        Table::new("rolls", rows)
    }
}
