//! Plays a crowd under any limits, in any of its cases.

use super::figures::{GuestOutlook, HouseFigures};
use super::guest::Crowd;
use super::simulation::{CrowdSimulation, Request};
use super::tally::HouseTally;
use super::terms::CrowdTerms;
use crate::engine::Runner;
use crate::error::Result;
use crate::game::AnteLimits;
use crate::study::cases::{CaseGames, WhatIf};
use crate::study::ruin::MAX_POOL_NIGHTS;

/// The most tables that share one pass over the dice, and the most nights that they may keep in
/// all. Further tables get a pass of their own, which bounds the memory.
const MAX_TABLES_AT_ONCE: u64 = 96;
const MAX_NIGHTS_KEPT: u64 = 1 << 21;

/// One table to simulate. Limits and cases that make no difference to any guest give equal tables.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CaseTable {
    /// The case whose arrivals and dice the table gets. Most get those of the crowd as described.
    deal: WhatIf,
    terms: CrowdTerms,
}

/// What some nights at one table came to.
pub(crate) struct Played {
    pub tally: HouseTally,
    pub figures: HouseFigures,
}

pub(crate) struct CrowdCases<'a> {
    described: CrowdSimulation<'a>,
    side_bet: Option<CrowdSimulation<'a>>,
}

impl<'a> CrowdCases<'a> {
    /// `crowd` must have been checked, and `games` must have a seat for each of its chairs.
    pub(crate) fn new(games: &'a CaseGames, crowd: &Crowd, night_rounds: u64) -> Result<Self> {
        let open = |game| CrowdSimulation::new(&games.scenario.rules, game, crowd, night_rounds);
        let side_bet = games.side_bet.as_ref().map(open).transpose()?;
        Ok(Self { described: open(&games.described)?, side_bet })
    }

    /// Whether the house can lose money in a round. It cannot if it only takes a cut of each pot.
    pub(crate) fn can_lose_a_round(&self) -> bool {
        self.described.take_bounds.worst_loss > 0.0
    }

    /// The smallest ante at which every possible payout is whole coins, however many play.
    pub(crate) fn whole_coin_step(&self) -> u64 {
        self.described.table.whole_coin_step()
    }

    /// The table under `limits` in one `case`. Fails if a guest's plan for `best` betting is too
    /// large.
    pub(crate) fn table(&mut self, limits: AnteLimits, case: WhatIf) -> Result<CaseTable> {
        let (simulation, deal) = match (case, &mut self.side_bet) {
            (WhatIf::SideBet, Some(side_bet)) => (side_bet, case),
            (WhatIf::HalfTheGuests | WhatIf::TwiceTheGuests, _) => (&mut self.described, case),
            _ => (&mut self.described, WhatIf::AsDescribed),
        };
        Ok(CaseTable { deal, terms: simulation.terms_at(limits, case)? })
    }

    /// Plays `tables`. One that had no night before the run was stopped has `None`.
    pub(crate) fn play(
        &self,
        tables: &[&CaseTable],
        request: &Request,
        runner: &Runner,
    ) -> Vec<Option<Played>> {
        let mut results: Vec<_> = tables.iter().map(|_| None).collect();
        if !([&self.described].into_iter().chain(&self.side_bet))
            .all(|it| it.setup.plans.solve(runner))
        {
            return results;
        }
        let nights = request.plan.total;
        let at_once = (MAX_NIGHTS_KEPT / nights.min(MAX_POOL_NIGHTS)).min(MAX_TABLES_AT_ONCE);
        let by_deal = WhatIf::ALL.map(|deal| {
            (0..tables.len()).filter(|&at| tables[at].deal == deal).collect::<Vec<_>>()
        });
        let passes: Vec<_> = by_deal.iter().flat_map(|all| all.chunks(at_once as usize)).collect();
        runner.task(Some(nights * passes.len() as u64), request.plan.unit, || {
            for pass in passes {
                let (simulation, attendance) = match (tables[pass[0]].deal, &self.side_bet) {
                    (WhatIf::SideBet, Some(side_bet)) => (side_bet, 1.0),
                    (WhatIf::HalfTheGuests, _) => (&self.described, 0.5),
                    (WhatIf::TwiceTheGuests, _) => (&self.described, 2.0),
                    _ => (&self.described, 1.0),
                };
                let terms: Vec<_> = pass.iter().map(|&at| &tables[at].terms).collect();
                for (&at, tallies) in
                    pass.iter().zip(simulation.play(&terms, attendance, request, runner))
                {
                    if tallies.house.take.count() > 0 {
                        let figures = simulation.figures(&tables[at].terms, &tallies, request);
                        results[at] = Some(Played { tally: tallies.house, figures });
                    }
                }
            }
        });
        results
    }

    /// What became of each kind of guest in `tally`.
    pub(crate) fn outlooks(&self, tally: &HouseTally) -> Vec<GuestOutlook> {
        self.described.outlooks(tally)
    }
}
