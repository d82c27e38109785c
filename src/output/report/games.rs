//! The parts of the report that differ between the games.

use super::plots;
use crate::craps::CrapsOdds;
use crate::hand::HandOdds;
use crate::output::document::{Document, Part};
use crate::output::grid::TextGrid;
use crate::output::odds::{self, craps, hand};
use crate::output::plot::PlotContext;
use crate::output::tune::checklist::{self, FIRST_FIT, Steps};
use crate::output::tune::{charts, hand as tune};
use crate::output::words::percent;
use crate::scenario::AnyOdds;
use crate::study::report::{CrossCheck, RuleSetStudy};

pub(super) fn add_maths_sheet(details: &mut Part, RuleSetStudy { main, depth, .. }: RuleSetStudy) {
    match &main.fast {
        AnyOdds::Hand(odds) => hand::add_maths_sheet(details, odds),
        // Chair 1's returns differ from the table's if it always starts.
        AnyOdds::Craps(_) => odds::add_maths_sheet(details, &[("Chair 1", &depth.returns)], None),
    }
}

/// The topic of how the game is best played, or of whom it favours, with its title.
pub(super) fn play(study: RuleSetStudy, context: &PlotContext) -> (&'static str, Document) {
    match &study.main.fast {
        AnyOdds::Hand(odds) => ("When to fold", folding(odds, study, context)),
        AnyOdds::Craps(odds) => ("Going first", going_first(odds, study, context)),
    }
}

fn folding(odds: &HandOdds, study: RuleSetStudy, context: &PlotContext) -> Document {
    let (mut topic, mut plots) = (Document::default(), charts::plots(context, odds).into_iter());
    topic.support.plots(plots.next());
    topic.support.text(hand::best_play(odds));
    if let Some(tuning) = &study.depth.tuning {
        let advised = tuning.advised_checklist();
        let details = topic.details.subheading("Simple ways to play");
        details.text(checklist::summary(advised, odds));
        if !advised.list.lines.is_empty() {
            details.text(FIRST_FIT);
            Steps::new(&advised.list, odds).add_to(details);
        }
        details.grid(tune::best_thresholds(tuning));
        details.plots(plots.chain([plots::edge_by_threshold(context, tuning)]));
    }
    topic
}

fn going_first(odds: &CrapsOdds, study: RuleSetStudy, context: &PlotContext) -> Document {
    // Each size of table was played with the dice in the rules, and then with the other kind.
    let sizes: Vec<_> = study.game.by_table_size().collect();
    let kind = |table: &CrossCheck| format!("Table {}", table.scenario.rules.reading());
    let drawn =
        sizes.iter().find(|size| size[0].scenario.players == study.depth.limits.label.players);
    let lines =
        drawn.into_iter().copied().flatten().map(|it| (kind(it), it.fast.summary().win_rates));
    let mut topic = Document::default();
    topic.support.plots([plots::win_rate_by_place(context, &lines.collect::<Vec<_>>())]);
    topic.support.text(craps::opening_roll(odds));

    let mut grid = TextGrid::of(&sizes)
        .right("Players", |size| size[0].scenario.players.to_string())
        .right("A fair share", |size| percent(1.0 / size[0].scenario.players as f64));
    for (at, table) in sizes[0].iter().enumerate() {
        grid = grid.right(&kind(table), |size| {
            size.get(at)?.fast.summary().win_rates[0].exact_value().map(percent)
        });
    }
    topic.details.subheading("The first roller's chance to win").grid(grid);
    topic
}
