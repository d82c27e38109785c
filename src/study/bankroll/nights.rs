//! The figures of one betting system's nights.

use std::sync::Arc;

use super::GoalPlan;
use super::mean_net::{self, MeanNet};
use super::night::{Night, millionths};
use super::solved::SolvedNight;
use super::tally::NightTally;
use crate::game::{Label, Odds, Sample, UNIT};
use crate::scenario::AnyGame;
use crate::stats::{Chance, Check, Exact, Figure, Hits, Metric, Quantiles, Seat, float};

pub(crate) struct Nights {
    pub label: Label,
    pub sample: Sample,
    pub night: Night,
    pub betting: String,
    pub ruin_rate: Figure,
    pub goal_rate: Figure,
    pub ahead_rate: Figure,
    /// In coins.
    pub mean_net: Figure,
    pub mean_rounds: Figure,
    /// Chair 1's: the share of its antes that every system loses.
    pub house_edge: f64,
    /// The mean of the coins counted, if the mean net hangs on nights too rare to have come up.
    pub hangs_on_rare_nights: Option<f64>,
    /// From before the first round to after the last.
    pub purses: Vec<PurseSpread>,
    pub too_large_to_solve: bool,
    pub rule_book_checks: Vec<Check>,
    /// If the system is `best`.
    pub best: Option<BestBetting>,
}

pub(crate) struct BestBetting {
    pub plan: Arc<GoalPlan>,
    /// What it is to be set beside, unless that is too large to solve.
    pub flat_goal_rate: Option<Chance>,
}

/// The purse after so many rounds, in coins, over all nights.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PurseSpread {
    pub round: u64,
    pub purse: Quantiles,
}

impl Nights {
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
        let edge = game.money().returns(0).house_edge();
        let MeanNet { figure: mean_net, hangs_on_rare_nights } = match solved {
            Some(solved) => MeanNet {
                figure: Figure::mean(solved.net.clone(), Some(&tally.net.moments()), UNIT),
                hangs_on_rare_nights: None,
            },
            None => mean_net::estimate(tally, &edge),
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
            rule_book_checks: game.money().rule_book_checks(seed),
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
        Odds::new(self.label.clone(), Some(self.sample), metrics, self.rule_book_checks.clone())
    }
}
