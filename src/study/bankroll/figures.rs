//! The figures of one betting system's nights.

use super::goal_plan::GoalPlan;
use super::night::{Night, millionths};
use super::simulated::NightTally;
use super::solved::SolvedNight;
use crate::game::{Label, Odds, Sample, UNIT};
use crate::scenario::AnyGame;
use crate::stats::{
    Chance, Check, Estimate, Exact, Figure, Hits, Metric, Moments, Quantiles, Ratio, Seat, float,
    ratio,
};

/// What the `bankroll` study found for one betting system.
pub(crate) struct BankrollNights {
    pub label: Label,
    pub sample: Sample,
    pub night: Night,
    /// The name of the betting system.
    pub betting: String,
    pub ruin_rate: Figure,
    pub goal_rate: Figure,
    pub ahead_rate: Figure,
    /// In coins.
    pub mean_net: Figure,
    pub mean_rounds: Figure,
    /// The house edge against chair 1: the share of the antes that every system loses on average.
    /// If the results do not scale, it holds for the opening ante alone.
    pub house_edge: f64,
    /// The mean of the coins counted, if the mean net depends on nights too rare to have come up.
    pub hangs_on_rare_nights: Option<f64>,
    /// The purse at each checkpoint, from before the first round to after the last.
    pub purses: Vec<PurseSpread>,
    pub too_large_to_solve: bool,
    pub plain_route_checks: Vec<Check>,
    /// Present if the system is `best`.
    pub best: Option<BestBetting>,
}

pub(crate) struct BestBetting {
    pub plan: GoalPlan,
    /// The chance of the goal under flat betting, for comparison, unless it is too large to solve.
    pub flat_goal_rate: Option<Chance>,
}

/// The quantiles of the purse after `round` rounds, in coins, over all nights.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PurseSpread {
    pub round: u64,
    pub purse: Quantiles,
}

impl BankrollNights {
    pub(super) fn new(
        game: &AnyGame,
        night: Night,
        betting: String,
        solved: Option<&SolvedNight>,
        (tally, seed): (&NightTally, u64),
    ) -> Self {
        let (nights, rounds) = (tally.net.count(), tally.rounds.moments());
        let rate = |exact: fn(&SolvedNight) -> Chance, hits| {
            Figure::rate(solved.map(exact).map(Exact::Chance), Some(Hits { hits, of: nights }))
        };
        let coins = |net: f64| (millionths(night.purse) as f64 + net).max(0.0) / UNIT as f64;
        let start = PurseSpread { round: 0, purse: Quantiles::default().map(coins) };
        let later = tally.checkpoints(&night).filter_map(|(round, nets)| {
            Some(PurseSpread { round, purse: nets.quantiles()?.map(coins) })
        });
        let returns = game.money().returns(0);
        let (mut edge, mut loss_per_exposure) = (returns.house_edge(), returns.house_edge());
        if !night.payoff.scales() {
            edge += returns.hit_rate() * ratio(night.payoff.cut(night.ante), night.ante * UNIT);
            loss_per_exposure = ratio(1, UNIT);
        }
        let (mean_net, hangs_on_rare_nights) = match solved {
            Some(solved) => {
                (Figure::mean(solved.net.clone(), Some(&tally.net.moments()), UNIT), None)
            }
            None => estimate_mean_net(tally, &loss_per_exposure),
        };
        let mean_rounds = match solved {
            Some(solved) => Figure::mean(solved.rounds.clone(), Some(&rounds), 1),
            None => Figure::unsolved_mean(&rounds, 1, (night.rounds - 1) as f64),
        };
        Self {
            label: game.label(),
            sample: Sample { size: nights, seed },
            night,
            betting,
            ruin_rate: rate(|solved| solved.ruin, tally.ruined),
            goal_rate: rate(|solved| solved.goal, tally.reached_goal)
                .unchecked_if(night.goal.is_none()),
            ahead_rate: rate(|solved| solved.ahead, tally.ahead),
            mean_net,
            mean_rounds,
            house_edge: float(&edge),
            hangs_on_rare_nights,
            purses: std::iter::once(start).chain(later).collect(),
            too_large_to_solve: false,
            best: None,
            plain_route_checks: game.money().plain_route_checks(seed),
        }
    }

    pub(crate) fn odds(&self) -> Odds {
        let figures = [
            ("ruin_rate", &self.ruin_rate),
            ("goal_rate", &self.goal_rate),
            ("ahead_rate", &self.ahead_rate),
            ("mean_net", &self.mean_net),
            ("mean_rounds", &self.mean_rounds),
        ];
        let metrics = Metric::all(Seat::Number(1), figures).into();
        Odds::new(self.label.clone(), Some(self.sample), metrics, self.plain_route_checks.clone())
    }
}

/// Estimates the mean net of nights that were not solved. Also returns the result of
/// [`hangs_on_rare_nights`].
///
/// Every ante loses a known amount on average, whatever came before it. So under any system, the
/// mean net is minus the mean exposure times the `loss` for each unit of it (Wald's identity). The
/// coins counted are a far worse guide, since a system can pile its whole loss or gain onto nights
/// too rare to come up.
fn estimate_mean_net(tally: &NightTally, loss: &Ratio) -> (Figure, Option<f64>) {
    let totals = tally.exposure.moments();
    // The error allows for one unseen night that ends at once, and so antes about the mean less.
    let reach = if totals.count > 0 { float(&totals.mean(1)).abs() } else { 0.0 };
    let exposure = Figure::unsolved_mean(&totals, 1, reach);
    let mut net = exposure.scaled(&-loss);
    let counted = hangs_on_rare_nights(
        &tally.net.moments(),
        &net,
        &exposure,
        &[tally.greatest_exposure as f64],
    );
    // With no edge the mean is 0, however much is anted.
    if counted.is_some() && !loss.is_zero() {
        net.estimate = net.estimate.map(Estimate::without_error);
    }
    (net, counted)
}

/// Tests whether a mean depends on nights too rare to be sampled well, so that its standard error
/// cannot be trusted. If so, returns the mean of the coins counted.
///
/// `counted` holds each night's actual result, in millionths of a coin. `expected` estimates the
/// same mean from the antes and the edge. It is proportional to `sampled`, the mean of some nightly
/// quantity whose most extreme values were `extremes`. The test fires if the two estimates are far
/// apart, or if one extreme night gives too much of the variance of `sampled`.
pub(crate) fn hangs_on_rare_nights(
    counted: &Moments,
    expected: &Figure,
    sampled: &Figure,
    extremes: &[f64],
) -> Option<f64> {
    let nights = counted.count;
    let counted = Figure::unsolved_mean(counted, UNIT, 0.0).estimate?;
    let (expected, sampled) = (expected.estimate?, sampled.estimate?);
    let one_night_dominates = extremes.iter().any(|&night| sampled.is_dominated_by(night, nights));
    (counted.is_far_from(&expected) || one_night_dominates).then_some(counted.value)
}
