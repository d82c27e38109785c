//! Searches for the minimum and maximum to post for a crowd.
//!
//! `candidate_limits.rs` lists the pairs of limits to try. `search.rs` decides which of them to
//! play for how long, on the tables of `trials.rs`. `candidates.rs` judges each against the goals
//! and chooses one. `what_if.rs` then tries that pair on other crowds, and `advice.rs` holds the
//! result.

mod advice;
mod candidate_limits;
mod candidates;
mod search;
#[cfg(test)]
mod tests;
mod trials;
mod what_if;

pub use advice::{BankChoice, PairAdvice};
pub use candidates::Candidate;
#[cfg(feature = "cli")]
pub(crate) use candidates::TAKE_TOLERANCE;
pub(crate) use candidates::{GoalVerdict, LimitGoal};
#[cfg(feature = "cli")]
pub(crate) use search::EARLY_CAUTION;
use search::Search;
use trials::OWN_BANK;
pub use what_if::{WhatIf, WhatIfOutlook};

use super::Limits;
use crate::engine::Runner;
use crate::error::{Error, Result};
use crate::game::AnteLimits;
use crate::scenario::{AnyGame, Rules};
use crate::study::crowd::{Crowd, CrowdSimulation};
use crate::study::house::House;

/// The most searches that are made for a lower cost.
const COST_SEARCHES: usize = 5;

impl Limits {
    /// Finds the minimum and maximum to post for a crowd. [`Self::purse`] and [`Self::wanted_max`]
    /// have no part in it.
    ///
    /// # Errors
    ///
    /// Fails if a setting or a goal is out of range, if the minimums and maximums make no pair or
    /// more than 5,000, or if the rules or the crowd are ones that
    /// [`Takings::run`](crate::Takings::run) refuses.
    pub fn run_crowd(
        &self,
        rules: &Rules,
        crowd: &Crowd,
    ) -> std::result::Result<PairAdvice, Error> {
        let game = crowd.table(rules).solve()?;
        CrowdLimitSearch::new(self, rules, &game, crowd)?.run(&Runner::new(self.threads)?)
    }

    /// The same goals with an eighth of the trials, for a search whose limits will not be advised.
    pub(crate) fn with_fewer_trials(self) -> Self {
        let trials = self.house.trials;
        self.trials((trials / 8).max(trials.min(256)))
    }
}

/// A search whose input has been checked, and which has played nothing yet.
pub(crate) struct CrowdLimitSearch<'a> {
    goals: &'a Limits,
    rules: Rules,
    game: &'a AnyGame,
    /// The game with everyone making the side bet, if the rules offer an optional one.
    with_side_bet: Option<AnyGame>,
    crowd: &'a Crowd,
    /// The banks to choose limits for, with the house's own first, and the limits to try for each.
    banks: Vec<u64>,
    listed: Vec<Vec<AnteLimits>>,
    /// The most that any guest would stake, under any limits.
    highest_stake: u64,
    /// Whether to also estimate the limits that are not chosen and, if no limits meet the goals, to
    /// try the antes between neighbours and a lower nightly cost.
    is_thorough: bool,
}

impl<'a> CrowdLimitSearch<'a> {
    /// Checks the goals and the crowd, and lists the pairs. `game` must have a seat for each of the
    /// crowd's chairs.
    pub(crate) fn new(
        goals: &'a Limits,
        rules: &Rules,
        game: &'a AnyGame,
        crowd: &'a Crowd,
    ) -> Result<Self> {
        goals.check()?;
        crowd.check(rules, goals.house.night_rounds)?;
        let with_side_bet = match game.label().has_optional_side_bet() {
            true => Some(crowd.table(&rules.clone().with("side_bet", "1")?).solve()?),
            false => None,
        };
        let money = game.money();
        let stake_with = |bank| {
            candidate_limits::highest_stake(House { bank, ..goals.house }, &crowd.guests, money)
        };
        // Small pots would pay most of themselves in fees, so the minimum is never lowered to those.
        let posted = money.ante_limits();
        let lowest = money.pot_cut().map_or(1, |cut| cut.lowest_fair_ante().min(posted.min));
        let listing = Limits { lowest_minimum: goals.lowest_minimum.max(lowest), ..goals.clone() };
        let pairs_for =
            |bank| candidate_limits::pairs(&listing, &crowd.guests, posted, stake_with(bank));
        let (own_bank, highest_stake) = (goals.house.bank, stake_with(goals.house.bank));
        let banks: Vec<_> =
            [own_bank].into_iter().chain(candidate_limits::other_banks(own_bank)).collect();
        // Only the house's own bank may be refused for having too many pairs.
        let own = pairs_for(own_bank)?;
        let listed =
            banks.iter().map(|&bank| pairs_for(bank).unwrap_or_else(|_| own.clone())).collect();
        let rules = rules.clone();
        let search = Self {
            goals,
            rules,
            game,
            with_side_bet,
            crowd,
            banks,
            listed,
            highest_stake,
            is_thorough: true,
        };
        // Setting the tables up refuses plans for `best` betting that are too large.
        search.tables().map(drop)?;
        Ok(search)
    }

    /// Makes this a short search, which only chooses among the listed limits for the house's own bank.
    #[cfg(feature = "cli")]
    pub(crate) fn choice_only(mut self) -> Self {
        self.banks.truncate(1);
        self.listed.truncate(1);
        Self { is_thorough: false, ..self }
    }

    /// The simulation of the crowd for `house`, and that with the side bet if there is one.
    fn simulations(
        &self,
        house: House,
        banks: &[u64],
    ) -> Result<(CrowdSimulation<'_>, Option<CrowdSimulation<'_>>)> {
        let simulation = |game| -> Result<_> {
            let mut simulation = CrowdSimulation::new(&self.rules, game, self.crowd, house)?;
            simulation.banks = banks.into();
            Ok(simulation)
        };
        Ok((simulation(self.game)?, self.with_side_bet.as_ref().map(simulation).transpose()?))
    }

    fn tables(&self) -> Result<Search<'_>> {
        let simulations = self.simulations(self.goals.house, &self.banks)?;
        let limits = (&self.listed[..], Some(self.game.money().ante_limits()));
        let mut search =
            Search::new(self.goals, simulations, limits, self.game.label().beaten().is_some())?;
        search.is_thorough = self.is_thorough;
        Ok(search)
    }

    /// Nearly the highest cost with which one of the `candidates` would meet the goals. A lower
    /// cost also lowers ruin, so each cost that is tried takes a short search of its own.
    fn cost_that_would_do(&self, candidates: &[Candidate], runner: &Runner) -> Result<Option<u64>> {
        let house = self.goals.house;
        let viable = || {
            candidates.iter().filter(|it| it.figures.has_guests && !it.fails(LimitGoal::Survival))
        };
        let would_do = |cost: u64| -> Result<bool> {
            let goals = self.goals.clone().cost(cost).with_fewer_trials();
            let paying = viable().filter(|it| it.figures.take_per_night >= cost as f64);
            let listed = [paying.map(|it| it.limits).collect()];
            let simulations = self.simulations(goals.house, &[house.bank])?;
            let mut search = Search::new(&goals, simulations, (&listed, None), false)?;
            search.settle(runner);
            Ok(search.chosen(OWN_BANK).is_some())
        };
        // A bisection, whose first try is just under the best take, since that is often enough.
        let best_take = viable().map(|it| it.figures.take_per_night).fold(0.0, f64::max);
        let (mut found, mut too_high) = (None, house.cost.min(best_take.ceil() as u64));
        let mut cost = (0.95 * too_high as f64) as u64;
        for _ in 0..COST_SEARCHES {
            if cost >= too_high || found == Some(cost) {
                break;
            }
            match would_do(cost)? {
                true => found = Some(cost),
                false => too_high = cost,
            }
            cost = found.unwrap_or(0).midpoint(too_high);
        }
        Ok(found)
    }

    /// Chooses the limits, and tries them on the crowds that the owner may get instead. If the run
    /// is stopped, the advice rests on the trials so far.
    pub(crate) fn run(&self, runner: &Runner) -> Result<PairAdvice> {
        let (house, money) = (&self.goals.house, self.game.money());
        let other_crowds: [Crowd; WhatIf::OTHER_CROWDS.len()];
        let mut search = self.tables()?;
        search.run(runner)?;

        let chosen = search.chosen(OWN_BANK);
        let candidates =
            search.choices[OWN_BANK].iter().filter_map(|&pair| search.candidate(pair, OWN_BANK));
        let candidates: Vec<_> = candidates.collect();
        let posted = search.posted.and_then(|pair| search.candidate(pair, OWN_BANK));
        let posted = posted.ok_or_else(Error::interrupted)?;
        let banks = self.banks.iter().enumerate();
        let for_bank = |(at, &bank): (usize, &u64)| BankChoice {
            bank,
            chosen: search.chosen(at).and_then(|pair| search.candidate(pair, at)),
        };
        let mut by_bank: Vec<_> = banks.map(for_bank).collect();
        by_bank.sort_by_key(|choice| choice.bank);

        let (mut cases, mut best_play) = (Vec::new(), None);
        if let Some(chosen) = chosen {
            let search::Pair { limits, described, best_play: best, side_bet } =
                search.pairs[chosen];
            cases = vec![(WhatIf::AsDescribed, described), (WhatIf::BestPlay, best)];
            other_crowds = WhatIf::OTHER_CROWDS
                .map(|case| case.crowd(self.crowd, limits, money.cover(), house.night_rounds));
            for (case, crowd) in WhatIf::OTHER_CROWDS.into_iter().zip(&other_crowds) {
                let mut simulation = CrowdSimulation::new(&self.rules, self.game, crowd, *house)?;
                let terms = simulation.terms_at(limits)?;
                search.trials.simulations.push(simulation);
                cases.push((case, search.trials.table(search.trials.simulations.len() - 1, terms)));
            }
            cases.extend(side_bet.map(|table| (WhatIf::SideBet, table)));
            let tables: Vec<_> = cases.iter().map(|&(_, table)| table).collect();
            search.play_to_show(&tables, runner);
            best_play =
                search.candidate_on(chosen, &[best], OWN_BANK).filter(|_| best != described);
        }
        let outlook = |(what_if, table)| {
            Some(WhatIfOutlook { what_if, figures: search.trials.figures(table)?.clone() })
        };
        let chosen = chosen.map(|pair| search.pairs[pair].limits);
        let has_edge =
            self.game.label().beaten().is_none() && search.trials.simulations[0].has_edge();
        let lower_cost = match chosen {
            None if has_edge && self.is_thorough => self.cost_that_would_do(&candidates, runner)?,
            _ => None,
        };
        Ok(PairAdvice {
            label: self.game.label().without_strategies(),
            goals: self.goals.clone(),
            crowd: self.crowd.clone(),
            chosen: candidates.iter().position(|it| Some(it.limits) == chosen),
            candidates,
            posted,
            best_play,
            by_bank,
            what_if: cases.into_iter().filter_map(outlook).collect(),
            lower_cost,
            highest_stake: self.highest_stake,
            cover: money.cover(),
            whole_coin_step: search.trials.simulations[0].table.whole_coin_step(),
            trials_played: search.trials.played_in_all(),
            checks: search.trials.checks().chain(money.plain_route_checks(house.seed)).collect(),
        })
    }
}
