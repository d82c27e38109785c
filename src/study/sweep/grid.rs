//! The grid of a sweep: which keys are varied, and the scenario for each combination of their
//! values.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use crate::engine::Stream;
use crate::error::{Result, refuse};
use crate::game::number::{grouped, parse_count};
use crate::game::{MAX_ANTE, Menu, RuleValue, key_name};
use crate::hand::{BestPlay, SharedStrategy, Strategy};
use crate::scenario::{CountsKey, Rules, Scenario};

const MAX_RULE_SETS: u64 = 100_000;

/// The number of players, their strategy and the ante of craps are not rule keys, but they can be
/// varied like them.
pub(crate) const PLAYERS: &str = "players";
pub(crate) const STRATEGY: &str = "strategy";
pub(crate) const ANTE_KEY: &str = "ante";

/// A key and the values to try.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct VariedKey {
    pub key: String,
    pub values: Vec<String>,
}

/// Every combination of the values in `axes`, applied to `base`. All have been validated.
pub(crate) struct RuleGrid {
    pub base: Scenario,
    /// The varied keys, under their canonical names. The last changes fastest.
    pub axes: Vec<VariedKey>,
    /// The strategy for each value of `strategy`, if that is varied.
    strategies: Vec<SharedStrategy>,
    /// Whether the axes are the game's own menu of house rules.
    pub is_menu: bool,
    /// The numbers of the combinations to try, in [`work_order`]. On a menu, those are left out that
    /// [`is_on_menu`] rejects.
    groups: Vec<Vec<usize>>,
}

impl RuleGrid {
    pub(super) fn new(
        base: &Scenario,
        mut axes: Vec<VariedKey>,
        strategies: Vec<SharedStrategy>,
        is_menu: bool,
    ) -> Result<Self> {
        for at in 0..axes.len() {
            let (key, _) = value_of(base, &axes[at].key)?;
            if axes[..at].iter().any(|earlier| earlier.key == key) {
                refuse!("{key} is varied twice; give all its values in one list");
            }
            if axes[at].values.is_empty() {
                refuse!("{key} is given no value to try");
            }
            axes[at].key = key.into();
        }
        let size =
            axes.iter().fold(1u128, |size, axis| size.saturating_mul(axis.values.len() as u128));
        if size > MAX_RULE_SETS.into() {
            let (size, most) = (grouped(size), grouped(MAX_RULE_SETS));
            refuse!("a sweep of {size} rule sets is past the limit of {most}");
        }
        let mut grid = Self { base: base.clone(), axes, strategies, is_menu, groups: Vec::new() };
        let mut to_try = Vec::new();
        for index in 0..size as usize {
            let scenario = grid.scenario(index)?;
            if !is_menu || is_on_menu(&scenario.rules, &base.rules) {
                scenario.check()?;
                to_try.push((index, scenario.counts_key()));
            }
        }
        grid.groups = work_order(to_try);
        Ok(grid)
    }

    /// The grid of the game's menu and any `extra` ones, without the keys that are `kept` or already
    /// differ from the published game.
    pub(super) fn from_menu(base: &Scenario, extra: &[Menu], kept: &[String]) -> Result<Self> {
        let rules = &base.rules;
        let mut fixed: Vec<_> =
            kept.iter().map(|key| Ok(rules.get(key)?.0)).collect::<Result<_>>()?;
        fixed.extend(rules.keys().iter().filter(|key| !key.is_default).map(|key| key.name));
        let exclusive = rules.book().exclusive_keys;
        if rules.keys().iter().any(|key| !key.is_default && exclusive.contains(&key.name)) {
            fixed.extend(exclusive);
        }
        let mut menu: Vec<(&str, Vec<&str>)> = Vec::new();
        for &(key, values) in rules.book().menu.iter().chain(extra.iter().copied().flatten()) {
            match menu.iter_mut().find(|(listed, _)| *listed == key) {
                Some((_, listed)) => listed.extend(values),
                None => menu.push((key, values.into())),
            }
        }
        let axis = |(key, others): (&str, Vec<&str>)| {
            // Leave out values that conflict with the other rules, such as a play wager that is not
            // below the raise.
            let clashes =
                |value| rules.clone().with(key, value).is_ok_and(|it| it.conflict().is_some());
            let others = others.iter().filter(|value| !clashes(value)).map(ToString::to_string);
            let values = std::iter::once(rules.get(key)?.1.to_string()).chain(others).collect();
            Ok(VariedKey { key: key.into(), values })
        };
        let open = menu.into_iter().filter(|(key, _)| !fixed.contains(key));
        Self::new(base, open.map(axis).collect::<Result<_>>()?, Vec::new(), true)
    }

    /// Whether the game's menu, with some keys kept fixed, would give exactly these axes.
    pub(crate) fn is_like_menu(&self) -> bool {
        let keys = self.base.rules.book().menu.iter().map(|(key, _)| key.to_string());
        let kept: Vec<_> = keys.filter(|key| !self.varies(key)).collect();
        Self::from_menu(&self.base, &[], &kept).is_ok_and(|menu| menu.axes == self.axes)
    }

    pub(crate) fn varies(&self, key: &str) -> bool {
        self.axes.iter().any(|axis| axis.key == key)
    }

    /// Refuses a varied key that has no part in any rule set's figures, nor in whether it is kept
    /// for its `whole_coins`.
    pub(crate) fn check_keys_have_a_part(&self, whole_coins: bool) -> Result<()> {
        for VariedKey { key, .. } in &self.axes {
            let mut scenarios =
                self.groups.iter().flatten().flat_map(|&index| self.scenario(index));
            if !scenarios.any(|scenario| has_a_part(key, &scenario, whole_coins)) {
                let why = match key.as_str() {
                    "start" => "a sweep's figures go by the order of play, and not by chair",
                    ANTE_KEY => "the house keeps the same share of every pot",
                    "min_ante" | "max_ante" => {
                        "these figures do not depend on the limits, which `oddsmith limits` compares"
                    }
                    _ => "there is no rake",
                };
                refuse!("every value of {key} would give the same row, since {why}");
            }
        }
        Ok(())
    }

    /// How many combinations there are to try.
    pub(super) fn rule_sets(&self) -> usize {
        self.groups.iter().map(Vec::len).sum()
    }

    /// The numbers of the combinations, in batches of up to `size` that share their slow counts.
    pub(super) fn batches(&self, size: usize) -> Vec<&[usize]> {
        self.groups.iter().flat_map(|group| group.chunks(size)).collect()
    }

    /// The scenario for combination number `index`.
    pub(super) fn scenario(&self, mut index: usize) -> Result<Scenario> {
        let mut scenario = self.base.clone();
        for axis in self.axes.iter().rev() {
            let (at, value) = (index % axis.values.len(), &axis.values[index % axis.values.len()]);
            index /= axis.values.len();
            if axis.key == STRATEGY {
                scenario.strategies = vec![self.strategies[at].clone()];
            } else if axis.key == PLAYERS {
                let allowed = &scenario.rules.book().players;
                let allowed = *allowed.start() as u64..=*allowed.end() as u64;
                scenario.players =
                    parse_count(value, allowed).map_err(|error| error.at(PLAYERS))? as usize;
            } else if axis.key == ANTE_KEY {
                let ante = parse_count(value, 1..=MAX_ANTE).map_err(|error| error.at(ANTE_KEY))?;
                scenario.ante = Some(ante);
            } else {
                scenario.rules.set(&axis.key, value)?;
            }
        }
        Ok(scenario)
    }
}

/// Groups numbered rule sets by the slow counts that they share, so that none is made twice. The
/// order is otherwise shuffled, so that the time taken so far is a fair guide to the time left.
pub(super) fn work_order(
    rule_sets: impl IntoIterator<Item = (usize, CountsKey)>,
) -> Vec<Vec<usize>> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::new());
    for (number, key) in rule_sets {
        let place = *places.entry(key).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(number);
    }
    let mut stream = Stream::seed_from_u64(0);
    groups.shuffle(&mut stream);
    for group in &mut groups {
        group.shuffle(&mut stream);
    }
    groups
}

/// Whether a sweep looks at `key` in this `scenario`.
fn has_a_part(key: &str, scenario: &Scenario, whole_coins: bool) -> bool {
    let (rules, ante_matters) = (&scenario.rules, scenario.ante_that_matters().is_some());
    let players = *rules.book().players.start()..=scenario.players;
    // Limits that allow only one ante can do away with small change.
    let limits_matter = whole_coins && rules.whole_coin_step(players) > 1;
    match key {
        "start" => false,
        ANTE_KEY => ante_matters,
        "min_ante" => limits_matter || (ante_matters && scenario.ante.is_none()),
        "max_ante" => limits_matter,
        _ => !rules.is_idle(key),
    }
}

/// Whether a menu around `base` offers `rules`. They may change only one of the game's exclusive
/// keys, and may not round a rake of 0, which would only repeat another rule set.
fn is_on_menu(rules: &Rules, base: &Rules) -> bool {
    let is_changed = |key: &&&str| rules.get(key) != base.get(key);
    let rounds_nothing = rules.is_idle("rounding") && is_changed(&&"rounding");
    base.book().exclusive_keys.iter().filter(is_changed).count() <= 1 && !rounds_nothing
}

/// The canonical name of `key`, and its value in `scenario`.
pub(super) fn value_of(scenario: &Scenario, key: &str) -> Result<(&'static str, RuleValue)> {
    match (key_name(key).as_str(), scenario.ante) {
        (PLAYERS, _) => Ok((PLAYERS, RuleValue::Whole(scenario.players as u64))),
        (STRATEGY, _) => Ok((
            STRATEGY,
            RuleValue::Text(scenario.strategies.first().map_or(BestPlay.name(), |it| it.name())),
        )),
        (ANTE_KEY, Some(ante)) => Ok((ANTE_KEY, RuleValue::Whole(ante))),
        (ANTE_KEY, None) => Ok((ANTE_KEY, scenario.rules.get("min_ante")?.1)),
        _ => scenario.rules.get(key),
    }
}
