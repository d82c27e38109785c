//! What is said of Cretzer Craps.

mod odds;

pub(crate) use odds::fair_antes;

use super::game::{GameView, Titles};
use crate::craps::CrapsOdds;
use crate::error::Result;
use crate::output::document::{Document, Grid};
use crate::output::page::{Section, Topic};
use crate::output::plot;
use crate::output::plot::Frame;
use crate::output::words::{percent, round_percent};
use crate::scenario::Scenario;
use crate::stats::Figure;
use crate::study::report::{CrossCheck, Finished, GameStudy};

impl GameView for CrapsOdds {
    fn odds(&self, scenario: &Scenario) -> Result<Document> {
        odds::odds(self, scenario)
    }

    fn figures(&self) -> Grid {
        odds::table_figures(self)
    }

    fn add_wagers(&self, _: &mut Document) {}

    fn edge(&self) -> String {
        match self.house_edge.counted().to_f64() {
            0.0 => "The house takes no rake, so its edge is exactly 0.".into(),
            rake => {
                format!(
                    "The house edge is the rake: exactly {} of every ante.",
                    round_percent(rake)
                )
            }
        }
    }

    /// Of the smallest table, and of those that limits are given for.
    fn answers(&self, Finished { game, depth, .. }: Finished) -> Vec<(Topic, String)> {
        let chairs = depth.decision.given.advice.as_ref().map(|advice| advice.crowd.chairs);
        let sizes = [Some(self.label.players), Some(depth.limits.label.players), chairs];
        let tables =
            game.by_table_size().filter(|it| sizes.contains(&Some(it[0].scenario.players)));
        let going_first = tables.map(|table| (Topic::Play, first_roller(table)));
        std::iter::once((Topic::Edge, self.edge())).chain(going_first).collect()
    }

    fn play(&self, Finished { game, depth, .. }: Finished, frame: &Frame) -> Section {
        let mut section = Section::new(Topic::Play, "Who gains from going first");
        section.shown.text("The first roller's chance to win:");
        section.shown.grid(first_rollers(game));
        let mut sizes = game.by_table_size();
        let table = sizes.find(|it| it[0].scenario.players == depth.limits.label.players);
        let lines =
            table.into_iter().flatten().map(|it| (kind_of_table(it), it.fast.summary().win_rates));
        section.shown.plot(plot::win_rate_by_place(frame, &lines.collect::<Vec<_>>()));
        section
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

/// Takes one table size under its own dice, and under the other kind.
fn first_roller(tables: &[CrossCheck]) -> String {
    let [own, other] = [&tables[0], &tables[tables.len() - 1]].map(|it| it.fast.summary());
    let players = tables[0].scenario.players;
    // Only two players' chances make a fraction that is worth reading.
    let wins = |rates: &[&Figure]| match players {
        2 => odds::share(rates[0].counted()),
        _ => percent(rates[0].counted().to_f64()),
    };
    format!(
        "With {players} players {}: the first roller wins {} against a fair {}, or {} if the table {}.",
        odds::effect(own.main_figure.counted()),
        wins(&own.win_rates),
        percent(1.0 / players as f64),
        wins(&other.win_rates),
        tables[tables.len() - 1].scenario.rules.reading()
    )
}

/// At each table size, under each kind of dice.
fn first_rollers(game: &GameStudy) -> Grid {
    let kinds = game.by_table_size().next().unwrap_or_default().iter().map(kind_of_table);
    let wins = |it: &CrossCheck| percent(it.fast.summary().win_rates[0].counted().to_f64());
    let rows = game.by_table_size().map(|table| {
        let players = table[0].scenario.players;
        [players.to_string(), percent(1.0 / players as f64)]
            .into_iter()
            .chain(table.iter().map(wins))
    });
    Grid::new(["Players", "A fair share"].map(String::from).into_iter().chain(kinds), rows)
}
