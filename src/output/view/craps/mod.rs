//! What is said of Cretzer Craps.

mod odds;

pub(crate) use odds::fair_antes;

use super::game::{GameView, Titles};
use crate::craps::CrapsOdds;
use crate::error::Result;
use crate::output::document::{Document, Grid};
use crate::output::table::Table;
use crate::output::words::{percent, round_percent, signed};
use crate::output::{plot, tables};
use crate::scenario::Scenario;
use crate::study::report::{CrossCheck, Finished, GameStudy};

impl GameView for CrapsOdds {
    fn odds(&self, scenario: &Scenario) -> Result<Document> {
        odds::odds(self, scenario)
    }

    fn tables(&self) -> Vec<Table> {
        vec![tables::craps::chairs(self)]
    }

    fn figures(&self) -> Grid {
        odds::table_figures(self)
    }

    fn add_wagers(&self, _: &mut Document) {}

    fn answers(&self, Finished { game, .. }: Finished) -> Vec<String> {
        let edge = match self.house_edge.counted().to_f64() {
            0.0 => "The house takes no rake, so its edge is exactly 0.".into(),
            rake => {
                format!(
                    "The house edge is the rake: exactly {} of every ante.",
                    round_percent(rake)
                )
            }
        };
        let mut tables = game.by_table_size();
        let smallest_and_largest = [tables.next(), tables.last()].into_iter().flatten();
        std::iter::once(edge).chain(smallest_and_largest.map(first_roller)).collect()
    }

    fn add_play(&self, document: &mut Document, Finished { game, .. }: Finished) {
        document.subheading("Who gains from going first");
        document.text("The first roller's chance to win, less a fair share:");
        document.grid(advantages(game));
        let largest = game.by_table_size().last().unwrap_or_default();
        let tables: Vec<_> =
            largest.iter().map(|it| (kind_of_table(it), it.fast.summary().win_rates)).collect();
        document.plot(plot::win_rate_by_place(&game.name, &tables));
    }

    fn titles(&self) -> Titles {
        Titles {
            variant: "Dice",
            main_figure: "First-mover advantage",
            main_figure_in_brief: "First mover",
        }
    }

    fn variant(&self, scenario: &CrossCheck) -> String {
        scenario.scenario.rules.reading_name().into()
    }
}

fn kind_of_table(table: &CrossCheck) -> String {
    format!("Table {}", table.scenario.rules.reading())
}

/// Takes one table size under each kind of dice.
fn first_roller(tables: &[CrossCheck]) -> String {
    let clause = |it: &CrossCheck| {
        let wins = odds::share(it.fast.summary().win_rates[0].counted());
        format!("{wins} if the table {}", it.scenario.rules.reading())
    };
    let players = tables[0].scenario.players;
    format!(
        "With {players} players the first roller wins {}; a fair share is {}.",
        tables.iter().map(clause).collect::<Vec<_>>().join(", and "),
        percent(1.0 / players as f64)
    )
}

/// The first-mover advantage at each table size, under each kind of dice.
fn advantages(game: &GameStudy) -> Grid {
    let kinds = game.by_table_size().next().unwrap_or_default().iter().map(kind_of_table);
    let advantage =
        |it: &CrossCheck| signed(percent(it.fast.summary().main_figure.counted().to_f64()));
    let rows = game.by_table_size().map(|table| {
        std::iter::once(table[0].scenario.players.to_string()).chain(table.iter().map(advantage))
    });
    Grid::new(std::iter::once("Players".to_owned()).chain(kinds), rows)
}
