//! The results for a table of Common Man's Hand, as types. Each [`Figure`] holds an exact value
//! and, after a simulation, an estimate.
//!
//! [`figures`] computes them, [`tables`] lays them out, and [`scoring`] scores other charts on the
//! same dice. A seat's new metric needs a field in [`SeatOdds`], a name in [`SeatOdds::named`], and
//! its value in `figures::seat_odds`.

pub(super) mod figures;
pub(super) mod scoring;
pub(super) mod tables;

use self::scoring::Scorer;
use super::outcome::{Action, Category};
use super::payout::WagerResult;
use super::position::StartingHand;
use super::shown::Shown;
use crate::game::{Choice, GameOdds, Label, Net, Returns, Sample, Summary, in_antes};
use crate::stats::{Check, Figure, Metric, Ratio, Seat};

/// Every figure of one table.
#[derive(Clone)]
pub(crate) struct HandOdds {
    pub label: Label,
    pub sample: Option<Sample>,
    pub seats: Vec<SeatOdds>,
    /// The house edge per coin of ante, averaged over the seats.
    pub house_edge: Figure,
    /// The variance of the seats' summed net result.
    pub variance: Figure,
    /// The odds of each starting hand. These and `final_hands` are estimated from seat 1 alone,
    /// because seats are correlated and pooling them would understate the errors.
    pub starting_hands: Vec<StartingHandOdds>,
    pub final_hands: Vec<FinalHandOdds>,
    /// What seat 1's ante returns, category by category.
    pub ante: WagerOdds,
    /// What the side bet returns, if it has a prize.
    pub side: Option<WagerOdds>,
    /// The antes that each seat puts on the side bet.
    pub side_bet: u8,
    /// Scores other charts on the same dice.
    pub scorer: Scorer,
    /// The direct comparisons with the plain route. It is empty if nothing was simulated.
    pub plain_route_checks: Vec<Check>,
}

/// One seat's metrics, and the distribution of its net result.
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
    /// `None` if the rules have no raise.
    pub raise_rate: Option<Figure>,
    /// `None` if the side bet has no prize.
    pub side: Option<SideOdds>,
    /// Each possible net result, lowest first.
    pub payouts: Vec<LineOdds<Net>>,
}

/// The side bet's metrics, per coin staked on it.
#[derive(Clone)]
pub(crate) struct SideOdds {
    pub edge: Figure,
    pub hit_rate: Figure,
    pub variance: Figure,
}

/// A probability in whole numbers. All those of one distribution have the same `out_of`.
#[derive(Clone, Copy)]
pub(crate) struct Ways {
    pub ways: u64,
    pub out_of: u64,
}

/// One `line` of a distribution of results, with its probability. Its `contribution` is that times
/// its net result, which is its part of the expected result.
#[derive(Clone)]
pub(crate) struct LineOdds<Line> {
    pub line: Line,
    pub ways: Ways,
    pub probability: Figure,
    pub contribution: Figure,
}

impl<Line> LineOdds<Line> {
    fn named(&self) -> [(&'static str, &Figure); 2] {
        [("probability", &self.probability), ("contribution", &self.contribution)]
    }
}

#[derive(Clone)]
pub(crate) struct StartingHandOdds {
    /// The hand, valued as if no dice were shown.
    pub hand: StartingHand,
    /// For each action, the number of ways to roll a round with this hand in which it is best.
    pub best_ways: [u64; Action::COUNT],
    pub chance: Figure,
    pub win: Figure,
    pub tie: Figure,
    pub equity: Figure,
    pub ev_play: Figure,
    /// An empty figure if the rules have no raise.
    pub ev_raise: Figure,
}

/// How often a seat ends with one category, whether or not it folds.
#[derive(Clone)]
pub(crate) struct FinalHandOdds {
    pub category: Category,
    /// The category's prize of each kind, in hundredths.
    pub pays: u32,
    pub bonus: u32,
    pub side: u32,
    pub ways_in_five_dice: u64,
    pub ways: Ways,
    pub probability: Figure,
}

/// The odds of one wager taken alone. That is either the ante, with the play wager, raise and bonus
/// that go with it, or one coin of side bet.
#[derive(Clone)]
pub(crate) struct WagerOdds {
    /// Each way for the wager to end, highest category first.
    pub lines: Vec<ReturnLineOdds>,
    pub returns: Returns,
}

/// One way for a wager to end, which is one row of the table `returns`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ReturnLine {
    pub category: Category,
    pub verdict: WagerResult,
    /// `None` for the side bet, which does not depend on the action.
    pub action: Option<Action>,
    pub net: Net,
    /// The antes that were staked.
    staked: u64,
}

pub(crate) type ReturnLineOdds = LineOdds<ReturnLine>;

impl WagerOdds {
    /// What the rounds that end with `category` add to the player's expected result.
    pub(crate) fn contribution(&self, category: Category) -> Ratio {
        let lines = self.lines.iter().filter(|odds| odds.line.category == category);
        lines.fold(Ratio::ZERO, |sum, odds| sum + &odds.contribution.counted().0)
    }
}

impl HandOdds {
    pub(crate) fn sides(&self) -> u8 {
        self.scorer.positions[0].ace
    }

    pub(crate) fn shown(&self) -> Shown {
        self.scorer.positions[0].view.shown()
    }

    pub(crate) fn may_raise(&self) -> bool {
        self.seats[0].raise_rate.is_some()
    }
}

impl SeatOdds {
    /// The seat's metrics with their names, in the order of the table `metrics`.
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
    /// What best play does with this hand, unless that depends on the dice that are shown.
    pub(crate) fn best_action(&self) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.best_ways[action as usize] == self.hand.ways)
    }

    pub(crate) fn named(&self) -> [(&'static str, &Figure); 5] {
        [
            ("chance", &self.chance),
            ("win", &self.win),
            ("tie", &self.tie),
            ("equity", &self.equity),
            ("ev_play", &self.ev_play),
        ]
    }

    /// This is separate from [`Self::named`] because its columns come after all the others in the
    /// table `starting-hands`.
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
        let mut metrics = Vec::new();
        for (seat, odds) in (1..).map(Seat::Number).zip(&self.seats) {
            metrics.extend(odds.named().map(|(name, figure)| Metric::new(seat, name, figure)));
        }
        let table = [("house_edge", &self.house_edge), ("variance", &self.variance)];
        metrics.extend(Metric::all(Seat::Table, table));
        metrics
    }

    fn other_checks(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for odds in &self.starting_hands {
            for (name, figure) in odds.named().into_iter().chain(odds.named_raise()) {
                checks.extend(figure.check(format_args!("{name} of starting hand {}", odds.hand)));
            }
        }
        for FinalHandOdds { category, probability, .. } in &self.final_hands {
            checks.extend(probability.check(format_args!("probability of {}", category.name())));
        }
        for (seat, odds) in (1..).zip(&self.seats) {
            for LineOdds { line: net, probability, .. } in &odds.payouts {
                let name = format_args!("probability of seat {seat} netting {}", in_antes(*net));
                checks.extend(probability.check(name));
            }
        }
        checks.extend_from_slice(&self.plain_route_checks);
        checks
    }
}
