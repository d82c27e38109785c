//! The `sweep --prizes` study: tries every prize table that a menu of odds can make, to find those
//! with a wanted edge.

mod prize_table;
mod search;

use std::ops::RangeInclusive;

pub use prize_table::{PrizeTable, PrizeTables};
pub(crate) use prize_table::{PrizeTableCheck, TABLES};
use search::{OddsMenu, PrizeGoal};

use super::sweep::exact_range;
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::Choice;
use crate::hand::{BestPlay, PrizeKind, Strategy};
use crate::scenario::{AnyGame, GameRules, Scenario};
use crate::stats::{Ratio, exactly};

const DEFAULT_ODDS: [u32; 18] =
    [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50, 100, 200, 500, 1000];

/// Designs a prize table for Common Man's Hand.
///
/// It tries every table that pays the top one to nine categories, each more than the one below. The
/// other categories go back to their published values. A side bet is judged by its own edge and
/// standard deviation. Other prizes are judged by the house edge and a seat's standard deviation,
/// under the best play for each table.
///
/// # Examples
///
/// ```
/// use oddsmith::{PrizeKind, PrizeSearch, Rules, Scenario};
///
/// let search = PrizeSearch::new(PrizeKind::Side, 0.03..=0.06).max_std_dev(5.0);
/// let tables = search.run(&Scenario::new(Rules::hand()))?;
/// let rules = tables.found()[0].applied_to(Rules::hand())?;
/// assert!(rules.to_string().ends_with("side.five-aces=500"));
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct PrizeSearch {
    pub(crate) kind: PrizeKind,
    pub(crate) edge: RangeInclusive<f64>,
    pub(crate) max_std_dev: Option<f64>,
    pub(crate) odds: Vec<String>,
    threads: Option<usize>,
}

/// A [`PrizeSearch`] whose settings have been validated against a scenario.
pub(crate) struct PreparedPrizeSearch {
    /// The scenario with its prizes of this kind replaced by one: the menu's lowest odds on the top
    /// category.
    scenario: Scenario,
    menu: OddsMenu,
    edge: RangeInclusive<Ratio>,
    max_std_dev: Option<Ratio>,
}

impl PrizeSearch {
    /// A search for prizes of `kind` that give an edge in the range `edge`, such as `0.03..=0.06`.
    pub fn new(kind: PrizeKind, edge: RangeInclusive<f64>) -> Self {
        Self { kind, edge, max_std_dev: None, odds: Vec::new(), threads: None }.odds(DEFAULT_ODDS)
    }

    /// Keeps only the tables whose standard deviation does not exceed `most`.
    pub fn max_std_dev(self, most: f64) -> Self {
        Self { max_std_dev: Some(most), ..self }
    }

    /// Draws prizes from up to 24 `odds`, such as `2` or `"3:2"`. The default is 18 round numbers
    /// from 1 to 1,000. Odds that pay no more than the published game are left out.
    pub fn odds(self, odds: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { odds: odds.into_iter().map(|odds| odds.to_string()).collect(), ..self }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Searches under the other rules of `scenario`.
    ///
    /// # Errors
    ///
    /// If the scenario is not valid, is not Common Man's Hand, or has a strategy other than best
    /// play; if the odds, edge or standard deviation are not valid; if over 200,000 tables meet the
    /// goals; or if the threads are out of range or cannot be started.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<PrizeTables, Error> {
        self.prepare(scenario)?.evaluate(&Runner::new(self.threads)?)
    }

    pub(crate) fn prepare(&self, base: &Scenario) -> Result<PreparedPrizeSearch> {
        let mut scenario = base.clone();
        let GameRules::Hand(rules) = &mut scenario.rules.0 else {
            refuse!("{} has no prize table to search for", base.rules.book().title);
        };
        if base.strategies.iter().any(|strategy| strategy.name() != BestPlay.name()) {
            refuse!(
                "a prize search solves best play for each table, so it takes no other strategy"
            );
        }
        let menu = OddsMenu::new(self.kind, &self.odds)?;
        // Set one prize before validating, since a side bet may have none yet and is about to get
        // some.
        *self.kind.of(rules) = menu.smallest_table();
        scenario.check()?;
        let exact_limit = |most: f64| match exactly(most) {
            Some(exact) if most >= 0.0 => Ok(exact),
            _ => refuse!("the highest standard deviation must be a number from 0 up, not {most}"),
        };
        let max_std_dev = self.max_std_dev.map(exact_limit).transpose()?;
        Ok(PreparedPrizeSearch {
            scenario,
            menu,
            edge: exact_range("edge", &self.edge)?,
            max_std_dev,
        })
    }
}

impl PreparedPrizeSearch {
    pub(crate) fn evaluate(&self, runner: &Runner) -> Result<PrizeTables> {
        let AnyGame::Hand(game) = self.scenario.solve()? else {
            unreachable!("only rules with {} prizes are prepared", self.menu.kind.name());
        };
        let values = self.menu.values(&game);
        let goal = PrizeGoal::new(&self.edge, self.max_std_dev.as_ref(), values.category_ways());
        search::search(&self.menu, &values, &goal, runner)
    }
}
