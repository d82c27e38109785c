//! The `takings` study: how the house's nights go at the posted limits.
//!
//! The nights are played by [`crowd`](super::crowd). Seats with fixed antes are played as a party,
//! and `full_table.rs` also solves them exactly.

mod full_table;
mod tables;

use std::fmt;

use full_table::FullTable;
pub(crate) use tables::TABLES;

use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::{AnteLimits, Label, Odds, Sample, UNIT};
use crate::scenario::{AnyGame, Rules, Scenario};
use crate::stats::{Check, Figure, Hits, Metric, Quantiles, Seat};
use crate::study::bounds;
use crate::study::cases::{CaseGames, WhatIf};
use crate::study::crowd::{Crowd, CrowdCases, GuestOutlook, HouseFigures, HouseTally, Request};
use crate::study::house::{House, round_bank_up};
use crate::study::limits::Goal;

/// Plays the house's nights, round by round, at the limits that the rules post. Amounts are in
/// coins.
///
/// # Examples
///
/// ```
/// use oddsmith::{Rules, Scenario, Takings};
///
/// let table = Scenario::new(Rules::craps().with("rake", "5%")?);
/// let nights = Takings::new(42).cost(20).trials(2).run_antes(&table, &[10, 10])?;
/// // The house rakes 1 coin from each of 120 pots.
/// assert_eq!(nights.profit_per_night().exact(), Some(100.0));
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Takings {
    pub(crate) house: House,
    pub(crate) took: Option<f64>,
    threads: Option<usize>,
}

/// Who is at the table.
#[derive(Debug, Clone)]
pub(crate) enum Seating {
    Crowd(Crowd),
    /// One seat for each ante, which it stakes in every round.
    Antes(Vec<u64>),
}

impl Takings {
    /// Starts from 30 nights of 120 rounds, with a bank of 5,000 and a cost of 50 a night.
    pub fn new(seed: u64) -> Self {
        Self { house: House { seed, ..House::DEFAULT }, took: None, threads: None }
    }

    /// The rounds in a night.
    pub fn night_rounds(self, night_rounds: u64) -> Self {
        Self { house: House { night_rounds, ..self.house }, ..self }
    }

    /// The nights that the bank must last.
    pub fn nights(self, nights: u64) -> Self {
        Self { house: House { nights, ..self.house }, ..self }
    }

    /// What running the table costs each night.
    pub fn cost(self, cost: u64) -> Self {
        Self { house: House { cost, ..self.house }, ..self }
    }

    /// What the house starts with.
    pub fn bank(self, bank: u64) -> Self {
        Self { house: House { bank, ..self.house }, ..self }
    }

    /// The highest chance of ruin to accept, for [`HouseNights::bank_needed`]; `0.01` by default.
    pub fn max_ruin(self, max_ruin: f64) -> Self {
        Self { house: House { max_ruin, ..self.house }, ..self }
    }

    /// How many trials to simulate. One trial plays all the nights, from a fresh bank. By default
    /// the trials come to about 300,000 nights.
    pub fn trials(self, trials: u64) -> Self {
        Self { house: House { trials: Some(trials), ..self.house }, ..self }
    }

    /// Also finds how often a night's take, before the cost, is at most `coins`.
    pub fn took(self, coins: f64) -> Self {
        Self { took: Some(coins), ..self }
    }

    /// Uses a pool of `threads` threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays the nights with a crowd or a party.
    ///
    /// # Errors
    ///
    /// Fails if the rules are invalid, if a setting, a guest or the number of chairs is out of
    /// range, if a party cannot all be seated, or if a guest's strategy does not suit the rules. A
    /// guest who bets `best` needs a goal, and a plan that is small enough to solve.
    pub fn run(&self, rules: &Rules, crowd: &Crowd) -> std::result::Result<HouseNights, Error> {
        crowd.check_seats(rules)?;
        self.run_seated(&crowd.table(rules), &Seating::Crowd(crowd.clone()))
    }

    /// Plays and solves the nights with one seat for each of `antes`, which it stakes in every
    /// round. `scenario` gives the rules and the seats' strategies.
    ///
    /// # Errors
    ///
    /// Fails if the scenario is invalid with that number of seats, a setting is out of range, an
    /// ante is outside the table's limits, or the antes differ in a game where all must be alike.
    pub fn run_antes(
        &self,
        scenario: &Scenario,
        antes: &[u64],
    ) -> std::result::Result<HouseNights, Error> {
        self.run_seated(&scenario.clone().players(antes.len()), &Seating::Antes(antes.into()))
    }

    fn run_seated(&self, scenario: &Scenario, seating: &Seating) -> Result<HouseNights> {
        let games = CaseGames::solve(scenario)?;
        self.check(scenario, &games.described, seating)?;
        self.play(&games, seating, &Runner::new(self.threads)?)
    }

    pub(crate) fn check(
        &self,
        scenario: &Scenario,
        game: &AnyGame,
        seating: &Seating,
    ) -> Result<()> {
        self.house.check()?;
        let most = *bounds::FUNDS.end() as f64;
        if let Some(took) = self.took.filter(|took| !(-most..=most).contains(took)) {
            refuse!("took must be from -{most:e} to {most:e}, not {took:e}");
        }
        match seating {
            Seating::Crowd(crowd) => crowd.check(&scenario.rules, self.house.night_rounds),
            Seating::Antes(antes) => full_table::check(scenario, game.money(), antes),
        }
    }

    /// Plays the nights. The arguments must have passed [`Self::check`].
    pub(crate) fn play(
        &self,
        games: &CaseGames,
        seating: &Seating,
        runner: &Runner,
    ) -> Result<HouseNights> {
        let (crowd, antes, mut cases) = match seating {
            Seating::Crowd(crowd) => (crowd.clone(), None, games.of_crowd(crowd.is_party)),
            Seating::Antes(antes) => {
                (full_table::party(&games.scenario, antes), Some(antes), games.of_full_table())
            }
        };
        let (house, money, label) = (self.house, games.described.money(), games.described.label());
        let mut simulation = CrowdCases::new(games, &crowd, house.night_rounds)?;
        // The cases in which ruin is judged, without those that change nothing.
        cases.retain(|case| Goal::Ruin.cases().contains(case));
        let mut tables = Vec::new();
        for case in cases {
            let table = simulation.table(money.ante_limits(), case)?;
            if tables.iter().all(|(_, known)| *known != table) {
                tables.push((case, table));
            }
        }
        let (took, banks) =
            (self.took.map(|coins| (coins * UNIT as f64).round() as i128), [house.bank]);
        let request = Request {
            finds_ruin_ever: true,
            follows_bank: true,
            take_threshold: took.unwrap_or(i128::MIN),
            ..Request::new(house, house.plan_of_trials(), &banks)
        };
        let played =
            simulation.play(&Vec::from_iter(tables.iter().map(|it| &it.1)), &request, runner);
        let played = tables.iter().zip(played).map_while(|((case, _), played)| {
            Some((*case, played.filter(|played| played.tally.trials > 0)?))
        });
        let mut played: Vec<_> = played.collect();
        let tally = &played.first().ok_or_else(Error::interrupted)?.1.tally;
        let (trials, guests) = (tally.trials, simulation.outlooks(tally));
        let bank = bank_by_night(&request, tally);

        let nights_that_low = Hits { hits: tally.nights_at_or_below, of: tally.take.count() };
        let mut at_or_below = Figure::rate(None, Some(nights_that_low));
        if let Some(antes) = antes {
            for (case, played) in &mut played {
                let game = games.in_case(*case).money();
                let solved = FullTable { game, antes, house, took }.solve(played, runner);
                if *case == WhatIf::AsDescribed {
                    at_or_below = solved;
                }
            }
        }
        let figures = &played[0].1.figures;
        let is_solved =
            figures.losing_night.exact.is_some() && figures.house_ruin().exact.is_some();
        Ok(HouseNights {
            label: if antes.is_some() { label } else { label.without_strategies() },
            house,
            posted: money.ante_limits(),
            seating: seating.clone(),
            trials,
            has_every_case: played.len() == tables.len(),
            cases: played.into_iter().map(|(case, played)| (case, played.figures)).collect(),
            took: self.took.map(|coins| (coins, at_or_below)),
            guests,
            bank,
            too_large_to_solve: antes.is_some() && !is_solved && !runner.stopped(),
            plain_route_checks: money.plain_route_checks(house.seed),
        })
    }
}

/// The quantiles of the bank, in coins, at the start and after each checkpoint's night.
fn bank_by_night(request: &Request, tally: &HouseTally) -> Vec<(u64, Quantiles)> {
    let moved = tally.bank.iter().filter_map(|moved| moved.quantiles());
    let all = std::iter::once((0, Quantiles::default()))
        .chain(request.checkpoints().into_iter().zip(moved));
    let coins = |moved: f64| request.house.bank as f64 + moved / UNIT as f64;
    all.map(|(night, moved)| (night, moved.map(coins))).collect()
}

/// What a [`Takings`] study found.
#[derive(Clone)]
pub struct HouseNights {
    pub(crate) label: Label,
    pub(crate) house: House,
    pub(crate) posted: AnteLimits,
    pub(crate) seating: Seating,
    trials: u64,
    /// The figures in each case in which ruin is judged, as described first. A case that changes
    /// nothing is left out.
    pub(crate) cases: Vec<(WhatIf, HouseFigures)>,
    /// `false` if the run was stopped before some case was played.
    has_every_case: bool,
    /// The take that was asked about, and the chance of taking that much or less.
    pub(crate) took: Option<(f64, Figure)>,
    guests: Vec<GuestOutlook>,
    /// Numbers of nights, each with the quantiles of the bank after them, in coins.
    pub(crate) bank: Vec<(u64, Quantiles)>,
    /// Whether the antes are fixed, but some chance was too large to solve and is only simulated.
    pub(crate) too_large_to_solve: bool,
    plain_route_checks: Vec<Check>,
}

impl HouseNights {
    /// The figures of the guests as they were described.
    pub(crate) fn figures(&self) -> &HouseFigures {
        &self.cases[0].1
    }

    /// A bank that keeps ruin within its goal in every case, and on any seed.
    pub(crate) fn enough_bank(&self) -> Option<u128> {
        let banks: Option<Vec<_>> = self.cases.iter().map(|(_, it)| it.enough_bank).collect();
        let bank = banks?.into_iter().max().filter(|_| self.has_every_case)?;
        let is_solved = self.worst_bank_needed().exact().is_some();
        Some(if is_solved { bank } else { round_bank_up(bank) })
    }

    /// The mean take of a night less its cost, in coins.
    pub fn profit_per_night(&self) -> Metric {
        Metric::new(Seat::Table, "profit_per_night", &self.figures().profit_per_night)
    }

    /// The chance that a night's take is less than its cost.
    pub fn losing_night(&self) -> Metric {
        Metric::new(Seat::Table, "losing_night", &self.figures().losing_night)
    }

    /// The chance that the bank runs out, over all the nights.
    pub fn house_ruin(&self) -> Metric {
        Metric::new(Seat::Table, "house_ruin", self.figures().house_ruin())
    }

    /// The smallest bank whose chance of ruin is at most [`Takings::max_ruin`], in coins. If the
    /// trials are too few to show so small a chance, its estimate has no interval, or is missing.
    pub fn bank_needed(&self) -> Metric {
        Metric::new(Seat::Table, "bank_needed", &self.figures().bank_needed)
    }

    /// The chance that the bank runs out at all, if play never ends and the profits stay in it.
    pub fn house_ruin_ever(&self) -> Metric {
        Metric::new(Seat::Table, "house_ruin_ever", &self.figures().ruin_ever)
    }

    /// The largest [`bank_needed`](Self::bank_needed) among the cases that [`Goal::Ruin`] names.
    pub fn worst_bank_needed(&self) -> Metric {
        let needed = self.cases.iter().map(|(_, figures)| &figures.bank_needed);
        // A bank that the trials cannot show may be the largest.
        let size = |needed: &Figure| needed.value().unwrap_or(f64::INFINITY);
        let worst =
            needed.max_by(|a, b| size(a).total_cmp(&size(b))).filter(|_| self.has_every_case);
        Metric::new(Seat::Table, "worst_bank_needed", &worst.cloned().unwrap_or_default())
    }

    /// What becomes of each kind of guest, and what the house takes from it, in the crowd's order.
    pub fn guests(&self) -> &[GuestOutlook] {
        &self.guests
    }

    /// Every metric, under [`Seat::Table`], with the cross-check. The sample size counts trials.
    pub fn odds(&self) -> Odds {
        let (figures, metric) = (self.figures(), |name, it| Metric::new(Seat::Table, name, it));
        let mut metrics = vec![
            self.profit_per_night(),
            metric("take_std_dev", &figures.take_std_dev),
            self.losing_night(),
            self.house_ruin(),
        ];
        if let Seating::Crowd(_) = self.seating {
            let best = self.cases.iter().find(|(case, _)| *case == WhatIf::BestPlay);
            let best = best.map_or(figures, |(_, best)| best);
            metrics.extend([
                metric("guest_survival", &figures.guest_survival),
                metric("priced_out_rate", &figures.priced_out_rate),
                metric("turned_away_rate", &figures.turned_away_rate),
                metric("best_play_profit_per_night", &best.profit_per_night),
                metric("best_play_house_ruin", best.house_ruin()),
            ]);
        }
        metrics.extend(self.took.iter().map(|(_, chance)| metric("at_or_below", chance)));
        metrics.extend([self.bank_needed(), self.worst_bank_needed(), self.house_ruin_ever()]);
        let counted = self.cases.iter().map(|(_, figures)| figures.check.clone());
        let checks = counted.chain(self.plain_route_checks.iter().cloned()).collect();
        let sample = Sample { size: self.trials, seed: self.house.seed };
        Odds::new(self.label.clone(), Some(sample), metrics, checks)
    }
}

impl fmt::Debug for HouseNights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("HouseNights").field("odds", &self.odds()).field("guests", &self.guests))
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Guest;

    #[test]
    fn the_cost_alone_can_ruin_a_bank_which_is_noted_night_by_night() {
        // A night's rake is 5, and its cost 15.
        let table = Scenario::new(Rules::craps().changed("rake=5%"));
        let play = |nights| {
            let takings =
                Takings::new(1).night_rounds(5).nights(nights).cost(15).bank(20).trials(2);
            takings.took(5.0).run_antes(&table, &[10, 10]).unwrap()
        };
        let ruin = |nights| play(nights).house_ruin().estimate().unwrap().value;
        assert_eq!([2, 3].map(ruin), [0.0, 1.0]);
        let long = play(401);
        let noted =
            (0..401).step_by(3).chain([401]).map(|night| (night, 20.0 - 10.0 * night as f64));
        for (&(night, bank), (expected_night, expected)) in long.bank.iter().zip(noted) {
            assert!(
                night == expected_night && (bank.p50 - expected).abs() < 1e-6,
                "{night} {bank:?}"
            );
        }
        assert_eq!((long.bank.len(), long.took.unwrap().1.shown()), (135, Some(1.0)));
    }

    #[test]
    fn fixed_antes_have_an_exact_deviation_and_say_when_a_chance_is_too_large_to_solve() {
        let takings = Takings::new(1).night_rounds(4).nights(1).trials(2);
        let fair =
            takings.run_antes(&Scenario::new(Rules::hand().changed("sides=6")), &[5]).unwrap();
        assert_eq!(fair.figures().take_std_dev.exact_value(), Some(20.0));
        let fine = Rules::hand().changed("sides=6 commission=3.33% pays.straight=10000");
        let unsolved = takings.run_antes(&Scenario::new(fine.clone()), &[1]).unwrap();
        let crowded = takings.run(&fine, &Crowd::new([Guest::new("one", 1.0, 9, 1)])).unwrap();
        assert_eq!([fair, unsolved, crowded].map(|it| it.too_large_to_solve), [false, true, false]);
    }
}
