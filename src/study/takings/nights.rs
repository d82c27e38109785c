//! What playing the house's nights found.

use std::fmt;

use super::Seating;
use crate::game::{AnteLimits, Label, Odds, Sample};
use crate::stats::{Check, Figure, Metric, Quantiles, Seat};
use crate::study::crowd::{GuestOutlook, HouseFigures};
use crate::study::house::House;

/// What a [`Takings`](super::Takings) study found.
#[derive(Clone)]
pub struct HouseNights {
    pub(crate) label: Label,
    pub(crate) house: House,
    pub(crate) posted: AnteLimits,
    pub(crate) seating: Seating,
    pub(crate) figures: HouseFigures,
    /// If a crowd has guests who do not play their best: the same nights, were they to.
    pub(crate) best_play: Option<HouseFigures>,
    /// A take that was asked about, and the chance of that or less.
    pub(crate) took: Option<(f64, Figure)>,
    pub(super) guests: Vec<GuestOutlook>,
    /// The bank after so many nights, in coins.
    pub(crate) bank: Vec<(u64, Quantiles)>,
    /// Whether fixed antes left some chance to the simulation alone.
    pub(crate) too_large_to_solve: bool,
    pub(super) rule_book_checks: Vec<Check>,
}

impl HouseNights {
    /// The mean take of a night less its cost, in coins.
    pub fn profit_per_night(&self) -> Metric {
        Metric::new(Seat::Table, "profit_per_night", &self.figures.profit_per_night)
    }

    /// The chance that a night's take is less than its cost.
    pub fn losing_night(&self) -> Metric {
        Metric::new(Seat::Table, "losing_night", &self.figures.losing_night)
    }

    /// The chance that the bank runs out, over all the nights.
    pub fn house_ruin(&self) -> Metric {
        Metric::new(Seat::Table, "house_ruin", &self.figures.house_ruin)
    }

    /// Who the money comes from, in the crowd's order.
    pub fn guests(&self) -> &[GuestOutlook] {
        &self.guests
    }

    /// Every metric, all of them the table's, with the cross-check. Its samples are trials.
    pub fn odds(&self) -> Odds {
        let (figures, metric) = (&self.figures, |name, it| Metric::new(Seat::Table, name, it));
        let mut metrics = vec![
            self.profit_per_night(),
            metric("take_std_dev", &figures.take_std_dev),
            self.losing_night(),
            self.house_ruin(),
        ];
        if let Seating::Crowd(_) = self.seating {
            let best = self.best_play.as_ref().unwrap_or(figures);
            metrics.extend([
                metric("guest_survival", &figures.guest_survival),
                metric("priced_out_rate", &figures.priced_out_rate),
                metric("turned_away_rate", &figures.turned_away_rate),
                metric("best_play_profit_per_night", &best.profit_per_night),
                metric("best_play_house_ruin", &best.house_ruin),
            ]);
        }
        metrics.extend(self.took.iter().map(|(_, chance)| metric("at_or_below", chance)));
        let counted = std::iter::once(figures).chain(&self.best_play).map(|it| it.check.clone());
        let checks = counted.chain(self.rule_book_checks.iter().cloned()).collect();
        let sample = Sample { size: figures.trials, seed: self.house.seed };
        Odds::new(self.label.clone(), Some(sample), metrics, checks)
    }
}

impl fmt::Debug for HouseNights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("HouseNights").field("odds", &self.odds()).field("guests", &self.guests))
            .finish_non_exhaustive()
    }
}
