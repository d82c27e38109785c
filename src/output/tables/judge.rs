//! The tables of dice that were really rolled.

use std::cmp::Ordering;

use crate::craps::Effect;
use crate::game::number::spaced;
use crate::game::{Choice, in_antes, in_coins};
use crate::hand::{Action, BestFive};
use crate::stats::float;
use crate::study::judge::Replay;
use crate::study::judge::Showdown;
use crate::tables::{Layout, Row, Table};

pub(crate) const SHOWDOWN: Layout<Showdown> = ("showdown", showdown);
pub(crate) const ROLLS: Layout<Replay> = ("rolls", rolls);

fn showdown(showdown: &Showdown) -> Table {
    let shown = |row: Row, best: Option<BestFive>| {
        row.with("category", best.map(|best| best.rank.category.name()))
            .with("best_five", best.map(|best| spaced(&best.dice)))
    };
    let seats = (1usize..).zip(&showdown.seats).map(|(number, seat)| {
        let worth = &seat.prospects.worth;
        let net = |action| seat.prospects.certain_net(action).map(in_antes);
        let result = showdown.comparison(seat).map(|comparison| match comparison {
            Ordering::Greater => "win",
            Ordering::Equal => "tie",
            Ordering::Less => "lose",
        });
        shown(Row::new().with("seat", number), seat.best)
            .with("result", result)
            .with("net", seat.net.map(in_antes))
            .with("equity", worth.equity().to_f64())
            .with("win", float(&worth.win()))
            .with("tie", float(&worth.tie()))
            .with("ev_play", worth.ev_play().to_f64())
            .with("action", showdown.dealer.is_none().then(|| worth.best_action().to_string()))
            .with("ev_raise", worth.ev_raise().map(|value| value.to_f64()))
            .with("net_raise", net(Action::Raise))
            .with("net_fold", net(Action::Fold))
            .with("played", seat.play.action.to_string())
            .with("ante", seat.play.ante)
            .with("coins", seat.coins().map(in_coins))
            .with("mistake", seat.mistake)
    });
    let dealer = shown(Row::new().with("seat", "dealer"), showdown.dealer);
    Table::new(seats.chain([dealer]))
}

fn rolls(replay: &Replay) -> Table {
    let rows = (1usize..).zip(&replay.rolls).map(|(roll, &(player, total, effect))| {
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
    Table::new(rows)
}
