//! Where to fold: every threshold, and any other strategy, against best play.

use std::sync::Arc;

use dashu_int::UBig;

use crate::engine::{Plan, Runner};
use crate::error::Result;
use crate::game::Odds;
use crate::hand::{
    BestPlay, Chart, Family, HandGame, SharedStrategy, StartingHand, Strategy, Threshold,
    Unconditional,
};
use crate::stats::{Check, Figure, Ratio, float, ratio};
use crate::table::{Row, Table};

/// One strategy, scored.
pub(crate) struct Score {
    pub strategy: String,
    pub fold_rate: f64,
    pub house_edge: f64,
    /// The house edge above best play's, exactly and on the dice that all were scored on.
    pub cost: Figure,
    chart: Chart,
}

/// A starting hand that a strategy gets wrong.
pub(crate) struct Mistake<'a> {
    pub hand: &'a StartingHand,
    /// In antes, each time the hand comes up, and averaged over all rounds.
    pub cost_each_time: f64,
    pub cost: f64,
}

pub(crate) struct Tuning {
    /// Of the table that was played.
    pub odds: Odds,
    pub hands: Vec<StartingHand>,
    pub best: Score,
    pub always: Score,
    /// Each family's thresholds, from the one that plays most.
    pub families: Vec<(Family, Vec<Score>)>,
    pub compared: Vec<Score>,
}

pub(crate) fn tune(
    game: &HandGame,
    compare: &[SharedStrategy],
    plan: Plan,
    runner: &Runner,
) -> Result<Tuning> {
    let (odds, cost) = game.simulate_charts(plan, runner);
    let score = |strategy: &dyn Strategy| {
        let chart = game.chart(strategy)?;
        let (fold_rate, house_edge) = game.fold_rate_and_edge(&chart);
        Ok(Score {
            strategy: strategy.name(),
            fold_rate: float(&fold_rate),
            house_edge: float(&house_edge),
            cost: cost(&chart),
            chart,
        })
    };
    let score_all = |strategies: &[SharedStrategy]| {
        strategies.iter().map(|it| score(&**it)).collect::<Result<_>>()
    };
    let family = |family| Ok((family, score_all(&thresholds(family, &game.hands))?));
    Ok(Tuning {
        odds,
        hands: game.hands.clone(),
        best: score(&BestPlay)?,
        always: score(&Unconditional)?,
        families: Family::ALL.into_iter().map(family).collect::<Result<_>>()?,
        compared: score_all(compare)?,
    })
}

/// One threshold for each different chart of the family.
fn thresholds(family: Family, hands: &[StartingHand]) -> Vec<SharedStrategy> {
    let mut levels: Vec<Ratio> = hands.iter().map(|hand| family.measure(hand)).collect();
    levels.sort();
    levels.dedup();
    let under_all = Ratio::NEG_ONE;
    let below = std::iter::once(&under_all).chain(&levels);
    let threshold = |(below, level): (&Ratio, &Ratio)| {
        let (least, written) = match family {
            Family::Equity => shortest_percentage(below, level),
            Family::Sum | Family::High => (level.clone(), level.to_string()),
        };
        Arc::new(Threshold { family, least, written }) as SharedStrategy
    };
    below.zip(&levels).map(threshold).collect()
}

/// The percentage with the fewest decimals that is over `above` and at most `up_to`, so that the
/// threshold as printed gives the same chart.
fn shortest_percentage(above: &Ratio, up_to: &Ratio) -> (Ratio, String) {
    let candidates = (0..).map(|decimals| {
        let scale = UBig::from(10u8).pow(decimals + 2);
        (ratio((up_to * &scale).floor(), scale), decimals)
    });
    let (share, decimals) =
        candidates.into_iter().find(|(share, _)| share > above).expect("the two differ");
    let written = format!("{:.decimals$}%", float(&(&share * Ratio::from(100))));
    (share, written)
}

impl Tuning {
    pub(crate) fn sides(&self) -> u8 {
        self.hands.last().map_or(1, StartingHand::high)
    }

    pub(crate) fn family(&self, wanted: Family) -> &[Score] {
        self.families.iter().find(|(family, _)| *family == wanted).map_or(&[], |(_, scores)| scores)
    }

    fn scores(&self) -> impl Iterator<Item = &Score> {
        let thresholds = self.families.iter().flat_map(|(_, scores)| scores);
        let listed = [&self.best, &self.always].into_iter().chain(thresholds);
        let is_new = |score: &&Score| listed.clone().all(|other| other.strategy != score.strategy);
        let others: Vec<_> = self.compared.iter().filter(is_new).collect();
        listed.chain(others)
    }

    /// The costliest first.
    pub(crate) fn mistakes(&self, score: &Score) -> Vec<Mistake<'_>> {
        let rolls = u32::from(self.sides()).pow(2);
        let mut mistakes: Vec<_> = (self.hands.iter().zip(&score.chart.0))
            .filter(|(hand, plays)| hand.is_worth_playing() != **plays)
            .map(|(hand, _)| {
                let cost_each_time = float(&(hand.ev_play().0 + Ratio::ONE)).abs();
                let ways = if hand.is_pair() { 1.0 } else { 2.0 };
                Mistake { hand, cost_each_time, cost: cost_each_time * ways / f64::from(rolls) }
            })
            .collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        mistakes
    }

    pub(crate) fn checks(&self) -> Vec<Check> {
        let costs = self.scores().filter_map(|score| {
            Some(Check {
                name: format!("cost of {}", score.strategy),
                surprise: score.cost.surprise?,
            })
        });
        costs.chain(self.odds.checks.iter().cloned()).collect()
    }

    pub(crate) fn thresholds_table(&self) -> Table {
        let rows = self.scores().map(|score| {
            Row::new()
                .with("strategy", score.strategy.as_str())
                .with("fold_rate", score.fold_rate)
                .with("house_edge", score.house_edge)
                .with("cost", score.cost.exact_value())
                .with("cost_estimate", score.cost.estimate.map(|estimate| estimate.value))
                .with("cost_std_error", score.cost.estimate.and_then(|estimate| estimate.std_error))
                .with("samples", self.odds.samples())
        });
        Table::new("thresholds", rows)
    }
}
