//! The output of `limits --crowd`: which minimum and maximum to post for guests who come and go,
//! why, and the cautions that must be read beside that advice. A *pair* here is a minimum with a
//! maximum.

use super::plots::profit_by_limits;
use super::{goals_sentence, in_steps, whole_coin_note};
use crate::game::number::grouped;
use crate::output::document::{Document, TextGrid};
use crate::output::figures::Scale;
use crate::output::house::{
    add_crowd_template, crowd_conditions, house_conditions, makes_or_loses,
};
use crate::output::strategies::{no_limits, side_bet_left_out};
use crate::output::words::{decimal, fixed, list, round_percent, signed};
use crate::stats::significant;
use crate::study::limits::{Candidate, GoalVerdict, LimitGoal, PairAdvice, TAKE_TOLERANCE};

/// How many minimums the grid of profits shows, around the chosen or nearest pair.
const MINIMUMS_SHOWN: usize = 6;
const MAXIMUMS_IN_TERMINAL: usize = 7;

pub(crate) fn document(advice: &PairAdvice) -> Document {
    if let Some(beaten) = advice.label.beaten() {
        return Document::with_answer(no_limits(beaten), conditions(advice));
    }
    let mut document = Document::with_answer(answer(advice), conditions(advice));
    document.bullets(reasons(advice));
    if advice.nearest().is_some() {
        document.subheading("Profit a night, by minimum (down) and maximum (across)");
        add_profits(&mut document, advice, MAXIMUMS_IN_TERMINAL);
        document.text("--format csv lists every pair with its errors.");
    }
    document.plot(profit_by_limits(advice));
    add_crowd_template(&mut document, &advice.crowd);
    document
}

/// Explains why the next higher limits were not chosen, how the limits now posted fare, and whether
/// the choice depends on the guests' mistakes.
pub(crate) fn reasons(advice: &PairAdvice) -> Vec<String> {
    let mut points = advice.chosen().map(|chosen| neighbours(advice, chosen)).unwrap_or_default();
    points.push(posted(advice));
    points.extend(advice.chosen().map(|_| best_play(advice)));
    points
}

/// Adds the grid of profits with its key, showing at most `columns` maximums.
pub(crate) fn add_profits(document: &mut Document, advice: &PairAdvice, columns: usize) {
    let Some(centre) = advice.chosen().or(advice.nearest()) else { return };
    document.grid(profits(advice, centre, columns));
    document.text(match advice.chosen() {
        Some(_) => {
            "* is the best pair that meets every goal, x fails one, and ? is too close to call."
        }
        None => "x fails a goal, and ? is too close to call.",
    });
}

pub(crate) fn conditions(advice: &PairAdvice) -> String {
    let (table, goals) = (crowd_conditions(&advice.label, &advice.crowd), &advice.goals);
    format!("{table} {}. {}", house_conditions(&goals.house), goals_sentence(goals, "guest"))
}

pub(crate) fn name(pair: &Candidate) -> String {
    format!("{} to {}", grouped(pair.minimum()), grouped(pair.maximum()))
}

/// A clause that gives the figure of `pair` for `goal`, such as "house ruin is 0.4% ± 0.1%".
fn figure(pair: &Candidate, goal: LimitGoal) -> String {
    let figure = goal.figure(&pair.figures);
    match goal {
        LimitGoal::Profit => format!("the house {} a night", makes_or_loses(figure)),
        LimitGoal::Ruin => format!("house ruin is {}", Scale::Percent.estimate(figure)),
        LimitGoal::Survival if figure.estimate.is_none() => "no guest sat down".into(),
        LimitGoal::Survival => format!("guest survival is {}", Scale::Percent.estimate(figure)),
    }
}

pub(crate) fn figures(pair: &Candidate, goals: impl IntoIterator<Item = LimitGoal>) -> String {
    list(&goals.into_iter().map(|goal| figure(pair, goal)).collect::<Vec<_>>())
}

/// Completes a sentence whose subject is `pair`, with the goals that it meets or fails.
fn verdict_in_words(pair: &Candidate) -> String {
    let verdict = pair.verdict();
    let goals = pair.goals_with(verdict).map(|goal| match goal {
        LimitGoal::Profit => "profit".to_owned(),
        LimitGoal::Ruin => "ruin".into(),
        LimitGoal::Survival => "survival".into(),
    });
    let (goals, why) = (list(&goals.collect::<Vec<_>>()), figures(pair, pair.goals_with(verdict)));
    match verdict {
        _ if !pair.figures.has_guests => "prices out every guest".into(),
        GoalVerdict::Failed => format!("fails on {goals}: {why}"),
        GoalVerdict::TooClose => format!("is too close to call on {goals}: {why}"),
        GoalVerdict::Met => format!("meets every goal: {}", figure(pair, LimitGoal::Profit)),
    }
}

/// The answer when no pair was chosen.
pub(crate) fn none_meets_goals(advice: &PairAdvice) -> String {
    let Some(nearest) = advice.nearest() else {
        return "Nobody in this crowd ever sits down, at any of the limits tried.".into();
    };
    let verb =
        if nearest.verdict() == GoalVerdict::TooClose { "was shown to meet" } else { "meets" };
    let steps = in_steps(advice.goals.step);
    format!(
        "No pair of limits{steps} {verb} every goal. The nearest, {}, {}.",
        name(nearest),
        verdict_in_words(nearest)
    )
}

fn answer(advice: &PairAdvice) -> String {
    let Some(chosen) = advice.chosen() else {
        let is_close = advice.nearest().is_some_and(|it| it.verdict() == GoalVerdict::TooClose);
        return none_meets_goals(advice)
            + if is_close { " More --trials may settle it." } else { "" };
    };
    let (minimum, maximum) = (grouped(chosen.minimum()), grouped(chosen.maximum()));
    let figures = figures(chosen, LimitGoal::ALL);
    let post = format!("Post a minimum of {minimum} and a maximum of {maximum}. Then {figures}.");
    [vec![post], cautions(advice, chosen)].concat().join(" ")
}

/// Explains why neither the next higher minimum nor the next higher maximum was chosen.
fn neighbours(advice: &PairAdvice, chosen: &Candidate) -> Vec<String> {
    let (min, max, all) = (chosen.minimum(), chosen.maximum(), advice.candidates());
    let next_minimum = all.iter().find(|it| it.minimum() > min && it.maximum() >= max);
    let next_maximum = all.iter().find(|it| it.minimum() == min && it.maximum() > max);
    let why_not = |limit: &str, next: Option<&Candidate>| {
        let Some(next) = next else { return format!("No higher {limit} was tried.") };
        let but = if next.meets_goals() { compared(next, chosen) } else { String::new() };
        format!("With the next {limit}, {} {}{but}.", name(next), verdict_in_words(next))
    };
    let higher_maximum = match advice.is_past_every_stake(chosen) {
        true => format!("No guest would stake more than {}.", grouped(max)),
        false => why_not("maximum", next_maximum),
    };
    vec![why_not("minimum", next_minimum), higher_maximum]
}

/// A clause that explains why `other` was not chosen, although it too meets the goals.
fn compared(other: &Candidate, chosen: &Candidate) -> String {
    let profit = |pair: &Candidate| pair.profit_per_night().map_or(0.0, |it| it.value);
    let gain = profit(other) - profit(chosen);
    match gain {
        _ if gain.abs() <= TAKE_TOLERANCE * profit(chosen) => ", which is no real gain".into(),
        ..0.0 => format!(", which is about {} less", rounded_coins(-gain)),
        _ => format!(
            ", which is about {} more, but within {} of the same take, so the wider limits come first",
            rounded_coins(gain),
            round_percent(TAKE_TOLERANCE)
        ),
    }
}

/// Says how the limits in the rules fare.
fn posted(advice: &PairAdvice) -> String {
    let posted = advice.posted();
    let is_told = !posted.figures.has_guests
        || posted.goals_with(posted.verdict()).any(|it| it == LimitGoal::Profit);
    let profit = if is_told {
        String::new()
    } else {
        format!(" There {}.", figure(posted, LimitGoal::Profit))
    };
    format!("Posting {}, as you do now, {}.{profit}", name(posted), verdict_in_words(posted))
}

/// Says how the chosen limits fare if every guest plays best.
fn best_play(advice: &PairAdvice) -> String {
    match advice.best_play() {
        None if advice.all_play_best => {
            "No guest could play any better, so the choice does not rest on mistakes.".into()
        }
        None => "There was no time to try guests who play best.".into(),
        Some(best) => {
            let still = if best.meets_goals() { "still " } else { "" };
            format!(
                "If every guest learns best play, {} {still}{}.",
                name(best),
                verdict_in_words(best)
            )
        }
    }
}

fn profits(advice: &PairAdvice, centre: &Candidate, columns: usize) -> TextGrid {
    let around = |limits: Vec<u64>, centre: u64, most: usize| -> Vec<u64> {
        let at = limits.partition_point(|&limit| limit < centre);
        let first = at.saturating_sub(most / 2).min(limits.len().saturating_sub(most));
        limits.into_iter().skip(first).take(most).collect()
    };
    let minimums = around(advice.minimums(), centre.minimum(), MINIMUMS_SHOWN);
    let maximums = around(advice.maximums(), centre.maximum(), columns);
    let cell = |min, max| {
        let pair =
            advice.candidates().iter().find(|it| (it.minimum(), it.maximum()) == (min, max))?;
        let mark = match pair.verdict() {
            GoalVerdict::Met if pair.limits == centre.limits => "*",
            GoalVerdict::Met => "",
            GoalVerdict::TooClose => "?",
            GoalVerdict::Failed => "x",
        };
        Some(format!("{} {mark:1}", signed(fixed(pair.profit_per_night()?.value, 0))))
    };
    let rows = minimums.iter().map(|&min| {
        let cells = maximums.iter().map(move |&max| cell(min, max).unwrap_or_default());
        std::iter::once(grouped(min)).chain(cells)
    });
    TextGrid::new(
        std::iter::once(String::new()).chain(maximums.iter().map(|&max| grouped(max))),
        rows,
    )
}

/// Limits get a caution if they price out more than this share of the crowd.
const NOTABLE_PRICED_OUT: f64 = 0.25;

/// The sentences that must be read beside the advice to post `pair`.
pub(crate) fn cautions(advice: &PairAdvice, pair: &Candidate) -> Vec<String> {
    let priced_out = pair.priced_out_rate().filter(|rate| rate.value > NOTABLE_PRICED_OUT);
    let priced_out = priced_out
        .map(|rate| format!("About {} of those who come will not sit down.", share(rate.value)));
    let all = [
        advice.is_past_every_stake(pair).then(|| "A higher maximum would change nothing.".into()),
        advice.best_play().and_then(if_all_played_best),
        priced_out,
        small_change(advice, pair),
        side_bet_left_out(&advice.label),
    ];
    all.into_iter().flatten().collect()
}

/// Warns of goals that are met only through the guests' mistakes. `best` is the chosen pair, played
/// by guests who make none.
fn if_all_played_best(best: &Candidate) -> Option<String> {
    let would = |goal: LimitGoal| {
        let value = goal.figure(&best.figures).value()?;
        Some(match goal {
            LimitGoal::Profit => {
                format!("the house would lose about {} a night", rounded_coins(-value))
            }
            LimitGoal::Ruin => {
                format!("the chance that the bank runs out would be about {}", share(value))
            }
            LimitGoal::Survival => format!("about {} of guests would survive", share(value)),
        })
    };
    let upshot = match best.verdict() {
        GoalVerdict::Met => return None,
        GoalVerdict::TooClose => "these limits might not meet every goal".into(),
        GoalVerdict::Failed => {
            list(&best.goals_with(GoalVerdict::Failed).filter_map(would).collect::<Vec<_>>())
        }
    };
    Some(format!("If every guest played best, {upshot}."))
}

/// Warns if payouts at these limits need parts of a coin.
fn small_change(advice: &PairAdvice, pair: &Candidate) -> Option<String> {
    let (step, label) = (advice.whole_coin_step, &advice.label);
    let steps = whole_coin_note(step, &advice.goals)?;
    Some(match *label.book.players.start() {
        _ if step > pair.maximum() => "At these antes, payouts need parts of a coin.".into(),
        1 => format!("{steps} Other antes need small change."),
        // The step suits every size of pot. A table of one known size may allow a smaller step.
        _ => format!("{steps} At others, some sizes of pot need small change."),
    })
}

/// Formats `amount` to two significant digits.
pub(crate) fn rounded_coins(amount: f64) -> String {
    decimal(significant(amount, 2), 1)
}

fn share(value: f64) -> String {
    round_percent(significant(value, 2))
}
