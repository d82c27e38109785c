//! The `sweep` study: the exact headline figures of every rule set in a grid, and if they are
//! asked for, simulated ones beside them.

mod grid;
mod simulated;
mod variant;

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) use grid::{ANTE_KEY, PLAYERS, RuleGrid, STRATEGY, VariedKey};
pub use simulated::VariantEstimates;
pub(crate) use variant::SweepResult;
pub use variant::Variant;
pub(crate) use variant::{HeadlineFigures, TABLES};

use super::bounds;
use super::simulation::Simulation;
use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::RoughFigures;
use crate::hand::{SCREENED_AT_ONCE, SharedStrategy};
use crate::scenario::Scenario;
use crate::stats::{Ratio, exactly};

/// Compares a grid of house rules, or searches for a house edge.
///
/// If no key is varied, it tries the game's own menu of house rules, except for the keys that the
/// scenario has already changed.
///
/// # Examples
///
/// ```
/// use oddsmith::{Rules, Scenario, Sweep};
///
/// let sweep = Sweep::new().vary("ties", ["push", "dealer"]);
/// let variants = sweep.run(&Scenario::new(Rules::hand()))?;
/// assert!(variants[0].house_edge() < variants[1].house_edge());
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Sweep {
    /// [`Self::vary`] adds to these. It is in `input/strategy.rs`, since it must parse strategies.
    pub(crate) axes: Vec<VariedKey>,
    pub(crate) strategies: Vec<Result<SharedStrategy>>,
    /// Whether `axes` are a menu that an earlier run recorded.
    pub(crate) axes_are_menu: bool,
    pub(crate) edge: Option<Edge>,
    pub(crate) folds: Option<[f64; 2]>,
    pub(crate) whole_coins: bool,
    pub(crate) simulation: Option<Simulation>,
    kept: Vec<String>,
    threads: Option<usize>,
}

/// The house edge that is sought.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "cli", serde(untagged, expecting = "an edge is a number, or a list of two"))]
pub(crate) enum Edge {
    /// The lowest and the highest, both included.
    Within([f64; 2]),
    Nearest(f64),
}

impl Sweep {
    /// A sweep of every rule set on the game's menu.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps `key` fixed when the game's menu is swept, even though it has its published value.
    pub fn keep(mut self, key: &str) -> Self {
        self.kept.push(key.into());
        self
    }

    /// Keeps only the rule sets whose house edge is in `range`, such as `0.02..=0.04`.
    pub fn edge(self, range: RangeInclusive<f64>) -> Self {
        Self { edge: Some(Edge::Within(range.into_inner().into())), ..self }
    }

    /// Keeps every rule set, and puts first those whose house edge is nearest to `edge`. This
    /// replaces any range set by [`edge`](Self::edge).
    pub fn nearest_edge(self, edge: f64) -> Self {
        Self { edge: Some(Edge::Nearest(edge)), ..self }
    }

    /// Keeps only the rule sets whose fold rate is in `range`, such as `0.2..=0.35`. The menu then
    /// also has higher play wagers, and dice that are shown before the decision.
    pub fn folds(self, range: RangeInclusive<f64>) -> Self {
        Self { folds: Some(range.into_inner().into()), ..self }
    }

    /// Keeps only the rule sets that pay whole coins at every ante that they allow, with any number
    /// of players up to the scenario's. The menu of craps then also has a fee and the ways of rounding.
    pub fn whole_coins(self, whole_coins: bool) -> Self {
        Self { whole_coins, ..self }
    }

    /// Also plays every rule set that is kept, each as `simulation` would play it alone.
    ///
    /// # Examples
    ///
    /// ```
    /// use oddsmith::{Rules, Scenario, Simulation, Sweep};
    ///
    /// let sweep = Sweep::new().vary("players", 2..=4).simulate(Simulation::new(42).rounds(10_000));
    /// for variant in sweep.run(&Scenario::new(Rules::craps()))? {
    ///     let estimates = variant.estimates().expect("it was simulated");
    ///     assert!((estimates.win_rate.value - variant.win_rate()).abs() < 0.02);
    /// }
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn simulate(self, simulation: Simulation) -> Self {
        Self { threads: self.threads.or(simulation.threads), simulation: Some(simulation), ..self }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Evaluates the variants of `scenario`. They come in the grid's order or, for the game's menu,
    /// with the fewest changes first. If an edge is sought, or the menu is searched by fold rate or
    /// for whole coins, those that [can be beaten](Variant::can_be_beaten) come last.
    ///
    /// # Errors
    ///
    /// If a key is unknown, varied twice or given no values; if any combination is not a valid
    /// scenario; if there are over 100,000 combinations; if the edge is not finite or a range is
    /// reversed; if a fold rate is sought in a game with no fold; if a simulation's rounds are
    /// out of range, for one rule set or for all together; or if the threads are out of range or
    /// cannot be started.
    pub fn run(&self, scenario: &Scenario) -> std::result::Result<Vec<Variant>, Error> {
        let grid = self.grid(scenario)?;
        self.check_rounds(&grid)?;
        Ok(self.evaluate(&grid, &Runner::new(self.threads)?)?.variants)
    }

    /// Refuses too many rounds, if that can be told before any rule set is evaluated.
    pub(crate) fn check_rounds(&self, grid: &RuleGrid) -> Result<()> {
        let Some(rounds) = self.simulation.as_ref().and_then(|it| it.length.fixed_rounds()) else {
            return Ok(());
        };
        bounds::check("rounds", rounds, bounds::ROUNDS)?;
        if self.edge_range().is_some() || self.folds.is_some() || self.whole_coins {
            return Ok(());
        }
        let rule_sets = grid.rule_sets();
        bounds::check_rounds_of_sweep(rule_sets, rounds * rule_sets as u64)
    }

    /// Builds the grid around `base`, and validates every combination before any is evaluated.
    pub(crate) fn grid(&self, base: &Scenario) -> Result<RuleGrid> {
        self.exact_edges()?;
        if self.exact_folds()?.is_some() {
            base.check_has_fold()?;
        }
        if !self.axes.is_empty() {
            let strategies = self.strategies.iter().cloned().collect::<Result<_>>()?;
            return RuleGrid::new(base, self.axes.clone(), strategies, self.axes_are_menu);
        }
        let book = base.rules.book();
        let extra =
            [self.folds.map(|_| book.fold_menu), self.whole_coins.then_some(book.whole_coin_menu)];
        RuleGrid::from_menu(base, &extra.map(Option::unwrap_or_default), &self.kept)
    }

    /// Whether this is a search for rules that a house could run. A negative edge to get nearest to
    /// is meant to favour the players, and a grid of the user's own keeps its order.
    pub(crate) fn seeks_profit(&self) -> bool {
        let is_menu = self.axes.is_empty() || self.axes_are_menu;
        match self.edge {
            Some(edge) => !matches!(edge, Edge::Nearest(..0.0)),
            None => is_menu && (self.folds.is_some() || self.whole_coins),
        }
    }

    fn edge_range(&self) -> Option<[f64; 2]> {
        match self.edge? {
            Edge::Within(range) => Some(range),
            Edge::Nearest(_) => None,
        }
    }

    fn exact_edges(&self) -> Result<Option<RangeInclusive<Ratio>>> {
        if let Some(Edge::Nearest(edge)) = self.edge
            && !edge.is_finite()
        {
            refuse!("the edge cannot be {edge}");
        }
        self.edge_range().map(|[low, high]| exact_range("edge", &(low..=high))).transpose()
    }

    fn exact_folds(&self) -> Result<Option<RangeInclusive<Ratio>>> {
        self.folds.map(|[low, high]| exact_range("fold rate", &(low..=high))).transpose()
    }

    /// Whether a rule set with these figures might be kept.
    fn may_keep(&self, figures: &RoughFigures) -> bool {
        let overlap = |[low, high]: [f64; 2], range: &RangeInclusive<f64>| {
            low <= *range.end() && *range.start() <= high
        };
        self.edge_range().is_none_or(|edges| overlap(edges, &figures.house_edge))
            && self.folds.is_none_or(|folds| overlap(folds, &figures.fold_rate))
    }

    /// Tries the rule sets of `grid` until the run is stopped. Returns each one's variant, if it is
    /// kept, in the grid's order.
    fn try_all(&self, grid: &RuleGrid, runner: &Runner) -> Result<Vec<Option<Variant>>> {
        let (edge, folds) = (self.exact_edges()?, self.exact_folds()?);
        let variant = |scenario: Scenario| {
            if self.whole_coins && scenario.rules.needs_small_change(scenario.players) {
                return Ok(None);
            }
            let game = scenario.solve()?;
            let is_wanted = edge.as_ref().is_none_or(|edge| edge.contains(&game.house_edge()))
                && folds
                    .as_ref()
                    .is_none_or(|it| game.fold_rate().is_some_and(|rate| it.contains(&rate)));
            is_wanted.then(|| Variant::new(grid, scenario, &game.headline())).transpose()
        };
        let is_screened = edge.is_some() || folds.is_some();
        let batches = grid.batches(if is_screened { SCREENED_AT_ONCE } else { 1 });
        let try_batch = |at: usize| -> Result<Vec<_>> {
            let scenarios = batches[at].iter().map(|&number| grid.scenario(number));
            let scenarios = scenarios.collect::<Result<Vec<_>>>()?;
            let rough = if is_screened { Scenario::screen(&scenarios) } else { None };
            let mut tried = Vec::new();
            for (place, scenario) in scenarios.into_iter().enumerate() {
                if runner.stopped() {
                    break;
                }
                let may_keep = rough.as_ref().is_none_or(|rough| self.may_keep(&rough[place]));
                tried.push((batches[at][place], if may_keep { variant(scenario)? } else { None }));
                runner.advance(1);
            }
            Ok(tried)
        };
        let total = Some(grid.rule_sets() as u64);
        let mut tried = Vec::new();
        for batch in
            runner.task(total, "rule sets", || runner.map_within_task(batches.len(), try_batch))
        {
            tried.extend(batch?);
        }
        tried.sort_by_cached_key(|&(number, _)| number);
        Ok(tried.into_iter().map(|(_, variant)| variant).collect())
    }

    pub(crate) fn evaluate(&self, grid: &RuleGrid, runner: &Runner) -> Result<SweepResult> {
        let tried = self.try_all(grid, runner)?;
        if tried.is_empty() && runner.stopped() {
            return Err(Error::interrupted());
        }
        let mut swept = SweepResult {
            keys: grid.axes.iter().map(|axis| axis.key.clone()).collect(),
            tried: tried.len(),
            is_simulated: self.simulation.is_some(),
            checks: Vec::new(),
            variants: tried.into_iter().flatten().collect(),
        };
        if grid.is_menu {
            swept.variants.sort_by(|a, b| {
                let by_edge = a.house_edge().total_cmp(&b.house_edge());
                a.changes().len().cmp(&b.changes().len()).then(by_edge)
            });
        }
        if let Some(Edge::Nearest(edge)) = self.edge {
            // The distance is rounded so that edges equally far to each side keep their order.
            let distance = |it: &Variant| ((it.house_edge() - edge).abs() * 1e12).round();
            swept.variants.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
        if self.seeks_profit() {
            swept.variants.sort_by_key(Variant::can_be_beaten);
        }
        if let Some(simulation) = self.simulation.as_ref().filter(|_| !runner.stopped()) {
            swept.checks = simulated::simulate(&mut swept.variants, simulation, runner)?;
        }
        Ok(swept)
    }
}

impl fmt::Debug for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Sweep").field("axes", &self.axes).field("edge", &self.edge))
            .field("folds", &self.folds)
            .field("whole_coins", &self.whole_coins)
            .field("simulation", &self.simulation)
            .finish_non_exhaustive()
    }
}

/// Converts `range` to the fractions that were typed, so that a figure exactly on an end counts as
/// inside. `name` says what the figure is.
pub(super) fn exact_range(
    name: &str,
    range: &RangeInclusive<f64>,
) -> Result<RangeInclusive<Ratio>> {
    match exactly(*range.start()).zip(exactly(*range.end())) {
        Some((low, high)) if low <= high => Ok(low..=high),
        _ => refuse!("the {name} must run from a lower number to a higher one, not {range:?}"),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use super::*;
    use crate::{ErrorKind, Rules};

    #[test]
    fn a_sweep_that_is_stopped_before_any_rule_set_has_no_result() {
        let (sweep, runner) = (Sweep::new().vary("players", 2..=4), Runner::new(None).unwrap());
        let grid = sweep.grid(&Scenario::new(Rules::craps())).unwrap();
        runner.stop_flag().store(true, Ordering::Relaxed);
        let error = sweep.evaluate(&grid, &runner).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Interrupted);
    }
}
