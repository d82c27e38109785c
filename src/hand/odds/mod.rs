//! The figures of a table of Common Man's Hand.

pub(super) mod figures;
pub(super) mod scoring;
pub(super) mod tables;

use self::scoring::Scorer;
use super::outcome::{Action, Category};
use super::payout::WagerResult;
use super::strategy::StartingHand;
use crate::game::{Choice, GameOdds, Label, Net, Returns, Sample, Summary, in_antes};
use crate::stats::{Check, Figure, Metric, Ratio, Seat};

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
    /// Seat 1's two wagers, hand by hand. The side bet is there if it has a prize.
    pub ante: WagerOdds,
    pub side: Option<WagerOdds>,
    /// The antes that each seat puts on the side bet.
    pub side_bet: u8,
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
    pub return_to_player: Figure,
    /// These two only where the rules have the wager.
    pub raise_rate: Option<Figure>,
    pub side: Option<SideOdds>,
    /// Lowest first.
    pub payouts: Vec<PayoutOdds>,
}

/// Per coin of side bet.
#[derive(Clone)]
pub(crate) struct SideOdds {
    pub edge: Figure,
    pub hit_rate: Figure,
    pub variance: Figure,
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
    /// Blank where the rules have no raise.
    pub ev_raise: Figure,
}

#[derive(Clone)]
pub(crate) struct FinalHandOdds {
    pub category: Category,
    /// Its prize of each kind, in hundredths.
    pub pays: u32,
    pub bonus: u32,
    pub side: u32,
    pub ways_in_five_dice: u64,
    pub probability: Figure,
}

/// One wager taken alone: the ante with all that rides on it, or one coin of side bet.
#[derive(Clone)]
pub(crate) struct WagerOdds {
    /// Highest category first.
    pub lines: Vec<ReturnLineOdds>,
    pub returns: Returns,
}

/// One way for a wager to end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ReturnLine {
    pub category: Category,
    pub verdict: WagerResult,
    /// For a wager that it bears on.
    pub action: Option<Action>,
    pub net: Net,
    staked: u64,
}

#[derive(Clone)]
pub(crate) struct ReturnLineOdds {
    pub line: ReturnLine,
    pub probability: Figure,
    pub contribution: Figure,
}

impl WagerOdds {
    /// What rounds that end with this category add to the player's expected result.
    pub(crate) fn contribution(&self, category: Category) -> Ratio {
        let lines = self.lines.iter().filter(|odds| odds.line.category == category);
        lines.fold(Ratio::ZERO, |sum, odds| sum + &odds.contribution.counted().0)
    }
}

impl HandOdds {
    pub(crate) fn may_raise(&self) -> bool {
        self.seats[0].raise_rate.is_some()
    }
}

impl SeatOdds {
    fn named(&self) -> impl Iterator<Item = (&'static str, &Figure)> {
        let side = self.side.iter().flat_map(|SideOdds { edge, hit_rate, variance }| {
            [("side_edge", edge), ("side_hit_rate", hit_rate), ("side_variance", variance)]
        });
        let always = [
            ("win_rate", &self.win_rate),
            ("push_rate", &self.push_rate),
            ("loss_rate", &self.loss_rate),
            ("fold_rate", &self.fold_rate),
            ("tie_rate", &self.tie_rate),
            ("house_edge", &self.house_edge),
            ("element_of_risk", &self.element_of_risk),
            ("variance", &self.variance),
            ("return_to_player", &self.return_to_player),
        ];
        always.into_iter().chain(self.raise_rate.iter().map(|it| ("raise_rate", it))).chain(side)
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

    /// Apart from the rest, because its columns follow all of theirs.
    pub(crate) fn named_raise(&self) -> [(&'static str, &Figure); 1] {
        [("ev_raise", &self.ev_raise)]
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
        let of_seat = |(seat, odds)| {
            SeatOdds::named(odds).flat_map(move |named| Metric::all(Seat::Number(seat), [named]))
        };
        seats.flat_map(of_seat).chain(Metric::all(Seat::Table, table)).collect()
    }

    fn other_checks(&self) -> Vec<Check> {
        let starting_hands = self.starting_hands.iter().flat_map(|odds| {
            odds.named().into_iter().chain(odds.named_raise()).map(move |(name, figure)| {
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
