//! The list of games. Three enums hold any game's rules, its solved table and its odds, and pass
//! each call on to that game. A new game is added to all three, to `for_any_game!`, and to
//! [`Rules::published`](super::Rules::published).

use std::ops::Deref;

use super::Scenario;
use crate::craps::{self, CrapsGame, CrapsOdds, OpenCrapsTable, SolutionCache};
use crate::engine::{Engine, Plan, Runner};
use crate::error::Result;
use crate::game::{
    Game, GameOdds, Headline, Label, MainMetric, Money, Odds, OpenTable, RoughFigures,
};
use crate::hand::{self, HandGame, HandOdds, OpenHandTable, SharedStrategy, ShowdownCache};
use crate::stats::Ratio;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum GameRules {
    Hand(hand::Rules),
    Craps(craps::Rules),
}

/// A table of any game, ready to be counted or simulated.
pub(crate) enum AnyGame {
    Hand(Box<HandGame>),
    Craps(Box<CrapsGame>),
}

pub(crate) enum AnyOdds {
    Hand(Box<HandOdds>),
    Craps(Box<CrapsOdds>),
}

/// Matches `$any`, a value of the enum `$kind`, and evaluates `$body` with `$inner` bound to its
/// contents. With `into $other`, the result is wrapped in the same game's variant of the enum
/// `$other`.
macro_rules! for_any_game {
    ($kind:ident, $any:expr, $inner:ident => $body:expr $(, into $other:ident)?) => {
        match $any {
            $kind::Hand($inner) => $($other::Hand)?($body),
            $kind::Craps($inner) => $($other::Craps)?($body),
        }
    };
}
pub(super) use for_any_game;

/// A cache of the exact counts that many rule sets have in common, so that each is made once.
#[derive(Default)]
pub(crate) struct SharedCounts {
    showdowns: ShowdownCache,
    craps: SolutionCache,
}

/// What a rule set's slow count depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CountsKey {
    Hand(hand::ShowdownRules),
    Craps(craps::RollWays),
}

impl Scenario {
    pub(crate) fn counts_key(&self) -> CountsKey {
        match &self.rules.0 {
            GameRules::Hand(rules) => CountsKey::Hand(rules.showdown),
            GameRules::Craps(rules) => CountsKey::Craps(craps::RollWays::new(rules)),
        }
    }

    /// The rough figures of up to [`hand::SCREENED_AT_ONCE`] `scenarios` with the same
    /// [`Self::counts_key`]. Returns `None` if they have no quicker way than the exact one.
    pub(crate) fn screen(scenarios: &[Self]) -> Option<Vec<RoughFigures>> {
        let mut rule_sets = Vec::new();
        for scenario in scenarios {
            match &scenario.rules.0 {
                GameRules::Hand(rules) if scenario.strategies.is_empty() => rule_sets.push(rules),
                _ => return None,
            }
        }
        Some(hand::screen(&rule_sets, &scenarios.first()?.counts.showdowns))
    }
}

impl AnyGame {
    /// Sets up a table with one player for each of `seats`. The caller has checked that they and
    /// the `ante` fit `rules`.
    pub(super) fn new(
        rules: GameRules,
        seats: Vec<SharedStrategy>,
        ante: Option<u64>,
        counts: &SharedCounts,
    ) -> Result<Self> {
        Ok(match rules {
            GameRules::Hand(rules) => {
                Self::Hand(HandGame::new(rules, seats, &counts.showdowns)?.into())
            }
            GameRules::Craps(rules) => {
                Self::Craps(CrapsGame::new(rules, seats.len(), ante, &counts.craps).into())
            }
        })
    }

    /// A table with the same rules and chairs, open to guests who each follow one of `strategies`.
    pub(crate) fn open(&self, strategies: &[SharedStrategy]) -> Result<Box<dyn OpenTable + '_>> {
        Ok(match self {
            Self::Hand(game) => Box::new(OpenHandTable::new(game, strategies)?),
            Self::Craps(game) => Box::new(OpenCrapsTable::new(game)),
        })
    }

    pub(crate) fn label(&self) -> Label {
        for_any_game!(Self, self, game => game.label())
    }

    pub(crate) fn house_edge(&self) -> Ratio {
        for_any_game!(Self, self, game => game.house_edge())
    }

    pub(crate) fn fold_rate(&self) -> Option<Ratio> {
        for_any_game!(Self, self, game => game.fold_rate())
    }

    pub(crate) fn headline(&self) -> Headline {
        for_any_game!(Self, self, game => game.headline())
    }

    pub(crate) fn main_metric(&self) -> MainMetric {
        for_any_game!(Self, self, game => game.main_metric())
    }

    pub(crate) fn exact(&self) -> AnyOdds {
        for_any_game!(Self, self, game => game.exact().into(), into AnyOdds)
    }

    pub(crate) fn simulate(&self, engine: Engine, plan: Plan, runner: &Runner) -> AnyOdds {
        for_any_game!(Self, self, game => game.simulate(engine, plan, runner).into(), into AnyOdds)
    }

    /// Simulates `games`, which differ only in their strategies, on the fast engine.
    pub(crate) fn simulate_together(games: &[&Self], plan: Plan, runner: &Runner) -> Vec<AnyOdds> {
        let mut hands = Vec::new();
        for game in games {
            if let Self::Hand(game) = game {
                hands.push(&**game);
            }
        }
        // A game without strategies has no work to share.
        if hands.is_empty() {
            return games.iter().map(|game| game.simulate(Engine::Fast, plan, runner)).collect();
        }
        let play = || HandGame::play_together(&hands, plan, runner);
        let tallies = runner.task(Some(plan.total), plan.unit, play);
        let odds =
            hands.iter().zip(&tallies).map(|(game, tally)| game.figure(Some((tally, plan.seed))));
        odds.map(|odds| AnyOdds::Hand(odds.into())).collect()
    }

    pub(crate) fn simulate_within_task(
        &self,
        engine: Engine,
        plan: Plan,
        runner: &Runner,
    ) -> AnyOdds {
        for_any_game!(Self, self, game => game.simulate_within_task(engine, plan, runner).into(), into AnyOdds)
    }

    pub(crate) fn money(&self) -> &dyn Money {
        for_any_game!(Self, self, game => &**game)
    }
}

impl AnyOdds {
    /// The odds as the library gives them: named metrics, with all the game's tables.
    pub(crate) fn into_public(self) -> Odds {
        for_any_game!(Self, self, odds => odds.flattened().with_tables_of(*odds))
    }
}

impl Deref for AnyOdds {
    type Target = dyn GameOdds;

    fn deref(&self) -> &Self::Target {
        for_any_game!(Self, self, odds => &**odds)
    }
}
