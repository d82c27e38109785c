//! The mean net of nights that were not solved.
//!
//! Every ante loses the house edge on average, whatever came before it, so under any system the
//! mean net is minus the edge times the mean total anted. The coins counted are a far worse guide:
//! a system can pile its whole loss, or gain, onto nights too rare to come up.

use super::tally::NightTally;
use crate::game::UNIT;
use crate::stats::{Estimate, Figure, Ratio, float};

pub(super) struct MeanNet {
    pub figure: Figure,
    /// The mean of the coins counted, if the figure hangs on nights too rare to have come up.
    pub hangs_on_rare_nights: Option<f64>,
}

pub(super) fn estimate(tally: &NightTally, edge: &Ratio) -> MeanNet {
    let totals = tally.anted.moments();
    // A night that ends at once would ante less by about the mean.
    let reach = if totals.count > 0 { float(&totals.mean(1)) } else { 0.0 };
    let anted = Figure::unsolved_mean(&totals, 1, reach);
    let mut figure = anted.scaled(&-edge);
    let counted = Figure::unsolved_mean(&tally.net.moments(), UNIT, 0.0).estimate;
    let is_doubtful = |counted: &Estimate| {
        figure.estimate.is_some_and(|expected| counted.is_far_from(&expected))
            || anted.estimate.is_some_and(|it| it.hangs_on(tally.most_anted as f64, totals.count))
    };
    let hangs_on_rare_nights = counted.filter(is_doubtful).map(|counted| counted.value);
    // With no edge the mean is 0, however much is anted.
    if hangs_on_rare_nights.is_some() && !edge.is_zero() {
        figure.estimate = figure.estimate.map(Estimate::bare);
    }
    MeanNet { figure, hangs_on_rare_nights }
}
