//! Takings at a table whose seats stake fixed antes all night, which can be solved exactly as well
//! as simulated.

use num_integer::Integer;

use crate::engine::Runner;
use crate::error::{Result, refuse};
use crate::game::{Money, Party, UNIT};
use crate::hand::SharedStrategy;
use crate::scenario::Scenario;
use crate::stats::{Estimate, Exact, ExactMoments, Figure, Hits, Ratio, float};
use crate::study::bankroll::millionths;
use crate::study::crowd::{Crowd, Guest, Played};
use crate::study::house::House;
use crate::study::risk::{Exposure, Risk};
use crate::study::walk::{NO_FLOOR, Walk};

/// A purse larger than the longest night at the highest stakes can lose.
const UNLIMITED_PURSE: u64 = 1 << 62;

pub(super) fn check(scenario: &Scenario, game: &dyn Money, antes: &[u64]) -> Result<()> {
    antes.iter().try_for_each(|&ante| game.ante_limits().check(ante))?;
    if game.antes_must_match() && antes.iter().any(|&ante| ante != antes[0]) {
        refuse!("in {} all ante the same, so the antes must be alike", scenario.rules.book().title);
    }
    Ok(())
}

/// The seats as a party, whose guests can never be ruined.
pub(super) fn party(scenario: &Scenario, antes: &[u64]) -> Crowd {
    let seat = |(number, (&ante, strategy)): (usize, (&u64, SharedStrategy))| {
        let mut guest = Guest::one(&format!("seat {number}"), UNLIMITED_PURSE, ante);
        guest.strategy = Some(strategy);
        guest
    };
    Crowd::party((1..).zip(antes.iter().zip(scenario.seats())).map(seat))
}

pub(super) struct FullTable<'a> {
    pub game: &'a dyn Money,
    pub antes: &'a [u64],
    pub house: House,
    /// The take that was asked about, in millionths of a coin.
    pub took: Option<i128>,
}

impl FullTable<'_> {
    /// Adds the exact values to the simulated figures, and returns the chance of a take of at most
    /// `self.took`. A chance that is too large to solve gets no exact value.
    pub(super) fn solve(&self, Played { figures, tally }: &mut Played, runner: &Runner) -> Figure {
        // Antes with a common factor move the bank on a coarser lattice.
        let ante = self.antes.iter().fold(0, |common: u64, ante| common.gcd(ante));
        let nets = self.game.take_chances(&Vec::from_iter(self.antes.iter().map(|it| it / ante)));
        let House { night_rounds, cost, max_ruin, .. } = self.house;
        let round = (nets.as_ref())
            .filter(|nets| Walk::is_affordable(nets, night_rounds, runner))
            .map(|nets| self.game.payoff().round(Party::House, nets, ante));
        let at_most = |take: i128, hits| {
            let chance = round.as_ref().and_then(|round| {
                let floors = [NO_FLOOR, take.div_euclid(round.unit(ante).into()) + 1];
                Walk::new(&round.nets, night_rounds, &floors, runner).ruin(f64::INFINITY)
            });
            Figure::rate(chance.map(Exact::Chance), Some(Hits { hits, of: tally.take.count() }))
        };
        figures.losing_night = at_most(millionths(cost) - 1, tally.losing_nights);
        let at_or_below = self.took.map(|took| at_most(took, tally.nights_at_or_below));

        let moments = self.moments();
        figures.take_std_dev.exact = Some(Exact::Solved(moments.variance.sqrt()));
        figures.profit_per_night = Figure::mean(moments, Some(&tally.take.moments()), UNIT)
            .affine(&Ratio::ONE, &-Ratio::from(cost))
            .unchecked();
        figures.hangs_on_rare_nights = None;

        let bank = Exposure::of_bank(&self.house);
        if let Some(risk) = nets.and_then(|nets| Risk::solved(bank, nets, self.game, runner))
            && let (Ok(ruin), Ok(needed)) = (risk.ruin(ante), risk.funds_needed(ante, max_ruin))
        {
            let least = ruin.value().unwrap_or(0.0);
            let ever = figures.ruin_ever.estimate.map(|ever| match risk.is_certain() {
                true => Estimate::certain(ever.value),
                false => ever.at_least(least),
            });
            figures.ruin_ever.estimate = ever;
            let ruined = Hits { hits: tally.ruined_trials, of: tally.trials };
            figures.ruin_by_bank[0] = Figure::rate(ruin.exact, Some(ruined));
            figures.bank_needed = Figure::estimated(Estimate::certain(needed as f64));
            figures.bank_needed.exact = Some(Exact::Solved(needed as f64));
            figures.enough_bank = Some(needed);
        }
        at_or_below.unwrap_or_default()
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
