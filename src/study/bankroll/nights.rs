//! The figures of one betting system's nights.

use super::night::{Night, millionths};
use super::simulated::NightTally;
use super::solved::SolvedNight;
use crate::game::{Label, Odds, Sample, UNIT};
use crate::scenario::AnyGame;
use crate::stats::{Exact, Figure, Hits, Metric, Quantiles, Seat};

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
    /// All of a night's antes added up, in coins.
    pub mean_anted: f64,
    /// From before the first round to after the last.
    pub purses: Vec<PurseSpread>,
    pub too_large_to_solve: bool,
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
        let nights = tally.net.count;
        let rate = |exact: fn(&SolvedNight) -> f64, hits| {
            Figure::rate(solved.map(exact).map(Exact::Solved), Some(Hits { hits, of: nights }))
        };
        let coins = |net: f64| (millionths(night.purse) as f64 + net).max(0.0) / UNIT as f64;
        let start = PurseSpread { round: 0, purse: Quantiles::default().map(coins) };
        let later = tally.checkpoints(&night).filter_map(|(round, nets)| {
            Some(PurseSpread { round, purse: nets.quantiles()?.map(coins) })
        });
        Self {
            label: game.label(),
            sample: Sample { size: nights, seed },
            night,
            betting,
            ruin_rate: rate(|solved| solved.ruin, tally.ruined),
            goal_rate: rate(|solved| solved.goal, tally.reached_goal),
            ahead_rate: rate(|solved| solved.ahead, tally.ahead),
            mean_net: Figure::mean(solved.map(|it| it.net.clone()), Some(&tally.net), UNIT),
            mean_rounds: Figure::mean(solved.map(|it| it.rounds.clone()), Some(&tally.rounds), 1),
            mean_anted: tally.anted as f64 / nights.max(1) as f64,
            purses: std::iter::once(start).chain(later).collect(),
            too_large_to_solve: false,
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
        Odds::new(self.label.clone(), Some(self.sample), metrics, Vec::new())
    }
}
