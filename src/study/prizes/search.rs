//! Lists every prize table that a menu of odds can make, and tests each against the goals in exact
//! integer arithmetic.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;

use super::prize_table::{PrizeTable, PrizeTables};
use crate::engine::Runner;
use crate::error::{Result, refuse};
use crate::game::number::{grouped, hundredths};
use crate::game::{Choice, UNIT};
use crate::hand::{Category, HandGame, PrizeKind, PrizeSums, Prizes, RunningSums};
use crate::stats::Ratio;

/// The longest menu. It makes 2.6 million tables, and each further entry would add half as many
/// again.
const MAX_ODDS: usize = 24;

/// The most categories that a table pays. The lowest category never has a prize.
const MAX_PAID: u32 = Category::COUNT as u32 - 1;

/// A prize table, as a bit for each of the menu's odds that it uses. Prizes rise with the category,
/// so the subset determines which category gets which prize.
type OddsSubset = u32;

/// The odds that prizes are drawn from.
pub(super) struct OddsMenu {
    pub kind: PrizeKind,
    /// The odds in hundredths, lowest first.
    odds: Vec<u32>,
}

impl OddsMenu {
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
    fn tables(&self) -> Vec<OddsSubset> {
        let all = (1..1 << self.odds.len()).rev();
        let mut tables: Vec<_> =
            all.filter(|it: &OddsSubset| it.count_ones() <= MAX_PAID).collect();
        tables.sort_by_key(|table| Reverse(table.count_ones()));
        tables
    }

    /// The index on the menu of each prize in `table`, from the top category down.
    fn places(&self, table: OddsSubset) -> impl Iterator<Item = usize> {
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

/// The most tables that a search may find. This is more than the default menu makes, and few enough
/// to lay out in memory.
const MAX_FOUND: usize = 200_000;

const BATCH: usize = 1000;

/// The wanted edge and standard deviation, scaled to integer bounds on sums over all the `ways`
/// that a round can go.
pub(super) struct PrizeGoal {
    ways: u64,
    /// The value of such a sum for an edge or standard deviation of 1.
    unit: UBig,
    /// The wanted range of the house's take, summed over all the ways.
    take: RangeInclusive<i128>,
    max_variance: Option<IBig>,
}

impl PrizeGoal {
    pub(super) fn new(
        edge: &RangeInclusive<Ratio>,
        max_std_dev: Option<&Ratio>,
        ways: u64,
    ) -> Self {
        let unit = UBig::from(ways) * UNIT;
        // Clamp to a bound that no table's take comes near, and from which distances still fit in
        // an `i128`.
        let far = IBig::from(i128::MAX / 2);
        let fitted = |take: IBig| i128::try_from(take.clamp(-&far, far.clone())).expect("it fits");
        Self {
            ways,
            take: fitted((edge.start() * &unit).ceil())..=fitted((edge.end() * &unit).floor()),
            max_variance: max_std_dev.map(|most| (most * &unit).sqr().floor()),
            unit,
        }
    }

    /// The variance of a table's result, multiplied by the square of `unit`.
    fn variance(&self, take: i128, sums: &RunningSums) -> IBig {
        IBig::from(sums.squares()) * self.ways - IBig::from(take).sqr()
    }

    /// Whether `take` is below (0), within (1) or above (2) the wanted range, and its distance from
    /// that range.
    fn place(&self, take: i128) -> (usize, i128) {
        let (low, high) = (*self.take.start(), *self.take.end());
        match take {
            _ if take < low => (0, low - take),
            _ if take > high => (2, take - high),
            _ => (1, 0),
        }
    }
}

/// How far a table misses the goals. The derived order puts the nearest miss first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    is_too_volatile: bool,
    distance: i128,
    variance: IBig,
}

/// The result of trying some of the tables.
#[derive(Default)]
struct SearchResult {
    tried: usize,
    found: Vec<PrizeTable>,
    /// The nearest miss below, within and above the wanted range, indexed as in
    /// [`PrizeGoal::place`].
    misses: [Option<(Shortfall, PrizeTable)>; 3],
}

impl SearchResult {
    /// Records a miss if it is nearer than any so far. `table` is called only in that case.
    fn miss(
        &mut self,
        place: usize,
        shortfall: Shortfall,
        table: impl FnOnce(&Shortfall) -> PrizeTable,
    ) {
        if self.misses[place].as_ref().is_none_or(|(least, _)| shortfall < *least) {
            let table = table(&shortfall);
            self.misses[place] = Some((shortfall, table));
        }
    }

    /// Merges in the result for `later` tables. Of equal misses, the earlier is kept.
    fn followed_by(mut self, later: Self) -> Self {
        self.tried += later.tried;
        self.found.extend(later.found);
        for (place, miss) in later.misses.into_iter().enumerate() {
            if let Some((shortfall, table)) = miss {
                self.miss(place, shortfall, |_| table);
            }
        }
        self
    }
}

pub(super) fn search(
    menu: &OddsMenu,
    sums: &PrizeSums,
    goal: &PrizeGoal,
    runner: &Runner,
) -> Result<PrizeTables> {
    let (tables, found) = (menu.tables(), AtomicUsize::new(0));
    let batches: Vec<_> = tables.chunks(BATCH).collect();
    let result = runner.map(batches.len(), "thousand tables", |at| {
        if found.load(Ordering::Relaxed) > MAX_FOUND {
            return SearchResult::default();
        }
        let result = try_each(batches[at], menu, sums, goal);
        found.fetch_add(result.found.len(), Ordering::Relaxed);
        result
    });
    if found.into_inner() > MAX_FOUND {
        refuse!(
            "more than {} prize tables meet the goals; narrow the edge, or give fewer odds",
            grouped(MAX_FOUND as u64)
        );
    }
    let SearchResult { tried, found, misses } =
        result.into_iter().fold(SearchResult::default(), SearchResult::followed_by);
    let nearest = misses.into_iter().flatten().map(|(_, table)| table).filter(|_| found.is_empty());
    Ok(PrizeTables { kind: menu.kind, nearest: nearest.collect(), found, tried })
}

fn try_each(
    tables: &[OddsSubset],
    menu: &OddsMenu,
    sums: &PrizeSums,
    goal: &PrizeGoal,
) -> SearchResult {
    let mut result = SearchResult { tried: tables.len(), ..SearchResult::default() };
    let (mut running, mut places) = (sums.running(), Vec::new());
    for &table in tables {
        places.clear();
        places.extend(menu.places(table));
        let take = -running.net(&places);
        let (place, distance) = goal.place(take);
        // The variance is slower to compute than the mean, and few tables come near enough to need
        // it.
        let nearest = result.misses[place].as_ref().map(|(shortfall, _)| shortfall);
        if nearest.is_some_and(|nearest| !nearest.is_too_volatile && nearest.distance < distance) {
            continue;
        }
        let variance = goal.variance(take, &running);
        let is_too_volatile = goal.max_variance.as_ref().is_some_and(|most| variance > *most);
        let figures = |variance: &IBig| PrizeTable {
            kind: menu.kind,
            prizes: menu.prizes(&places),
            edge: quotient(take.into(), goal.unit.clone()),
            std_dev: quotient(variance.clone(), goal.unit.sqr()).sqrt(),
            hit_rate: sums.ways(places.len()) as f64 / goal.ways as f64,
        };
        if distance == 0 && !is_too_volatile {
            result.found.push(figures(&variance));
        } else {
            result.miss(place, Shortfall { is_too_volatile, distance, variance }, |it| {
                figures(&it.variance)
            });
        }
    }
    result
}

/// The nearest `f64`, without the cost of putting the fraction in lowest terms.
fn quotient(numerator: IBig, denominator: UBig) -> f64 {
    Relaxed::from_parts(numerator, denominator).to_f64().value()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{PrizeSearch, Rules, Scenario};

    #[test]
    fn a_take_is_placed_with_its_distance_from_the_range() {
        let goal = PrizeGoal::new(&(Ratio::from(-3)..=Ratio::from(-1)), None, 1);
        let unit = i128::from(UNIT);
        let places = [-5, -3, -1, 1].map(|edge| goal.place(edge * unit));
        assert_eq!(places, [(0, 2 * unit), (1, 0), (1, 0), (2, 2 * unit)]);
    }

    #[test]
    fn of_tables_that_fall_short_alike_the_first_is_kept() {
        let mut result = SearchResult::default();
        for hit_rate in [0.25, 0.5] {
            let shortfall = Shortfall { is_too_volatile: false, distance: 1, variance: IBig::ONE };
            let (kind, prizes) = (PrizeKind::Side, [0; _]);
            result.miss(0, shortfall, |_| PrizeTable {
                kind,
                prizes,
                edge: 0.0,
                std_dev: 1.0,
                hit_rate,
            });
        }
        assert_eq!(result.misses[0].as_ref().unwrap().1.hit_rate, 0.25);
    }

    #[test]
    fn as_many_tables_as_the_limit_are_given_and_one_more_is_refused() {
        let table = Scenario::new(Rules::hand().changed("sides=8"));
        let edges = |range| {
            let search = PrizeSearch::new(PrizeKind::Side, range).odds((1..=19).map(|it| it * it));
            search
                .run(&table)
                .map(|all| all.found().iter().map(PrizeTable::edge).collect::<Vec<_>>())
        };
        // The 262,143 tables are too many for one search.
        let mut all = [edges(-1e6..=-20.1).unwrap(), edges(-20.1..=1.0).unwrap()].concat();
        all.sort_by(f64::total_cmp);
        let found = |count: usize| {
            edges(-1e6..=all[count - 1].midpoint(all[count])).ok().map(|it| it.len())
        };
        assert_eq!([MAX_FOUND, MAX_FOUND + 1].map(found), [Some(MAX_FOUND), None]);
    }
}
