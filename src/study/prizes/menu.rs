//! The odds that prizes are drawn from, and the tables that they make.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::error::{Result, refuse};
use crate::game::Choice;
use crate::game::number::{grouped, hundredths};
use crate::hand::{Category, HandGame, PrizeKind, PrizeSums, Prizes};

/// The longest menu. It makes 2.6 million tables, and each further entry would add half as many
/// again.
const MAX_ODDS: usize = 24;

/// The most categories that a table pays. The lowest category never has a prize.
const MAX_PAID: u32 = Category::COUNT as u32 - 1;

/// A prize table, as a bit for each of the menu's odds that it uses. Prizes rise with the category,
/// so the subset determines which category gets which prize.
pub(super) type Selection = u32;

/// The odds that prizes are drawn from.
pub(super) struct Menu {
    pub kind: PrizeKind,
    /// The odds in hundredths, lowest first.
    odds: Vec<u32>,
}

impl Menu {
    pub(super) fn new(kind: PrizeKind, odds: &[String]) -> Result<Self> {
        let odds = odds.iter().map(|text| kind.parse_prize(text).map_err(|error| error.at("odds")));
        let floor = kind.published();
        let odds = odds.collect::<Result<BTreeSet<_>>>()?.split_off(&(floor + 1));
        if odds.is_empty() {
            refuse!(
                "a {} prize needs odds above {}, and none are given",
                kind.name(),
                hundredths(floor)
            );
        }
        if odds.len() > MAX_ODDS {
            let given = grouped(odds.len() as u64);
            refuse!("a menu of {given} odds is too long to search; the limit is {MAX_ODDS}");
        }
        Ok(Self { kind, odds: odds.into_iter().collect() })
    }

    /// Every table that the menu makes. Those that pay more categories come first, then those with
    /// larger prizes from the top down.
    pub(super) fn tables(&self) -> Vec<Selection> {
        let all = (1..1 << self.odds.len()).rev();
        let mut tables: Vec<_> = all.filter(|it: &Selection| it.count_ones() <= MAX_PAID).collect();
        tables.sort_by_key(|table| Reverse(table.count_ones()));
        tables
    }

    /// The index on the menu of each prize in `table`, from the top category down.
    pub(super) fn places(&self, table: Selection) -> impl Iterator<Item = usize> {
        (0..self.odds.len()).rev().filter(move |place| table >> place & 1 == 1)
    }

    /// The prize of every category, given the menu indices that [`Self::places`] returns.
    pub(super) fn prizes(&self, places: &[usize]) -> Prizes {
        let mut prizes = [self.kind.published(); Category::COUNT];
        prizes.iter_mut().rev().zip(places).for_each(|(prize, &place)| *prize = self.odds[place]);
        prizes
    }

    pub(super) fn sums(&self, game: &HandGame) -> PrizeSums {
        PrizeSums::new(game, self.kind, &self.odds)
    }
}
