//! The *cases*: the ways in which a table's guests may differ from their description.

use crate::error::Result;
use crate::scenario::{AnyGame, Scenario};

/// One way in which the real crowd may differ from its description.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WhatIf {
    /// The crowd is as it was described.
    AsDescribed,
    /// Every guest follows best play.
    BestPlay,
    /// Half as many of each kind come.
    HalfTheGuests,
    /// Twice as many of each kind come, but at most one a round.
    TwiceTheGuests,
    /// Each purse is three quarters as large, rounded down, and at least 1.
    ThinnerPurses,
    /// One night in five, a stranger stakes the maximum for 30 rounds with best play, from a purse
    /// that covers it 15 times.
    Stranger,
    /// Every guest puts one ante on the optional side bet.
    SideBet,
}

impl WhatIf {
    pub(crate) const ALL: [Self; 7] = [
        Self::AsDescribed,
        Self::BestPlay,
        Self::HalfTheGuests,
        Self::TwiceTheGuests,
        Self::ThinnerPurses,
        Self::Stranger,
        Self::SideBet,
    ];

    /// The name in the table `what-if`, such as `best-play`.
    pub fn name(self) -> &'static str {
        match self {
            Self::AsDescribed => "as-described",
            Self::BestPlay => "best-play",
            Self::HalfTheGuests => "half-the-guests",
            Self::TwiceTheGuests => "twice-the-guests",
            Self::ThinnerPurses => "thinner-purses",
            Self::Stranger => "stranger",
            Self::SideBet => "side-bet",
        }
    }
}

/// A table's game, solved for each case in which its seats play differently.
pub(crate) struct CaseGames {
    pub scenario: Scenario,
    pub described: AnyGame,
    /// `None` if every seat already plays its best.
    best_play: Option<AnyGame>,
    /// `None` unless the rules have an optional side bet.
    pub side_bet: Option<AnyGame>,
}

impl CaseGames {
    pub(crate) fn solve(scenario: &Scenario) -> Result<Self> {
        let described = scenario.solve()?;
        let (label, mut best_play, mut side_bet) = (described.label(), None, None);
        if label.skill.as_ref().is_some_and(|skill| !skill.is_best) {
            let at_best = Scenario { strategies: Vec::new(), ..scenario.clone() };
            best_play = Some(at_best.solve()?);
        }
        if label.has_optional_side_bet() {
            let rules = scenario.rules.clone().with("side_bet", "1")?;
            side_bet = Some(Scenario { rules, ..scenario.clone() }.solve()?);
        }
        Ok(Self { scenario: scenario.clone(), described, best_play, side_bet })
    }

    /// The games that differ from each other, with the one that was described first.
    pub(crate) fn distinct(&self) -> impl Iterator<Item = (WhatIf, &AnyGame)> {
        let games = [
            (WhatIf::AsDescribed, Some(&self.described)),
            (WhatIf::BestPlay, self.best_play.as_ref()),
            (WhatIf::SideBet, self.side_bet.as_ref()),
        ];
        games.into_iter().filter_map(|(case, game)| Some((case, game?)))
    }

    pub(crate) fn in_case(&self, case: WhatIf) -> &AnyGame {
        self.distinct().find(|&(other, _)| other == case).map_or(&self.described, |(_, game)| game)
    }

    /// The cases that a crowd at this table has. Who comes to a party is not in doubt.
    pub(crate) fn of_crowd(&self, is_party: bool) -> Vec<WhatIf> {
        let applies = |case: &WhatIf| match case {
            WhatIf::HalfTheGuests | WhatIf::TwiceTheGuests | WhatIf::Stranger => !is_party,
            WhatIf::SideBet => self.side_bet.is_some(),
            WhatIf::AsDescribed | WhatIf::BestPlay | WhatIf::ThinnerPurses => true,
        };
        WhatIf::ALL.into_iter().filter(applies).collect()
    }

    /// The cases that this table has if its seats are taken all night.
    pub(crate) fn of_full_table(&self) -> Vec<WhatIf> {
        let side_bet = self.side_bet.as_ref().map(|_| WhatIf::SideBet);
        [WhatIf::AsDescribed, WhatIf::BestPlay].into_iter().chain(side_bet).collect()
    }
}
