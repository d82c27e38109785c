//! The tables of `audit`.

use super::{Account, Audited, Records};
use crate::error::Result;
use crate::tables::{Cell, Layout, Table, Tables, lay_out, names};

/// The tables that an audit of `records` has, which depend only on the rules.
pub(crate) fn layouts(records: &Records) -> Vec<Layout<Audited>> {
    let mut layouts: Vec<Layout<Audited>> = vec![
        ("findings", findings),
        ("accounts", accounts),
        ("mispayments", mispayments),
        ("faces", faces),
    ];
    if records.rules.takes_strategy() {
        layouts.extend([("nights", nights as _), CROWD]);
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

fn findings(audited: &Audited) -> Table {
    let rows = audited.dice().iter().flat_map(|die| {
        die.findings().iter().map(move |it| {
            [
                die.player().into(),
                die.sides().into(),
                it.test.to_string().into(),
                it.samples.into(),
                it.statistic.into(),
                it.p_value.into(),
                it.flagged.into(),
            ]
        })
    });
    let columns = ["player", "sides", "test", "samples", "statistic", "p_value", "flagged"];
    Table::with_columns(columns, rows)
}

fn accounts(audited: &Audited) -> Table {
    account_table("player", audited.accounts())
}

fn nights(audited: &Audited) -> Table {
    account_table("night", audited.nights())
}

fn account_table(whose: &'static str, accounts: &[Account]) -> Table {
    let rows = accounts.iter().map(|it| {
        [
            it.player.as_str().into(),
            it.rounds.into(),
            it.anted.into(),
            it.take.into(),
            it.expected.into(),
            it.mistakes.into(),
            it.mispaid.into(),
            it.luck.into(),
            it.luck_at_or_below.into(),
        ]
    });
    let columns = [
        whose,
        "rounds",
        "anted",
        "take",
        "expected",
        "mistakes",
        "mispaid",
        "luck",
        "luck_at_or_below",
    ];
    Table::with_columns(columns, rows)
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
    let rows = audited.turns().iter().map(|it| {
        [
            it.player.as_str().into(),
            it.rolls.into(),
            it.wins.into(),
            it.outs.into(),
            it.again_after_pass.into(),
            it.again_after_out.into(),
            it.again_after_win.into(),
        ]
    });
    let columns = [
        "player",
        "rolls",
        "wins",
        "outs",
        "again_after_pass",
        "again_after_out",
        "again_after_win",
    ];
    Table::with_columns(columns, rows)
}

/// This table can be read back as a crowd file.
fn crowd(audited: &Audited) -> Table {
    let rows = audited.crowd().into_iter().flat_map(|crowd| &crowd.guests).map(|it| {
        [
            it.name.as_str().into(),
            it.per_night.into(),
            it.purse.into(),
            it.ante.into(),
            it.top_ante.into(),
            it.rounds.into(),
            it.strategy.as_ref().map(|strategy| strategy.name()).into(),
        ]
    });
    let columns = ["guest", "per_night", "purse", "ante", "top_ante", "rounds", "strategy"];
    Table::with_columns(columns, rows)
}
