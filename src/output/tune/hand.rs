//! The output of `tune` for Common Man's Hand: where to fold and raise, as rules of thumb, a chart
//! and thresholds.

use super::charts;
use crate::hand::{POSITIONS, STARTING_HANDS, Shown};
use crate::output::document::{Document, Part};
use crate::output::figures::{SIMULATED, Scale};
use crate::output::grid::TextGrid;
use crate::output::odds::hand::{best_play, house_edge};
use crate::output::plot::PlotContext;
use crate::output::strategies::folds_all;
use crate::output::words::{conditions, count, fixed, percent};
use crate::study::tune::{Condition, Rule, RuleOfThumb, Score, Tuning, When};

const MISTAKES_SHOWN: usize = 5;

/// The chart of a larger die leaves no room in the answer for the rules of thumb.
const MAX_SIDES_BESIDE_RULES: u8 = 12;

pub(crate) fn document(tuning: &Tuning) -> Document {
    let (odds, compared) = (&tuning.table, tuning.compared());
    let lead = rule_of_thumb_advice(tuning.best_rule_of_thumb()).join(" ");
    let mut document = Document::new(lead, conditions(&odds.label));
    let Document { cautions, support, details, .. } = &mut document;
    let folding = compared.iter().filter(|score| score.fold_rate().0.is_one());
    cautions.extend(folds_all(&folding.map(|score| score.strategy().into()).collect::<Vec<_>>()));

    let mut thumbs: Vec<_> = tuning.rules_of_thumb().iter().map(RuleOfThumb::score).collect();
    thumbs.dedup_by_key(|score| score.cost());
    if !compared.is_empty() {
        support.grid(scores(compared, "thresholds"));
    }
    if compared.is_empty() && (odds.shown().any() || odds.sides() <= MAX_SIDES_BESIDE_RULES) {
        support.grid(scores(thumbs, "rules-of-thumb"));
    } else {
        details.subheading("Rules of thumb").grid(scores(thumbs, "rules-of-thumb"));
    }
    // Only a chart of decisions belongs to the answer, which can then be saved as a strategy.
    let charts = match odds.shown().any() {
        true => details.subheading("Best play"),
        false => support,
    };
    for (key, grid) in charts::grids(odds).into_iter().chain(charts::raises(odds)) {
        if odds.shown().any() {
            charts.text(format!("Best chart: {key}"));
        } else {
            charts.subheading(format!("Best chart: {key}"));
        }
        charts.grid(grid);
    }
    if odds.shown().any() {
        details.plots(charts::plots(&PlotContext::standalone(odds.label.book), odds));
    }
    let chart = if odds.shown().any() { POSITIONS.0 } else { STARTING_HANDS.0 };
    details.subheading("Thresholds").grid(best_thresholds(tuning));
    details.text(format!("{} {}", best_play(odds), house_edge(odds)));
    details
        .text(format!("--out DIR saves the chart as {chart}.csv, to edit and pass to --strategy."));
    for score in compared {
        add_mistakes(details, tuning, score);
    }
    document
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
    scores(raising.into_iter().chain(tuning.best_thresholds()), "thresholds")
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

/// Words a rule of thumb as one would say it to a player, sentence by sentence.
fn rule_in_words(Rule { play, raise, sides, shown }: &Rule) -> Vec<String> {
    let any = |conditions: &[Condition]| {
        let clauses: Vec<_> = conditions.iter().map(|&it| clause(it, *sides, *shown)).collect();
        // Clauses that are parted by a comma read as if they must both hold.
        match clauses.len() {
            1 => clauses.concat(),
            _ => format!("any one of these is true: {}", clauses.join("; ")),
        }
    };
    let raising = match raise {
        When::Always => return vec!["Always raise.".into()],
        When::Never => None,
        When::AnyOf(conditions) => Some(format!("Raise if {}.", any(conditions))),
    };
    let (playing, rest) = match (raising.is_some(), play) {
        (false, When::Always) => (None, "Never fold."),
        (false, When::Never) => (None, "Always fold."),
        (true, When::Always) => (None, "Play the rest, and never fold."),
        (true, When::Never) => (None, "Fold the rest."),
        (false, When::AnyOf(play)) => (Some(format!("Play if {}.", any(play))), "Fold the rest."),
        (true, When::AnyOf(play)) => {
            (Some(format!("Otherwise play if {}.", any(play))), "Fold the rest.")
        }
    };
    [raising, playing, Some(rest.into())].into_iter().flatten().collect()
}

/// Words a rule of thumb, and what it costs against best play.
pub(crate) fn rule_of_thumb_advice(thumb: &RuleOfThumb) -> Vec<String> {
    let score = thumb.score();
    let never_raises = score.raise_rate().is_some() && thumb.rule.raise == When::Never;
    let cost = match score.cost().0.is_zero() {
        true => "No way of playing does better.".into(),
        false => format!(
            "On average this costs {} of the ante more than best play.",
            percent(score.cost().to_f64())
        ),
    };
    let never_raises = never_raises.then(|| "Never raise.".into());
    rule_in_words(&thumb.rule).into_iter().chain(never_raises).chain([cost]).collect()
}

fn clause(condition: Condition, sides: u8, shown: Shown) -> String {
    let from =
        |least, top| if least == top { format!("{top}") } else { format!("at least {least}") };
    let dealers = |which: &str| match shown.dealer {
        1 => "the dealer's shown die".into(),
        _ => format!("the dealer's {which} die"),
    };
    match condition {
        Condition::SumFrom(least) => format!("your dice add up to {}", from(least, 2 * sides)),
        Condition::HighFrom(least) => format!("either of your dice is {}", from(least, sides)),
        Condition::LowFrom(least) => format!("both your dice are {}", from(least, sides)),
        Condition::GapUpTo(most) => format!("your dice are at most {most} apart"),
        Condition::Pair if shown.board > 0 => "your own two dice are a pair".into(),
        Condition::Pair => "you have a pair".into(),
        Condition::HighOverDealersHigh => format!("your higher die is above {}", dealers("higher")),
        Condition::HighOverDealersLow => format!("your higher die is above {}", dealers("lower")),
        Condition::LowOverDealersLow => format!("your lower die is above {}", dealers("lower")),
        Condition::DealersHighUpTo(most) => format!("{} is at most {most}", dealers("higher")),
        Condition::MatchesBoard => "one of your dice matches a die on the board".into(),
    }
}
