//! The results of a prize search, and their `prizes` table.

use crate::error::{Error, Result};
use crate::game::Skill;
use crate::game::number::hundredths;
use crate::hand::{PrizeKind, Prizes};
use crate::scenario::Rules;
use crate::scenario::Scenario;
use crate::stats::float;
use crate::tables::{Cell, Layout, Row, Table, tables_from};

/// One prize table. Its figures are exact, to the nearest `f64`.
#[derive(Debug, Clone, PartialEq)]
pub struct PrizeTable {
    pub(super) kind: PrizeKind,
    pub(crate) prizes: Prizes,
    pub(super) edge: f64,
    pub(super) std_dev: f64,
    pub(super) hit_rate: f64,
    pub(super) fold_rate: f64,
}

impl PrizeTable {
    /// The key of each category that has a prize, from the top, with its value.
    pub fn prizes(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.paid().map(|(key, prize)| (key, f64::from(prize) / 100.0))
    }

    /// The side bet's edge per coin put on it; for other prizes, the house edge per ante.
    pub fn edge(&self) -> f64 {
        self.edge
    }

    /// The standard deviation of the result of a one-coin side bet. For other prizes, that of a
    /// seat's result in a round.
    pub fn std_dev(&self) -> f64 {
        self.std_dev
    }

    /// The chance of ending with a category that has a prize.
    pub fn hit_rate(&self) -> f64 {
        self.hit_rate
    }

    /// The share of rounds that best play folds under this table.
    pub fn fold_rate(&self) -> f64 {
        self.fold_rate
    }

    /// Returns `rules` with this table in place of all their prizes of its kind.
    ///
    /// # Errors
    ///
    /// If `rules` are not those of Common Man's Hand.
    pub fn applied_to(&self, rules: Rules) -> std::result::Result<Rules, Error> {
        let mut keys = self.kind.keys().into_iter().zip(self.prizes);
        keys.try_fold(rules, |rules, (key, prize)| rules.with(key, &hundredths(prize)))
    }

    /// The same as [`Self::prizes`], in hundredths.
    pub(crate) fn paid(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let keys = self.kind.keys().into_iter().zip(self.prizes).rev();
        keys.filter(|&(_, prize)| prize != self.kind.published())
    }
}

/// What a [`PrizeSearch`](super::PrizeSearch) found.
#[derive(Debug, Clone, PartialEq)]
pub struct PrizeTables {
    pub(super) kind: PrizeKind,
    pub(super) found: Vec<PrizeTable>,
    pub(super) nearest: Vec<PrizeTable>,
    pub(super) tried: usize,
}

impl PrizeTables {
    /// The tables that meet the goals. Those that pay more categories come first, then those with
    /// larger prizes from the top hand down.
    pub fn found(&self) -> &[PrizeTable] {
        &self.found
    }

    /// The nearest misses, if no table was found. There are up to three: the nearest table with too
    /// low an edge, the table with the right edge and the lowest standard deviation, and the
    /// nearest with too high an edge. On each side, a table within the limit on standard deviation
    /// is preferred to any that is not.
    pub fn nearest(&self) -> &[PrizeTable] {
        &self.nearest
    }

    /// How many tables were tried.
    pub fn tried(&self) -> usize {
        self.tried
    }
}

/// A closer look at one prize table with all the other rules in force: whether players can beat the
/// game, and how much the edge depends on the reading of the rules.
pub(crate) struct PrizeTableCheck {
    pub skill: Skill,
    pub edge: f64,
    /// The rules with their unclear point read the other way.
    pub other_rules: Rules,
    /// The prize table's edge under `other_rules`.
    pub other_edge: f64,
}

impl PrizeTableCheck {
    pub(crate) fn new(table: &PrizeTable, rules: &Rules) -> Result<Self> {
        let skill = |rules: &Rules| {
            let headline = Scenario::new(rules.clone()).solve()?.headline();
            Ok(headline.skill.expect("a game with prizes has a choice to make"))
        };
        let rules = table.applied_to(rules.clone())?;
        let other_rules = rules.other_reading();
        let other: Skill = skill(&other_rules)?;
        let other_edge = match other.side_bet.filter(|_| table.kind == PrizeKind::Side) {
            Some(side_bet) => float(&side_bet.edge),
            None => float(&other.best_play_edge),
        };
        Ok(Self { skill: skill(&rules)?, edge: table.edge, other_rules, other_edge })
    }
}

pub(crate) const TABLES: &[Layout<PrizeTables>] = &[("prizes", prizes)];

tables_from!(PrizeTables, |_| TABLES);

fn prizes(searched: &PrizeTables) -> Table {
    let keys = searched.kind.keys();
    let row = |table: Option<&PrizeTable>| {
        let prize = |at: usize| table.map(|it| cell(it.prizes[at]));
        let blank = Row::with_capacity(keys.len() + 4);
        (keys.iter().enumerate().rev().fold(blank, |row, (at, &key)| row.with(key, prize(at))))
            .with("edge", table.map(PrizeTable::edge))
            .with("std_dev", table.map(PrizeTable::std_dev))
            .with("hit_rate", table.map(PrizeTable::hit_rate))
            .with("fold_rate", table.map(PrizeTable::fold_rate))
    };
    // A blank row names the columns, so that a search with no match still has its header.
    let mut table = Table::new([row(None)]);
    table.rows = searched.found.iter().map(Some).map(row).collect();
    table
}

/// A prize as a cell. Most prizes are whole numbers, which are much quicker to write than decimals.
fn cell(hundredths: u32) -> Cell {
    match hundredths % 100 {
        0 => u64::from(hundredths / 100).into(),
        _ => (f64::from(hundredths) / 100.0).into(),
    }
}
