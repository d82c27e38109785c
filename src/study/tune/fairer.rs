//! Searches for the totals that make the places of Cretzer Craps most nearly equal. That matters to
//! a table that skips the opening roll, since the roll already makes every chair equal.

use std::collections::BTreeSet;

use crate::craps::{self, Effect, RollWays, Solution, TOTALS};
use crate::error::{Error, refuse};
use crate::game::RuleValue;
use crate::scenario::{GameRules, Rules, Scenario};
use crate::stats::{Ratio, float, ratio};
use crate::tables::{Layout, Table, tables_from};

const SETS_LISTED: usize = 10;

/// The craps rules under which going first matters least, among those that change what at most two
/// totals do.
///
/// # Examples
///
/// ```
/// use oddsmith::{FairerRules, Rules, Scenario};
///
/// let fairer = FairerRules::find(&Scenario::new(Rules::craps()))?;
/// let best = &fairer.sets()[0];
/// assert_eq!((best.changes(), best.largest_gap()), (1, 0.0));
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct FairerRules {
    given: FairerSet,
    sets: Vec<FairerSet>,
}

/// One rule set of [`FairerRules`]. Its figures are exact, to the nearest `f64`.
#[derive(Debug, Clone)]
pub struct FairerSet {
    rules: craps::Rules,
    /// Each total that does something else, with what it now does.
    pub(crate) changed: Vec<(u8, Effect)>,
    largest_gap: Ratio,
    first_mover_advantage: f64,
    rolls_per_game: f64,
}

impl FairerRules {
    /// Tries every rule set in which at most two totals do something else than in `scenario`, and
    /// some total still wins.
    ///
    /// # Errors
    ///
    /// Fails if the scenario is invalid, or is not of craps.
    pub fn find(scenario: &Scenario) -> Result<Self, Error> {
        scenario.check()?;
        let GameRules::Craps(given) = &scenario.rules.0 else {
            refuse!("{} has no turn order to make fairer", scenario.rules.book().title)
        };
        // Rules with the same chances for a roll play alike, so only the first of them is kept.
        let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
        for changed in changes(given) {
            let rules = with_changes(given, &changed);
            if !rules.win.is_empty() && seen.insert(RollWays::new(&rules)) {
                let solution = Solution::new(&rules, scenario.players);
                all.push((FairerSet::new(rules, changed, &solution), solution));
            }
        }
        all.sort_by(|(one, _), (other, _)| one.largest_gap.cmp(&other.largest_gap));

        let mut listed: Vec<(FairerSet, Solution)> = Vec::new();
        for (set, solution) in all {
            let is_new = || !listed.iter().any(|(_, other)| solution.has_chances_of(other));
            if listed.len() < SETS_LISTED && is_new() {
                listed.push((set, solution));
            }
        }
        let solution = Solution::new(given, scenario.players);
        Ok(Self {
            given: FairerSet::new(given.clone(), Vec::new(), &solution),
            sets: listed.into_iter().map(|(set, _)| set).collect(),
        })
    }

    /// The scenario's own rules.
    pub fn given(&self) -> &FairerSet {
        &self.given
    }

    /// The ten sets with the smallest gap, fairest first. Of sets that give the same chances, only
    /// one with the fewest changes is listed.
    pub fn sets(&self) -> &[FairerSet] {
        &self.sets
    }
}

/// Every way to give at most two totals another effect, with the fewest changes first. Letting a
/// total pass comes before making it win or lose, since players then have less to remember.
fn changes(rules: &craps::Rules) -> Vec<Vec<(u8, Effect)>> {
    let all =
        [Effect::Pass, Effect::Win, Effect::Out].map(|it| TOTALS.map(move |total| (total, it)));
    let is_change = |&(total, effect): &(u8, Effect)| match effect {
        Effect::Win => !rules.win.contains(&total),
        Effect::Out => !rules.lose.contains(&total),
        Effect::Pass | Effect::Again => rules.win.contains(&total) || rules.lose.contains(&total),
    };
    let singles: Vec<_> = all.into_iter().flatten().filter(is_change).collect();
    let mut changes = vec![Vec::new()];
    changes.extend(singles.iter().map(|&one| vec![one]));
    for (at, &one) in singles.iter().enumerate() {
        let others = singles[at + 1..].iter().filter(|other| other.0 != one.0);
        changes.extend(others.map(|&other| vec![one, other]));
    }
    changes
}

fn with_changes(rules: &craps::Rules, changed: &[(u8, Effect)]) -> craps::Rules {
    let totals = |before: &[u8], wanted: Effect| {
        let has_effect = |total: &u8| match changed.iter().find(|it| it.0 == *total) {
            Some(&(_, effect)) => effect == wanted,
            None => before.contains(total),
        };
        TOTALS.filter(has_effect).collect()
    };
    let (win, lose) = (totals(&rules.win, Effect::Win), totals(&rules.lose, Effect::Out));
    craps::Rules { win, lose, ..rules.clone() }
}

impl FairerSet {
    fn new(rules: craps::Rules, changed: Vec<(u8, Effect)>, solution: &Solution) -> Self {
        let fair = ratio(1, solution.players());
        let [worst, best] = [solution.worst_place(), solution.best_place()];
        Self {
            rules,
            changed,
            largest_gap: (solution.win_rate(best) - &fair).max(&fair - solution.win_rate(worst)),
            first_mover_advantage: float(&(solution.win_rate(0) - fair)),
            rolls_per_game: solution.rolls().mean.to_f64(),
        }
    }

    /// The whole rules, ready for any other study.
    pub fn rules(&self) -> Rules {
        Rules(GameRules::Craps(self.rules.clone()))
    }

    /// How many totals do something else than in the scenario.
    pub fn changes(&self) -> usize {
        self.changed.len()
    }

    /// The furthest that any place's chance to win lies from one over the number of players.
    pub fn largest_gap(&self) -> f64 {
        float(&self.largest_gap)
    }

    /// The first roller's chance to win, less one over the number of players.
    pub fn first_mover_advantage(&self) -> f64 {
        self.first_mover_advantage
    }

    /// The mean number of rolls in a game.
    pub fn rolls_per_game(&self) -> f64 {
        self.rolls_per_game
    }
}

pub(crate) const FAIRER: Layout<FairerRules> = ("fairer", |fairer| {
    let totals = |totals: &[u8]| RuleValue::List(totals.into()).to_string().into();
    let rows = fairer.sets.iter().map(|set| {
        [
            totals(&set.rules.win),
            totals(&set.rules.lose),
            set.changes().into(),
            set.largest_gap().into(),
            set.first_mover_advantage.into(),
            set.rolls_per_game.into(),
        ]
    });
    let columns =
        ["win", "lose", "changes", "largest_gap", "first_mover_advantage", "rolls_per_game"];
    Table::with_columns(columns, rows)
});

tables_from!(FairerRules, |_| &[FAIRER]);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seat;

    fn fairer(settings: &str, players: usize) -> FairerRules {
        FairerRules::find(&Scenario::new(Rules::craps().changed(settings)).players(players))
            .unwrap()
    }

    #[test]
    fn one_total_that_passes_makes_two_places_equal_and_four_nearly_so() {
        let two = fairer("", 2);
        assert_eq!(
            (two.sets[0].changed.clone(), two.sets[0].largest_gap()),
            (vec![(2, Effect::Pass)], 0.0)
        );
        assert!(two.sets[1].largest_gap() > 0.0 && two.sets.len() == SETS_LISTED);

        let four = fairer("", 4);
        let seven = four.sets.iter().find(|set| set.changed == [(7, Effect::Pass)]).unwrap();
        assert!((four.given.largest_gap() - 0.047_843).abs() < 1e-6);
        assert!((seven.largest_gap() - 0.004_121).abs() < 1e-6);
    }

    #[test]
    fn there_are_243_sets_and_each_listed_has_the_gap_that_exact_gives_it() {
        assert_eq!(changes(&craps::Rules::default()).len(), 1 + 11 * 2 + 55 * 4);
        for (settings, players) in [("dice=2d6", 5), ("win=[] lose=[4]", 3), ("win=[7] lose=[]", 2)]
        {
            let sets = fairer(settings, players).sets;
            assert!(sets.is_sorted_by_key(FairerSet::largest_gap));
            for set in sets {
                let odds = Scenario::new(set.rules()).players(players).exact().unwrap();
                let wins =
                    |place| odds.metric(Seat::Number(place), "win_rate").unwrap().exact().unwrap();
                let gaps = (1..=players).map(|place| (wins(place) - 1.0 / players as f64).abs());
                assert!((gaps.fold(0.0, f64::max) - set.largest_gap()).abs() < 1e-12);
                assert!(!set.rules.win.is_empty() && set.changes() <= 2);
            }
        }
    }
}
