//! The output of `tune` for Common Man's Hand: where to fold and raise, as rules of thumb, a chart
//! and thresholds.

use super::charts;
use crate::hand::{Action, HandOdds, POSITIONS, STARTING_HANDS, Shown};
use crate::output::document::{Document, TextGrid};
use crate::output::figures::{SIMULATED, Scale};
use crate::output::odds::hand::{best_play, house_edge};
use crate::output::plot::PlotContext;
use crate::output::strategies::folds_all;
use crate::output::words::{conditions, count, fixed, percent};
use crate::stats::Fraction;
use crate::study::tune::{Condition, Mistake, Rule, RuleOfThumb, Score, Tuning, When};

const MISTAKES_SHOWN: usize = 5;

pub(crate) fn document(tuning: &Tuning) -> Document {
    let answer = rule_of_thumb_advice(tuning.best_rule_of_thumb()).join(" ");
    let mut document = Document::with_answer(answer, conditions(&tuning.table.label));
    add_rules_of_thumb(&mut document, tuning);
    document.text(format!("{} {}", best_play(&tuning.table), house_edge(&tuning.table)));
    let may_raise = tuning.table.may_raise();
    add_charts(&mut document, &tuning.table);
    for score in tuning.compared() {
        document.subheading(format!("Against best play: {}", score.strategy()));
        add_comparison(&mut document, tuning, score);
    }
    if may_raise {
        document.subheading("Where to raise: the cost is the house edge above best play's");
        add_raise_thresholds(&mut document, tuning);
    }
    let never = if may_raise { " that never raise" } else { "" };
    document.subheading(format!(
        "Best thresholds{never}: the cost is the house edge above best play's"
    ));
    let rows = tuning.best_thresholds().map(|score| row(score, Some(score.fold_rate())));
    document.grid(TextGrid::new(["Plays with", "Folds", "House edge", "Cost", SIMULATED], rows));
    let chart = if tuning.table.shown().any() { POSITIONS.0 } else { STARTING_HANDS.0 };
    document.text(format!(
        "--table thresholds lists every threshold. --out DIR saves the chart as {chart}.csv, to \
         edit and pass back to --strategy."
    ));
    document
}

/// Lists the rules of thumb, skipping any that costs the same as the one before. If the best rule
/// has no conditions, such as "Never fold", the answer has said enough and nothing is added.
fn add_rules_of_thumb(document: &mut Document, tuning: &Tuning) {
    let mut rules: Vec<_> = tuning.rules_of_thumb().iter().collect();
    rules.dedup_by_key(|thumb| thumb.score().cost());
    let Rule { play, raise, .. } = &tuning.best_rule_of_thumb().rule;
    if [play, raise].iter().any(|when| matches!(when, When::AnyOf(_))) {
        document.subheading("Rules of thumb: the cost is the house edge above best play's");
        document.bullets(rules.iter().map(|it| rule_in_words(&it.rule).join(" ")));
        let rows = rules.iter().map(|it| {
            let score = it.score();
            [score.strategy().into(), percent(score.cost().to_f64())]
        });
        document.grid(TextGrid::new(["As a strategy", "Cost"], rows));
    }
}

/// The row for one strategy. `rate` is how often it folds or raises.
fn row(score: &Score, rate: Option<&Fraction>) -> [String; 5] {
    [
        score.strategy().into(),
        Scale::Percent.exact(rate.map(Fraction::to_f64)),
        percent(score.house_edge().to_f64()),
        percent(score.cost().to_f64()),
        Scale::Percent.estimate(&score.cost),
    ]
}

/// Adds the best raise threshold of each family, and the cost of raising with every hand.
pub(crate) fn add_raise_thresholds(document: &mut Document, tuning: &Tuning) {
    let every_hand = tuning.raise_thresholds().next();
    let mut scores: Vec<_> = tuning.best_raise_thresholds().chain(every_hand).collect();
    scores.sort_by_key(|score| (score.cost(), score.strategy()));
    scores.dedup_by_key(|score| score.strategy());
    let rows = scores.into_iter().map(|score| row(score, score.raise_rate()));
    document.grid(TextGrid::new(["Strategy", "Raises", "Edge", "Cost", SIMULATED], rows));
}

/// Warns if a compared strategy folds every hand.
pub(crate) fn warning(tuning: &Tuning) -> Option<String> {
    let folding = tuning.compared().iter().filter(|score| score.fold_rate().0.is_one());
    folds_all(&folding.map(|score| score.strategy().into()).collect::<Vec<_>>())
}

/// Adds the best chart or, if dice are shown, how often best play stays in.
fn add_charts(document: &mut Document, odds: &HandOdds) {
    for (key, grid) in charts::grids(odds).into_iter().chain(charts::raises(odds)) {
        document.subheading(format!("Best chart: {key}"));
        document.grid(grid);
    }
    if odds.shown().any() {
        let context = PlotContext::standalone(odds.label.book);
        charts::plots(&context, odds).into_iter().for_each(|plot| document.plot(plot));
    }
}

/// Adds what a strategy costs against best play, with its costliest mistakes.
fn add_comparison(document: &mut Document, tuning: &Tuning, score: &Score) {
    let mistakes = tuning.mistakes(score);
    if mistakes.is_empty() {
        return document.text("It makes no mistake, and so costs nothing.");
    }
    let may_raise = tuning.table.may_raise();
    document.text(format!(
        "It costs {} of the ante (simulated: {}), and gets {} wrong. {}The costliest:",
        Scale::Percent.exact(score.cost.exact_value()),
        Scale::Percent.estimate(&score.cost),
        count(mistakes.len() as u64, if tuning.table.shown().any() { "position" } else { "hand" }),
        if may_raise { cost_of_raises(&mistakes) } else { String::new() }
    ));
    let rows = mistakes.iter().take(MISTAKES_SHOWN).map(|mistake| {
        let hand = mistake.hand;
        [
            hand.to_string(),
            if may_raise { mistake.taken.to_string() } else { String::new() },
            hand.best_action().to_string(),
            fixed(mistake.cost_each_time, 3),
            percent(mistake.cost),
        ]
    });
    document.grid(TextGrid::new(
        ["Hand", "Does", "Should", "Antes lost each time", "Adds to the edge"],
        rows,
    ));
}

fn cost_of_raises(mistakes: &[Mistake]) -> String {
    let cost = |is_one: fn(&&Mistake) -> bool| {
        percent(mistakes.iter().filter(is_one).map(|mistake| mistake.cost).sum())
    };
    format!(
        "Wrong raises cost {}, and missed raises {}. ",
        cost(|mistake| mistake.taken == Action::Raise),
        cost(|mistake| mistake.hand.best_action() == Action::Raise)
    )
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
