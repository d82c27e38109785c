//! The results for a table of Cretzer Craps, and their tables.
//!
//! A new metric needs a field here, a name in `metrics`, and its value in `game::figures`.

use crate::game::{GameOdds, Label, METRICS, Net, Sample, Summary, UNIT, in_coins, metrics_table};
use crate::stats::{Check, Figure, Metric, Ratio, Seat, float, ratio};
use crate::tables::{Layout, Row, Table, figure_cells, tables_from};

/// Every figure of one table. Each holds an exact value and, after a simulation, an estimate.
#[derive(Clone)]
pub(crate) struct CrapsOdds {
    pub label: Label,
    pub sample: Option<Sample>,
    /// The odds of each place in the turn order.
    pub places: Vec<PlaceOdds>,
    /// The odds of each chair, before the roll for who starts.
    pub chairs: Vec<ChairOdds>,
    /// Whether every chair is as likely to start as any other.
    pub start_is_rolled: bool,
    /// The first roller's chance to win, less one over the number of players.
    pub first_mover_advantage: Figure,
    pub house_edge: Figure,
    /// The cut at the table's ante and at the usual ones, lowest first.
    pub cuts: Vec<CutAtAnte>,
    pub rolls_per_game: Figure,
    pub last_standing_rate: Figure,
}

/// What the house keeps from one game.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CutAtAnte {
    pub ante: u64,
    pub pot: u64,
    /// In millionths of a coin.
    pub cut: Net,
}

impl CutAtAnte {
    /// What the winner is handed, in millionths of a coin.
    pub(crate) fn paid(self) -> Net {
        (self.pot * UNIT) as Net - self.cut
    }

    /// The winner's net result, in millionths of a coin.
    pub(crate) fn winnings(self) -> Net {
        self.paid() - (self.ante * UNIT) as Net
    }

    pub(crate) fn house_edge(self) -> Ratio {
        ratio(self.cut, self.pot * UNIT)
    }
}

#[derive(Clone)]
pub(crate) struct PlaceOdds {
    pub win_rate: Figure,
    pub house_edge: Figure,
    /// The ante at which this place would break even without a cut, if the average ante is 1.
    pub fair_ante: Figure,
}

#[derive(Clone)]
pub(crate) struct ChairOdds {
    pub start_rate: Figure,
    pub win_rate: Figure,
}

impl ChairOdds {
    pub(crate) fn named(&self) -> [(&'static str, &Figure); 2] {
        [("start_rate", &self.start_rate), ("win_rate", &self.win_rate)]
    }
}

impl GameOdds for CrapsOdds {
    fn label(&self) -> &Label {
        &self.label
    }

    fn sample(&self) -> Option<Sample> {
        self.sample
    }

    fn summary(&self) -> Summary<'_> {
        Summary {
            win_rates: self.places.iter().map(|place| &place.win_rate).collect(),
            house_edge: &self.house_edge,
            first_mover_advantage: Some(&self.first_mover_advantage),
            main_figure: &self.first_mover_advantage,
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        let places = (1..).zip(&self.places).flat_map(|(place, odds)| {
            let PlaceOdds { win_rate, house_edge, fair_ante } = odds;
            Metric::all(
                Seat::Number(place),
                [("win_rate", win_rate), ("house_edge", house_edge), ("fair_ante", fair_ante)],
            )
        });
        let table = [
            ("first_mover_advantage", &self.first_mover_advantage),
            ("house_edge", &self.house_edge),
            ("rolls_per_game", &self.rolls_per_game),
            ("last_standing_rate", &self.last_standing_rate),
        ];
        places.chain(Metric::all(Seat::Table, table)).collect()
    }

    fn other_checks(&self) -> Vec<Check> {
        let checks = (1..).zip(&self.chairs).flat_map(|(chair, odds)| {
            odds.named().map(|(name, figure)| figure.check(format_args!("{name} of chair {chair}")))
        });
        checks.flatten().collect()
    }
}

/// Each table's name, and the function that lays it out. `cuts` has no estimates, so a simulation
/// leaves it out.
pub(crate) fn layouts(is_simulated: bool) -> &'static [Layout<CrapsOdds>] {
    const ALL: &[Layout<CrapsOdds>] =
        &[(METRICS, |odds| metrics_table(&odds.flattened())), ("chairs", chairs), ("cuts", cuts)];
    if is_simulated { &ALL[..ALL.len() - 1] } else { ALL }
}

tables_from!(CrapsOdds, |odds| layouts(odds.sample.is_some()));

fn chairs(odds: &CrapsOdds) -> Table {
    let rows = (1usize..).zip(&odds.chairs).map(|(number, chair)| {
        Row::new().with("chair", number).join(figure_cells(&chair.named(), odds.sample.is_some()))
    });
    Table::new(rows)
}

fn cuts(odds: &CrapsOdds) -> Table {
    let rows = odds.cuts.iter().map(|at| {
        let (cut, edge) = (in_coins(at.cut.into()), float(&at.house_edge()));
        [at.ante.into(), at.pot.into(), cut.into(), edge.into()]
    });
    Table::with_columns(["ante", "pot", "cut", "house_edge"], rows)
}
