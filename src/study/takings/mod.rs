//! The house's nights at the limits that are posted.

mod full_table;
mod nights;
mod tables;

use full_table::FullTable;
pub use nights::HouseNights;
pub(crate) use tables::TABLES;

use crate::engine::Runner;
use crate::error::{Error, Result, refuse};
use crate::game::UNIT;
use crate::scenario::{AnyGame, Rules, Scenario};
use crate::stats::{Figure, Hits, Quantiles};
use crate::study::bounds;
use crate::study::crowd::Crowd;
use crate::study::crowd::arrivals::Coming;
use crate::study::crowd::tally::HouseTally;
use crate::study::crowd::venue::Venue;
use crate::study::house::House;

/// Plays the house's nights, round by round, at the limits that the rules post. Amounts are in coins.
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
    /// Seats that bet so all night.
    Antes(Vec<u64>),
}

impl Takings {
    /// 10,000 trials of 30 nights of 120 rounds, from a bank of 5,000 and at a cost of 50 a night.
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

    /// How many runs of all the nights to play.
    pub fn trials(self, trials: u64) -> Self {
        Self { house: House { trials, ..self.house }, ..self }
    }

    /// Also finds how often a night's take, before the cost, is this or less.
    pub fn took(self, coins: f64) -> Self {
        Self { took: Some(coins), ..self }
    }

    /// Uses a pool of so many threads in place of rayon's global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays the nights with a crowd.
    pub fn run(&self, rules: &Rules, crowd: &Crowd) -> std::result::Result<HouseNights, Error> {
        self.run_seated(&crowd.table(rules), &Seating::Crowd(crowd.clone()))
    }

    /// Plays and solves the nights with a seat for each ante, which it bets all night. The scenario
    /// gives the rules and the seats' strategies.
    pub fn run_antes(
        &self,
        scenario: &Scenario,
        antes: &[u64],
    ) -> std::result::Result<HouseNights, Error> {
        self.run_seated(&scenario.clone().players(antes.len()), &Seating::Antes(antes.into()))
    }

    fn run_seated(&self, scenario: &Scenario, seating: &Seating) -> Result<HouseNights> {
        let game = scenario.solve()?;
        self.check(scenario, &game, seating)?;
        self.play(scenario, &game, seating, &Runner::new(self.threads)?)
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

    /// Takes what has been checked.
    pub(crate) fn play(
        &self,
        scenario: &Scenario,
        game: &AnyGame,
        seating: &Seating,
        runner: &Runner,
    ) -> Result<HouseNights> {
        let (crowd, antes) = match seating {
            Seating::Crowd(crowd) => (crowd.clone(), None),
            Seating::Antes(antes) => (full_table::crowd(scenario, antes), Some(antes)),
        };
        let (house, money) = (self.house, game.money());
        let took = self.took.map_or(i128::MIN, |coins| (coins * UNIT as f64).round() as i128);
        let mut venue = Venue { took, follows_bank: true, ..Venue::new(game, &crowd, house)? };
        if antes.is_some() {
            venue.comings.fill(Coming::AtOpening);
        }
        let posted = venue.posting(money.ante_limits())?;
        let best = Some(venue.at_best_play(&posted)?).filter(|it| antes.is_none() && *it != posted);
        let postings: Vec<_> = std::iter::once(&posted).chain(&best).collect();
        let tallies = venue.play(&postings, house.plan(house.trials), runner);
        let tally = tallies.first().filter(|it| it.trials > 0).ok_or_else(Error::interrupted)?;

        let mut figures = venue.figures(&posted, tally);
        let at_or_below = match antes {
            Some(antes) => {
                FullTable { game: money, antes, house, took }.solve(&mut figures, tally, runner)
            }
            None => Figure::rate(
                None,
                Some(Hits { hits: tally.nights_at_or_below, of: tally.take.count() }),
            ),
        };
        let is_solved = [&figures.losing_night, &figures.house_ruin].map(|it| it.exact.is_some());
        let label = game.label();
        Ok(HouseNights {
            label: if antes.is_some() { label } else { label.without_strategies() },
            house,
            posted: money.ante_limits(),
            seating: seating.clone(),
            figures,
            best_play: best.as_ref().map(|best| venue.figures(best, &tallies[1])),
            took: self.took.map(|coins| (coins, at_or_below)),
            guests: venue.outlooks(tally),
            bank: bank_by_night(&venue, tally),
            too_large_to_solve: antes.is_some() && is_solved != [true; 2] && !runner.stopped(),
            rule_book_checks: money.rule_book_checks(house.seed),
        })
    }
}

fn bank_by_night(venue: &Venue, tally: &HouseTally) -> Vec<(u64, Quantiles)> {
    let moved = tally.bank.iter().filter_map(|moved| moved.quantiles());
    let all = std::iter::once((0, Quantiles::default()))
        .chain(venue.checkpoints().into_iter().zip(moved));
    let coins = |moved: f64| venue.house.bank as f64 + moved / UNIT as f64;
    all.map(|(night, moved)| (night, moved.map(coins))).collect()
}
