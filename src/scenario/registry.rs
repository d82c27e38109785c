//! Every game, named once in each kind of thing that a game has: rules, a table and its odds.

use std::ops::Deref;

use crate::craps::{self, CrapsGame, CrapsOdds, OpenCrapsTable};
use crate::engine::{Engine, Plan, Runner};
use crate::error::Result;
use crate::game::{Game, GameOdds, Headline, Label, MainMetric, Money, Odds, OpenTable};
use crate::hand::{self, HandGame, HandOdds, OpenHandTable, SharedStrategy, ShowdownCache};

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

/// Counts that many rule sets have in common, kept so that each is made once.
#[derive(Default)]
pub(crate) struct SharedCounts {
    showdowns: ShowdownCache,
}

impl AnyGame {
    /// Takes a scenario that has been checked.
    pub(super) fn new(
        rules: GameRules,
        seats: Vec<SharedStrategy>,
        counts: &SharedCounts,
    ) -> Result<Self> {
        Ok(match rules {
            GameRules::Hand(rules) => {
                Self::Hand(HandGame::new(rules, seats, &counts.showdowns)?.into())
            }
            GameRules::Craps(rules) => Self::Craps(CrapsGame::new(rules, seats.len()).into()),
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
