//! The figures of a table of Common Man's Hand.

use super::{Category, Scorer, StartingHand};
use crate::game::{Choice, GameOdds, Label, Net, Sample, Summary, in_antes};
use crate::stats::{Check, Figure, Metric, Seat};

#[derive(Clone)]
pub(crate) struct HandOdds {
    pub label: Label,
    pub sample: Option<Sample>,
    pub seats: Vec<SeatOdds>,
    /// Per ante staked, over all seats.
    pub house_edge: Figure,
    /// Of all seats' summed result.
    pub variance: Figure,
    /// Seats are correlated, so pooling them would understate the errors: these two are seat 1's.
    pub starting_hands: Vec<StartingHandOdds>,
    pub final_hands: Vec<FinalHandOdds>,
    /// Scores other charts on the same dice.
    pub scorer: Scorer,
    pub rule_book_checks: Vec<Check>,
}

#[derive(Clone)]
pub(crate) struct SeatOdds {
    pub win_rate: Figure,
    pub push_rate: Figure,
    pub loss_rate: Figure,
    pub fold_rate: Figure,
    pub tie_rate: Figure,
    pub house_edge: Figure,
    pub element_of_risk: Figure,
    pub variance: Figure,
    /// Lowest first.
    pub payouts: Vec<PayoutOdds>,
}

#[derive(Clone)]
pub(crate) struct PayoutOdds {
    pub net: Net,
    pub probability: Figure,
    pub contribution: Figure,
}

#[derive(Clone)]
pub(crate) struct StartingHandOdds {
    pub hand: StartingHand,
    pub chance: Figure,
    pub win: Figure,
    pub tie: Figure,
    pub equity: Figure,
    pub ev_play: Figure,
}

#[derive(Clone)]
pub(crate) struct FinalHandOdds {
    pub category: Category,
    /// The odds on the play wager, in hundredths.
    pub pays: u32,
    pub ways_in_five_dice: u64,
    pub probability: Figure,
}

impl SeatOdds {
    fn named(&self) -> [(&'static str, &Figure); 8] {
        [
            ("win_rate", &self.win_rate),
            ("push_rate", &self.push_rate),
            ("loss_rate", &self.loss_rate),
            ("fold_rate", &self.fold_rate),
            ("tie_rate", &self.tie_rate),
            ("house_edge", &self.house_edge),
            ("element_of_risk", &self.element_of_risk),
            ("variance", &self.variance),
        ]
    }
}

impl StartingHandOdds {
    pub(crate) fn named(&self) -> [(&'static str, &Figure); 5] {
        [
            ("chance", &self.chance),
            ("win", &self.win),
            ("tie", &self.tie),
            ("equity", &self.equity),
            ("ev_play", &self.ev_play),
        ]
    }
}

impl GameOdds for HandOdds {
    fn label(&self) -> &Label {
        &self.label
    }

    fn sample(&self) -> Option<Sample> {
        self.sample
    }

    fn summary(&self) -> Summary<'_> {
        Summary {
            win_rates: self.seats.iter().map(|seat| &seat.win_rate).collect(),
            house_edge: &self.house_edge,
            first_mover_advantage: None,
            main_figure: &self.house_edge,
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        let seats = (1..).zip(&self.seats);
        let table = [("house_edge", &self.house_edge), ("variance", &self.variance)];
        (seats.flat_map(|(seat, odds)| Metric::all(Seat::Number(seat), odds.named())))
            .chain(Metric::all(Seat::Table, table))
            .collect()
    }

    fn other_checks(&self) -> Vec<Check> {
        let starting_hands = self.starting_hands.iter().flat_map(|odds| {
            odds.named().map(|(name, figure)| {
                figure.check(format_args!("{name} of starting hand {}", odds.hand))
            })
        });
        let final_hands = self.final_hands.iter().map(|odds| {
            odds.probability.check(format_args!("probability of {}", odds.category.name()))
        });
        let payouts = (1..).zip(&self.seats).flat_map(|(seat, odds)| {
            odds.payouts.iter().map(move |PayoutOdds { net, probability, .. }| {
                probability
                    .check(format_args!("probability of seat {seat} netting {}", in_antes(*net)))
            })
        });
        let sampled = starting_hands.chain(final_hands).chain(payouts).flatten();
        sampled.chain(self.rule_book_checks.iter().cloned()).collect()
    }
}
