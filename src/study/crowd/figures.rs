//! Turns a tally of nights into figures.
//!
//! The profit is not taken from the coins counted. Each stake times its exact edge has the same
//! mean and a fraction of the error, and what parts the two is the cross-check.

use super::arrivals::Coming;
use super::floor::{Posting, Terms};
use super::tally::HouseTally;
use super::venue::Venue;
use crate::game::UNIT;
use crate::stats::{Check, Estimate, Figure, Hits, Ratio, float, ratio};

/// How a table fares under one posting.
#[derive(Debug, Clone)]
pub(crate) struct HouseFigures {
    pub trials: u64,
    /// In coins, before and after the cost.
    pub take_per_night: f64,
    pub profit_per_night: Figure,
    /// The mean of the coins counted, if the profit hangs on nights too rare to have come up.
    pub hangs_on_rare_nights: Option<f64>,
    pub take_std_dev: Figure,
    pub losing_night: Figure,
    pub house_ruin: Figure,
    /// These have no estimate where there was nobody to count.
    pub guest_survival: Figure,
    pub priced_out_rate: Figure,
    pub turned_away_rate: Figure,
    /// Whether anyone could ever sit down.
    pub has_guests: bool,
    pub check: Check,
}

/// What becomes of one kind of guest.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GuestOutlook {
    /// The kind's name.
    pub guest: String,
    /// How many sit down on an average night.
    pub seated_per_night: f64,
    /// The rounds that one spends at the table, if any sat down.
    pub mean_rounds: Option<f64>,
    /// What the house takes from all of them on an average night, in coins.
    pub take_per_night: f64,
    /// The share of those seated who are ruined, if any sat down.
    pub ruin_rate: Option<f64>,
}

impl Venue<'_> {
    /// Takes a tally of at least one trial.
    pub(in crate::study) fn figures(&self, posting: &Posting, tally: &HouseTally) -> HouseFigures {
        let (nights, comers) = (tally.take.count(), self.comers(posting));
        let seatable: Vec<&Terms> = comers.iter().flatten().copied().collect();
        let rate = |hits, of| Figure::rate(None, Some(Hits { hits, of }));
        let unless = |is_sure: bool, value, figure: Figure| match figure.estimate {
            Some(_) if is_sure => Figure::estimated(Estimate::certain(value)),
            _ => figure,
        };
        let (take, hangs_on_rare_nights) = self.expected_take(&seatable, tally);
        let std_dev =
            tally.take.moments().sample_variance(UNIT).map(|variance| float(&variance).sqrt());
        let is_safe = |Terms { night, .. }: &&Terms| {
            night.purse / night.cover >= (night.rounds * night.max_ante).saturating_add(night.ante)
        };
        HouseFigures {
            trials: tally.trials,
            take_per_night: float(&tally.expected_take.moments().mean(UNIT)),
            profit_per_night: take.affine(&Ratio::ONE, &-Ratio::from(self.house.cost)),
            hangs_on_rare_nights,
            take_std_dev: std_dev
                .map(|it| Figure::estimated(Estimate::certain(it).bare()))
                .unwrap_or_default(),
            losing_night: rate(tally.losing_nights, nights),
            house_ruin: unless(
                self.bank_is_safe(&seatable),
                0.0,
                rate(tally.ruined_trials, tally.trials),
            ),
            guest_survival: unless(seatable.iter().all(is_safe), 1.0, tally.survivors.figure()),
            priced_out_rate: match seatable.len() {
                0 => unless(true, 1.0, tally.priced_out.figure()),
                kinds => unless(kinds == comers.len(), 0.0, tally.priced_out.figure()),
            },
            turned_away_rate: tally.turned_away.figure(),
            has_guests: !seatable.is_empty(),
            check: self.check(&seatable, tally),
        }
    }

    pub(in crate::study) fn outlooks(&self, tally: &HouseTally) -> Vec<GuestOutlook> {
        let nights = tally.take.count();
        let outlooks = self.guests.iter().zip(&tally.kinds).map(|(guest, counts)| {
            let each =
                |count: u64| (counts.seated > 0).then(|| count as f64 / counts.seated as f64);
            GuestOutlook {
                guest: guest.name.clone(),
                seated_per_night: counts.seated as f64 / nights as f64,
                mean_rounds: each(counts.rounds),
                take_per_night: float(&ratio(
                    counts.expected_take,
                    u128::from(nights) * u128::from(UNIT),
                )),
                ruin_rate: each(counts.ruined),
            }
        });
        outlooks.collect()
    }

    /// The terms of each kind that ever comes, unless it is priced out.
    fn comers<'p>(&self, posting: &'p Posting) -> Vec<Option<&'p Terms>> {
        let kinds = posting.iter().zip(&self.comings);
        let coming = kinds.filter(|(_, coming)| **coming != Coming::ByChance(0.0));
        coming.map(|(terms, _)| terms.as_ref()).collect()
    }

    /// With the mean of the coins counted, if it hangs on rare nights and so has no interval.
    fn expected_take(&self, seatable: &[&Terms], tally: &HouseTally) -> (Figure, Option<f64>) {
        // A night could have one guest more or fewer than any that came up.
        let one_guest = |Terms { night, strategy, .. }: &&Terms| {
            (night.ante * night.rounds) as f64 * self.table.edge(*strategy).abs()
        };
        let reach = seatable.iter().map(one_guest).fold(0.0, f64::max);
        let mut take = Figure::unsolved_mean(&tally.expected_take.moments(), UNIT, reach);
        let counted = Figure::unsolved_mean(&tally.take.moments(), UNIT, 0.0).estimate;
        let is_doubtful = |counted: &Estimate| {
            take.estimate.zip(tally.expected_range).is_some_and(|(take, (lowest, highest))| {
                let hangs_on =
                    |night| take.hangs_on(night as f64 / UNIT as f64, tally.take.count());
                reach > 0.0 && (counted.is_far_from(&take) || hangs_on(lowest) || hangs_on(highest))
            })
        };
        let counted = counted.filter(is_doubtful).map(|counted| counted.value);
        take.estimate = take.estimate.map(|it| if counted.is_some() { it.bare() } else { it });
        (take, counted)
    }

    /// The most that all the chairs can ante in a round.
    fn most_staked(&self, seatable: &[&Terms]) -> f64 {
        self.room.chairs as f64
            * seatable.iter().map(|terms| terms.night.max_ante).max().unwrap_or(0) as f64
    }

    fn bank_is_safe(&self, seatable: &[&Terms]) -> bool {
        let house = &self.house;
        let worst_round = self.most_staked(seatable) * self.swing.worst_loss;
        let worst_night = worst_round * house.night_rounds as f64 + house.cost as f64;
        worst_night * house.nights as f64 <= house.bank as f64
    }

    /// Seats that share a dealer vary together, but never by more than if they were one seat.
    fn check(&self, seatable: &[&Terms], tally: &HouseTally) -> Check {
        let (swing, squares) = (&self.swing, tally.stakes_squared as f64);
        let drift =
            float(&ratio(tally.take.moments().sum - tally.expected_take.moments().sum, UNIT));
        // Expected takes are added up in floats, and rounded for each kind on each night.
        let nights = tally.take.count() as f64;
        let most_staked_in_all = (squares * nights * self.house.night_rounds as f64).sqrt();
        let rounding = 1e-9 * most_staked_in_all + nights * self.guests.len() as f64 / UNIT as f64;
        Check::of_drift(
            "the coins counted, against the stakes times their exact edges",
            (drift.abs() - rounding).max(0.0),
            swing.std_dev * swing.std_dev * squares,
            swing.reach * self.most_staked(seatable),
        )
    }
}
