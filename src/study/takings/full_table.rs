//! Takings at a table whose seats stake fixed antes all night, which can be solved exactly as well
//! as simulated.

use num_integer::Integer;

use crate::engine::Runner;
use crate::error::{Result, refuse};
use crate::game::{Money, NetChances, UNIT};
use crate::hand::SharedStrategy;
use crate::scenario::Scenario;
use crate::stats::{Chance, Exact, ExactMoments, Figure, Hits, Ratio, float};
use crate::study::bankroll::millionths;
use crate::study::crowd::{Crowd, Guest, HouseFigures, HouseTally};
use crate::study::house::House;
use crate::study::limits::solved_ruin;
use crate::study::total_distribution::TotalDistribution;

/// A purse larger than the longest night at the highest stakes can lose.
const UNLIMITED_PURSE: u64 = 1 << 62;

/// The most multiplications for one night's distribution: about a second's work.
const BUDGET: u64 = 3_000_000_000;

pub(super) fn check(scenario: &Scenario, game: &dyn Money, antes: &[u64]) -> Result<()> {
    antes.iter().try_for_each(|&ante| game.ante_limits().check(ante))?;
    if game.antes_must_match() && antes.iter().any(|&ante| ante != antes[0]) {
        refuse!("in {} all ante the same, so the antes must be alike", scenario.rules.book().title);
    }
    Ok(())
}

/// The seats as a crowd, with one kind of guest for each, who can never be ruined.
pub(super) fn crowd(scenario: &Scenario, antes: &[u64]) -> Crowd {
    let seat = |(number, (&ante, strategy)): (usize, (&u64, SharedStrategy))| {
        let mut guest = Guest::new(&format!("seat {number}"), 1.0, UNLIMITED_PURSE, ante);
        guest.strategy = Some(strategy);
        guest
    };
    Crowd::new((1..).zip(antes.iter().zip(scenario.seats())).map(seat)).chairs(antes.len())
}

pub(super) struct FullTable<'a> {
    pub game: &'a dyn Money,
    pub antes: &'a [u64],
    pub house: House,
    /// The take that was asked about, in millionths of a coin.
    pub took: i128,
}

impl FullTable<'_> {
    /// Adds the exact values to the simulated `figures`, and returns the chance of a take of at
    /// most `self.took`. A chance that is too large to solve gets no exact value.
    pub(super) fn solve(
        &self,
        figures: &mut HouseFigures,
        tally: &HouseTally,
        runner: &Runner,
    ) -> Figure {
        // Antes with a common factor move the bank on a coarser lattice, unless the take is not in
        // proportion to them.
        let common = self.antes.iter().fold(0, |common: u64, ante| common.gcd(ante));
        let unit = if self.game.pot_cut().is_some() { 1 } else { common };
        let shares: Vec<_> = self.antes.iter().map(|ante| ante / unit).collect();
        let round = self.game.take_chances(&shares);
        let night =
            round.as_ref().and_then(|round| NightTake::new(round, unit, &self.house, runner));
        let ruin = round.as_ref().and_then(|round| solved_ruin(&self.house, round, unit, runner));
        let rate = |exact: Option<Chance>, hits, of| {
            Figure::rate(exact.map(Exact::Chance), Some(Hits { hits, of }))
        };
        let (nights, at_most) =
            (tally.take.count(), |take| night.as_ref().map(|it| it.at_most(take)));

        let (moments, cost) = (self.moments(), Ratio::from(self.house.cost));
        figures.take_std_dev.exact = Some(Exact::Solved(moments.variance.sqrt()));
        figures.profit_per_night = Figure::mean(moments, Some(&tally.take.moments()), UNIT)
            .affine(&Ratio::ONE, &-cost)
            .unchecked();
        figures.hangs_on_rare_nights = None;
        figures.losing_night =
            rate(at_most(millionths(self.house.cost) - 1), tally.losing_nights, nights);
        figures.house_ruin = rate(ruin, tally.ruined_trials, tally.trials);
        rate(at_most(self.took), tally.nights_at_or_below, nights)
    }

    /// The exact moments of a night's take. They need no bound on its reach, since the simulation
    /// has its own check of the coins counted.
    fn moments(&self) -> ExactMoments {
        let (round, rounds) = (self.game.take(self.antes), self.house.night_rounds);
        ExactMoments {
            variance: float(&round.variance) * rounds as f64,
            reach: f64::INFINITY,
            mean: (round.mean * Ratio::from(rounds)).into(),
        }
    }
}

/// The exact distribution of one night's take, in millionths of a coin.
struct NightTake {
    /// The distribution of the take divided by `unit`.
    totals: TotalDistribution,
    unit: u64,
    /// The take on the worst possible run. `best` is the take on the best.
    worst: i128,
    best: i128,
}

impl NightTake {
    /// `round` is the distribution of one round's take, with the antes divided by `unit`. Returns
    /// `None` if the night is too large to solve, or the run is stopped.
    fn new(round: &NetChances, unit: u64, house: &House, runner: &Runner) -> Option<Self> {
        let mut totals = TotalDistribution::new(round)?;
        totals.play_within(BUDGET, house.night_rounds, house.night_rounds, runner)?;
        let [worst, best] = [round.first()?, round.last()?]
            .map(|&(net, _)| i128::from(net) * i128::from(unit * house.night_rounds));
        Some(Self { totals, unit, worst, best })
    }

    fn at_most(&self, most: i128) -> Chance {
        Chance::new(
            self.totals.chance_at_most(most, self.unit),
            self.worst <= most,
            self.best > most,
        )
    }
}
