//! Lists every prize table that a menu of odds can make, and tests each against the goals in exact
//! integer arithmetic.

use std::array::from_fn;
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
use crate::hand::{Category, Decisions, HandGame, PrizeKind, PrizePlaces, PrizeValues, Prizes};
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

    fn places(&self, mut table: OddsSubset) -> PrizePlaces {
        let mut places = [0; Category::COUNT];
        for place in places.iter_mut().rev().take(table.count_ones() as usize) {
            *place = table.ilog2() as u8 + 1;
            table ^= 1 << table.ilog2();
        }
        places
    }

    fn prizes(&self, places: &PrizePlaces) -> Prizes {
        places.map(|place| {
            place.checked_sub(1).map_or(self.kind.published(), |at| self.odds[usize::from(at)])
        })
    }

    /// The table that pays only the top category, and at the lowest odds.
    pub(super) fn smallest_table(&self) -> Prizes {
        self.prizes(&self.places(1))
    }

    pub(super) fn values<'a>(&self, game: &'a HandGame) -> PrizeValues<'a> {
        PrizeValues::new(game, self.kind, &self.odds)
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
    /// How many of them end with each category, lowest first.
    category_ways: Vec<u64>,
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
        category_ways: Vec<u64>,
    ) -> Self {
        let ways = category_ways.iter().sum();
        let unit = UBig::from(ways) * UNIT;
        // Clamp to a bound that no table's take comes near, and from which distances still fit in
        // an `i128`.
        let far = IBig::from(i128::MAX / 2);
        let fitted = |take: IBig| i128::try_from(take.clamp(-&far, far.clone())).expect("it fits");
        Self {
            ways,
            category_ways,
            take: fitted((edge.start() * &unit).ceil())..=fitted((edge.end() * &unit).floor()),
            max_variance: max_std_dev.map(|most| (most * &unit).sqr().floor()),
            unit,
        }
    }

    /// The variance of a table's result, multiplied by the square of `unit`.
    fn variance(&self, take: i128, squares: i128) -> IBig {
        IBig::from(squares) * self.ways - IBig::from(take).sqr()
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
    values: &PrizeValues,
    goal: &PrizeGoal,
    runner: &Runner,
) -> Result<PrizeTables> {
    let (tables, trials) = (menu.tables(), PrizeTrials { menu, values, goal, found: 0.into() });
    let batches: Vec<_> = tables.chunks(BATCH).collect();
    let result = runner.map(batches.len(), "thousand tables", |at| {
        let mut result = SearchResult { tried: batches[at].len(), ..SearchResult::default() };
        if trials.found.load(Ordering::Relaxed) <= MAX_FOUND {
            let tables: Vec<_> = batches[at].iter().map(|&table| menu.places(table)).collect();
            trials.try_each(&tables, &values.start, &mut result);
        }
        result
    });
    if trials.found.into_inner() > MAX_FOUND {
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

/// What all the threads of a search share.
struct PrizeTrials<'a> {
    menu: &'a OddsMenu,
    values: &'a PrizeValues<'a>,
    goal: &'a PrizeGoal,
    /// The number of tables that have met the goals so far.
    found: AtomicUsize,
}

impl PrizeTrials<'_> {
    /// Tries `tables` by branch and bound, given best play under a `wider` range of tables. It
    /// halves them until one is left, or none of them can matter.
    fn try_each(&self, tables: &[PrizePlaces], wider: &Decisions, result: &mut SearchResult) {
        let ends = [u8::min, u8::max].map(|pick| {
            tables.iter().fold(tables[0], |end, table| from_fn(|at| pick(end[at], table[at])))
        });
        let (decisions, nets) = self.values.narrow(wider, &ends);
        let [lowest, highest] = [nets.end(), nets.start()].map(|net| self.goal.place(-net));
        let (place, distance) = if lowest.0 == highest.0 { lowest.min(highest) } else { (1, 0) };
        // Misses are reported only if nothing is found, and then only the nearest.
        let nearest = result.misses[place].as_ref().map(|(shortfall, _)| shortfall);
        let is_outdone = nearest.is_some_and(|it| !it.is_too_volatile && it.distance < distance);
        if is_outdone || (distance > 0 && self.found.load(Ordering::Relaxed) > 0) {
            return;
        }
        let [table] = tables else {
            let (first, second) = tables.split_at(tables.len() / 2);
            return [first, second]
                .into_iter()
                .for_each(|it| self.try_each(it, &decisions, result));
        };
        let (goal, take) = (self.goal, -nets.start());
        let variance = goal.variance(take, self.values.squares(&decisions, table));
        let is_too_volatile = goal.max_variance.as_ref().is_some_and(|most| variance > *most);
        let paid = goal.category_ways.iter().zip(table).filter(|(_, place)| **place > 0);
        let figures = |variance: &IBig| PrizeTable {
            kind: self.menu.kind,
            prizes: self.menu.prizes(table),
            edge: quotient(take.into(), goal.unit.clone()),
            std_dev: quotient(variance.clone(), goal.unit.sqr()).sqrt(),
            hit_rate: paid.map(|(ways, _)| ways).sum::<u64>() as f64 / goal.ways as f64,
            fold_rate: decisions.folds() as f64 / goal.ways as f64,
        };
        if distance == 0 && !is_too_volatile {
            result.found.push(figures(&variance));
            self.found.fetch_add(1, Ordering::Relaxed);
        } else {
            let shortfall = Shortfall { is_too_volatile, distance, variance };
            result.miss(place, shortfall, |it| figures(&it.variance));
        }
    }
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
        let goal = PrizeGoal::new(&(Ratio::from(-3)..=Ratio::from(-1)), None, vec![1]);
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
                fold_rate: 0.0,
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
