//! The output of `tune` for Common Man's Hand: where to fold and raise, as checklists, a chart,
//! rules of thumb and thresholds.

use super::charts;
use super::checklist::{self, FIRST_FIT, Steps};
use crate::hand::{POSITIONS, STARTING_HANDS};
use crate::output::document::{Document, Element, Part};
use crate::output::figures::{SIMULATED, Scale};
use crate::output::grid::TextGrid;
use crate::output::odds::hand::{best_play, house_edge};
use crate::output::plot::PlotContext;
use crate::output::render::text::has_room;
use crate::output::strategies::folds_all;
use crate::output::words::{conditions, count, first_few, fixed, percent};
use crate::study::tune::{RULES_OF_THUMB, RuleOfThumb, Score, THRESHOLDS, Tuning};

const MISTAKES_SHOWN: usize = 5;

pub(crate) fn document(tuning: &Tuning) -> Document {
    let (odds, compared, advised) = (&tuning.table, tuning.compared(), tuning.advised_checklist());
    let mut document = Document::new(checklist::summary(advised, odds), conditions(&odds.label));
    let folding = compared.iter().filter(|score| score.fold_rate().0.is_one());
    let folding: Vec<_> = folding.map(|score| score.strategy().into()).collect();
    document.cautions.extend(folds_all(&folding));
    document.details = details(tuning);
    // Only a chart of decisions belongs to the answer, which can then be saved as a strategy.
    if !odds.shown().any() {
        let (key, grid) = charts::decisions(odds);
        document.support.subheading(format!("Best chart: {key}")).grid(grid);
    }

    // The rest goes above the chart if a screen has room for it. The details have it all.
    if !compared.is_empty() {
        let mut fuller = document.clone();
        fuller.support.0.insert(0, Element::Grid(scores(compared, THRESHOLDS.0)));
        if has_room(&fuller, 1) {
            document = fuller;
        } else {
            let costs: Vec<_> = compared.iter().map(|it| percent(it.cost().to_f64())).collect();
            document.lead.push(format!("What you compared costs {}.", first_few(&costs, 4)));
        }
    }
    if advised.list.lines.is_empty() {
        return document;
    }
    for has_costs in [tuning.checklists().len() > 1, false] {
        let mut fuller = Document { support: Part::default(), ..document.clone() };
        fuller.lead.insert(1, FIRST_FIT.into());
        Steps::new(&advised.list, odds).add_to(&mut fuller.support);
        if has_costs {
            fuller.support.grid(costs_by_length(tuning));
        }
        fuller.support.append(document.support.clone());
        if has_room(&fuller, usize::MAX) {
            return fuller;
        }
    }
    document
}

/// What the checklist of each length costs, in a column for each.
fn costs_by_length(tuning: &Tuning) -> TextGrid {
    let grid = TextGrid::of(tuning.checklists())
        .left("", |checklist| count(checklist.lines() as u64, "line"))
        .right("Cost over best play", |checklist| percent(checklist.score().cost().to_f64()))
        .right("House edge", |checklist| percent(checklist.score().house_edge().to_f64()));
    TextGrid::from(grid).transposed()
}

fn details(tuning: &Tuning) -> Part {
    let (odds, mut details) = (&tuning.table, Part::default());
    let context = PlotContext::standalone(odds.label.book);
    details.subheading("Checklists").bullets(tuning.checklists().iter().map(|checklist| {
        let (lines, score) = (count(checklist.lines() as u64, "line"), checklist.score());
        format!("{lines}, at a cost of {}: {}", percent(score.cost().to_f64()), score.strategy())
    }));
    details.plots([checklist::plot(&context, &tuning.simple)]);

    let mut thumbs: Vec<_> = tuning.rules_of_thumb().iter().map(RuleOfThumb::score).collect();
    thumbs.dedup_by_key(|score| score.cost());
    details.subheading("Other strategies").grid(scores(thumbs, RULES_OF_THUMB.0));
    details.grid(best_thresholds(tuning));
    if !tuning.compared().is_empty() {
        details.grid(scores(tuning.compared(), THRESHOLDS.0));
    }

    details.subheading("Best play").text(format!("{} {}", best_play(odds), house_edge(odds)));
    if odds.shown().any() {
        for (key, grid) in charts::shares(odds) {
            details.text(format!("Best chart: {key}"));
            details.grid(grid);
        }
        details.plots(charts::plots(&context, odds));
    }
    let chart = if odds.shown().any() { POSITIONS.0 } else { STARTING_HANDS.0 };
    details
        .text(format!("--out DIR saves the chart as {chart}.csv, to edit and pass to --strategy."));
    for score in tuning.compared() {
        add_mistakes(&mut details, tuning, score);
    }
    details
}

/// What each strategy gives the house. The CSV `table` has them all.
fn scores<'a>(scores: impl IntoIterator<Item = &'a Score>, table: &'static str) -> TextGrid {
    TextGrid::list(scores, table)
        .left("Strategy", Score::strategy)
        .right("Folds", |score| percent(score.fold_rate().to_f64()))
        .right("Raises", |score| score.raise_rate().map(|rate| percent(rate.to_f64())))
        .right("House\nedge", |score| percent(score.house_edge().to_f64()))
        .right("Cost over\nbest play", |score| percent(score.cost().to_f64()))
        .right(SIMULATED, |score| Scale::Percent.estimate(&score.cost))
        .into()
}

/// The best threshold of each family for folding and for raising, and raising with every hand.
pub(crate) fn best_thresholds(tuning: &Tuning) -> TextGrid {
    let every_hand = tuning.raise_thresholds().next();
    let mut raising: Vec<_> = tuning.best_raise_thresholds().chain(every_hand).collect();
    raising.sort_by_key(|score| (score.cost(), score.strategy()));
    raising.dedup_by_key(|score| score.strategy());
    scores(raising.into_iter().chain(tuning.best_thresholds()), THRESHOLDS.0)
}

/// Adds the costliest mistakes of a strategy, if it makes any.
fn add_mistakes(details: &mut Part, tuning: &Tuning, score: &Score) {
    let mistakes = tuning.mistakes(score);
    if mistakes.is_empty() {
        return;
    }
    let wrong =
        count(mistakes.len() as u64, if tuning.table.shown().any() { "position" } else { "hand" });
    details.subheading("Mistakes");
    details.text(format!("{} gets {wrong} wrong. The costliest:", score.strategy()));
    details.grid(
        TextGrid::of(mistakes.iter().take(MISTAKES_SHOWN))
            .left("Hand", |mistake| mistake.hand.to_string())
            .left("Does", |mistake| mistake.taken.to_string())
            .left("Should", |mistake| mistake.hand.best_action().to_string())
            .right("Antes lost each time", |mistake| fixed(mistake.cost_each_time, 3))
            .right("Adds to the edge", |mistake| percent(mistake.cost)),
    );
}
