//! Every game, named once in each kind of thing that a game has: rules, a table and its odds.

use std::ops::Deref;

use super::{Rules, Scenario};
use crate::craps::{self, CrapsGame, CrapsOdds, OpenCrapsTable};
use crate::engine::{Engine, Plan, Runner};
use crate::error::Result;
use crate::game::{Game, GameOdds, Headline, Label, MainMetric, Money, Odds, OpenTable};
use crate::hand::{self, HandGame, HandOdds, OpenHandTable, SharedStrategy, ShowdownCache};
use crate::tables::names;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum GameRules {
    Hand(hand::Rules),
    Craps(craps::Rules),
}

pub(crate) enum AnyGame {
    Hand(Box<HandGame>),
    Craps(Box<CrapsGame>),
}

pub(crate) enum AnyOdds {
    Hand(Box<HandOdds>),
    Craps(Box<CrapsOdds>),
}

/// Evaluates `$body` with `$inner` bound to what one of those enums holds, and with `into`, wraps
/// the result as the same game in another of them.
macro_rules! for_any_game {
    ($kind:ident, $any:expr, $inner:ident => $body:expr $(, into $other:ident)?) => {
        match $any {
            $kind::Hand($inner) => $($other::Hand)?($body),
            $kind::Craps($inner) => $($other::Craps)?($body),
        }
    };
}
pub(super) use for_any_game;

impl Rules {
    /// Common Man's Hand as published.
    pub fn hand() -> Self {
        Self(GameRules::Hand(hand::Rules::default()))
    }

    /// Cretzer Craps as published.
    pub fn craps() -> Self {
        Self(GameRules::Craps(craps::Rules::default()))
    }

    /// Every game, as published.
    pub(crate) fn published() -> [Self; 2] {
        [Self::hand(), Self::craps()]
    }

    /// The sides of the dice that a strategy decides on, in a game that takes one.
    pub(crate) fn starting_dice(&self) -> Option<u8> {
        match &self.0 {
            GameRules::Hand(rules) => Some(rules.showdown.sides),
            GameRules::Craps(_) => None,
        }
    }

    /// The sides of the die that the game is played with.
    pub(crate) fn die(&self) -> u8 {
        match &self.0 {
            GameRules::Hand(rules) => rules.showdown.sides,
            GameRules::Craps(rules) => rules.die(),
        }
    }

    /// The tables of this game's odds, `metrics` first.
    pub(crate) fn table_names(&self) -> Vec<&'static str> {
        match &self.0 {
            GameRules::Hand(_) => names(hand::TABLES),
            GameRules::Craps(_) => names(craps::TABLES),
        }
    }

    pub(crate) fn takes_strategy(&self) -> bool {
        self.starting_dice().is_some()
    }
}

/// Counts that many rule sets have in common, kept so that each is made once.
#[derive(Default)]
pub(crate) struct SharedCounts {
    showdowns: ShowdownCache,
}

impl AnyGame {
    /// Takes a scenario that has been checked.
    pub(super) fn new(scenario: &Scenario, counts: &SharedCounts) -> Result<Self> {
        Ok(match scenario.rules.0.clone() {
            GameRules::Hand(rules) => {
                Self::Hand(HandGame::new(rules, scenario.seats(), &counts.showdowns)?.into())
            }
            GameRules::Craps(rules) => Self::Craps(CrapsGame::new(rules, scenario.players).into()),
        })
    }

    /// The same chairs, open to guests who each follow one of these strategies.
    pub(crate) fn open(&self, strategies: &[SharedStrategy]) -> Result<Box<dyn OpenTable + '_>> {
        Ok(match self {
            Self::Hand(game) => Box::new(OpenHandTable::new(game, strategies)?),
            Self::Craps(game) => Box::new(OpenCrapsTable::new(game)),
        })
    }

    pub(crate) fn label(&self) -> Label {
        for_any_game!(Self, self, game => game.label())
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
