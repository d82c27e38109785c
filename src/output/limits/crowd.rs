//! The output of `limits --crowd`: which minimum and maximum to post for guests who come and go,
//! why, and the cautions that must be read beside that advice. A *pair* here is a minimum with a
//! maximum.

use super::plots::{maximum_by_bank, profit_by_limits};
use super::what_if::{BANKS, WHAT_IFS, banks, range_of_profit, too_risky, what_ifs};
use super::{failure_marks, goals_sentence, in_steps, name, whole_coin_note};
use crate::game::number::grouped;
use crate::output::document::{Document, TextGrid};
use crate::output::figures::Scale;
use crate::output::house::{
    about_bank, add_crowd_template, crowd_conditions, house_conditions, makes_or_loses,
    rounded_bank, rounded_coins, rounded_share,
};
use crate::output::plot::PlotContext;
use crate::output::strategies::no_limits;
use crate::output::words::{alternatives, fixed, list, round_percent, signed};
use crate::stats::Estimate;
use crate::study::limits::{
    Candidate, EARLY_CAUTION, GoalVerdict, LimitGoal, PairAdvice, TAKE_TOLERANCE,
};

/// How many minimums the grid of profits shows, around the chosen or nearest pair.
const MINIMUMS_SHOWN: usize = 6;
const MAXIMUMS_IN_TERMINAL: usize = 7;

/// The gap to the next maximum is pointed out if that would multiply the profit by more than this.
const NOTABLE_GAIN: f64 = 1.2;

pub(crate) fn document(advice: &PairAdvice) -> Document {
    if let Some(beaten) = advice.label.beaten() {
        return Document::with_answer(no_limits(beaten), conditions(advice));
    }
    let mut document = Document::with_answer(answer(advice), conditions(advice));
    document.bullets(reasons(advice));
    for (heading, part) in [(WHAT_IFS, what_ifs(advice)), (BANKS, banks(advice))] {
        if let Some(part) = part {
            document.subheading(heading);
            document.0.extend(part.0);
        }
    }
    if advice.nearest().is_some() {
        document.subheading("Profit a night, by minimum (down) and maximum (across)");
        add_profits(&mut document, advice, MAXIMUMS_IN_TERMINAL, true);
        document.text("--format csv lists all the limits that were tried.");
    }
    document.plot(profit_by_limits(advice));
    maximum_by_bank(&PlotContext::standalone(advice.label.book), advice)
        .into_iter()
        .for_each(|plot| document.plot(plot));
    add_crowd_template(&mut document, &advice.crowd);
    document
}

/// Explains how the chosen limits meet the goals, why the next higher ones were not chosen, and how
/// the limits now posted fare.
pub(crate) fn reasons(advice: &PairAdvice) -> Vec<String> {
    let mut points = Vec::new();
    if let Some(chosen) = advice.chosen() {
        let figures = figures(chosen, LimitGoal::ALL);
        points.push(format!("At {}, {figures}. {}", name(chosen), ruin_is_judged(advice)));
        points.extend(neighbours(advice, chosen));
    }
    if advice.chosen().is_none_or(|chosen| chosen.limits != advice.posted().limits) {
        points.push(posted(advice));
    }
    if advice.chosen().is_none() && advice.label.skill.is_some() && !advice.goals.as_described {
        let side_bet =
            if advice.label.has_optional_side_bet() { ", or all make the side bet" } else { "" };
        points.push(format!("Ruin must meet its goal even if guests learn best play{side_bet}."));
    }
    points
}

/// Adds the grid of profits with its key, showing at most `columns` maximums. The chosen limits are
/// marked only if these rules are the ones to play (`is_advised`).
pub(crate) fn add_profits(
    document: &mut Document,
    advice: &PairAdvice,
    columns: usize,
    is_advised: bool,
) {
    let Some(centre) = advice.chosen().or(advice.nearest()) else { return };
    let to_post = advice.chosen().filter(|_| is_advised);
    document.grid(profits(advice, centre, columns, to_post));
    let chosen = if to_post.is_some() { "* marks the limits to post. " } else { "" };
    document.text(format!(
        "{chosen}p fails on profit, r on ruin and s on survival, and ? is too close to call or too \
         little played."
    ));
}

pub(crate) fn conditions(advice: &PairAdvice) -> String {
    let (table, goals) = (crowd_conditions(&advice.label, &advice.crowd), &advice.goals);
    format!("{table} {}. {}", house_conditions(&goals.house), goals_sentence(goals, "guest"))
}

/// A clause that gives the figure of `pair` for `goal`, such as "house ruin is 0.4% ± 0.1%".
fn figure(pair: &Candidate, goal: LimitGoal) -> String {
    let figure = pair.figure(goal);
    match goal {
        LimitGoal::Profit => format!("the house {} a night", makes_or_loses(figure)),
        LimitGoal::Ruin => format!("house ruin is {}", Scale::Percent.estimate(figure)),
        LimitGoal::Survival if figure.estimate.is_none() => "no guest sat down".into(),
        LimitGoal::Survival => format!("guest survival is {}", Scale::Percent.estimate(figure)),
    }
}

fn figures(pair: &Candidate, goals: impl IntoIterator<Item = LimitGoal>) -> String {
    list(&goals.into_iter().map(|goal| figure(pair, goal)).collect::<Vec<_>>())
}

/// Completes a sentence whose subject is `pair`, with the goals that it meets or fails.
fn verdict_in_words(pair: &Candidate) -> String {
    let verdict = pair.verdict();
    let goals = pair.goals_missed().into_iter().map(|goal| match goal {
        LimitGoal::Profit => "profit".to_owned(),
        LimitGoal::Ruin => "ruin".into(),
        LimitGoal::Survival => "survival".into(),
    });
    let (goals, why) = (list(&goals.collect::<Vec<_>>()), figures(pair, pair.goals_missed()));
    match verdict {
        _ if !pair.figures.has_guests => "prices out every guest".into(),
        GoalVerdict::Failed => format!("fails on {goals}: {why}"),
        GoalVerdict::TooClose => format!("is too close to call on {goals}: {why}"),
        GoalVerdict::Met => format!("meets every goal: {}", figure(pair, LimitGoal::Profit)),
    }
}

/// The answer when no pair was chosen: which goal fails, and what would settle it.
pub(crate) fn none_meets_goals(advice: &PairAdvice) -> String {
    let Some(nearest) = advice.nearest() else {
        return "Nobody in this crowd ever sits down, at any of the limits tried.".into();
    };
    let verb =
        if nearest.verdict() == GoalVerdict::TooClose { "were shown to meet" } else { "meet" };
    let steps = in_steps(advice.goals.step);
    format!(
        "No limits{steps} {verb} every goal. The nearest, {}, {}.{}",
        name(nearest),
        verdict_in_words(nearest),
        remedies(advice, nearest).unwrap_or_default()
    )
}

/// For each goal, the smallest change that would let some pair do which misses only that goal.
/// Where every pair misses several, it gives all the changes that the `nearest` needs.
fn remedies(advice: &PairAdvice, nearest: &Candidate) -> Option<String> {
    let lower_cost = advice.cost_that_would_do().map(cost_in_words);
    let alone = [LimitGoal::Ruin, LimitGoal::Survival].into_iter().filter_map(|goal| {
        let meets_the_rest = |pair: &&Candidate| {
            LimitGoal::ALL.into_iter().all(|other| other == goal || pair.meets(other))
        };
        let pairs = advice.candidates().iter().filter(meets_the_rest);
        let changes = pairs.filter_map(|pair| Some((remedy(advice, pair, goal)?, pair)));
        let ((_, change), pair) = changes.min_by(|((a, _), _), ((b, _), _)| a.total_cmp(b))?;
        Some(format!("{change} (for limits of {})", name(pair)))
    });
    let changes = match lower_cost.into_iter().chain(alone).collect::<Vec<_>>() {
        alone if !alone.is_empty() => alternatives(&alone),
        _ => {
            let missed = LimitGoal::ALL.into_iter().filter(|&goal| !nearest.meets(goal));
            let changes = missed.map(|goal| Some(remedy(advice, nearest, goal)?.1));
            list(&changes.collect::<Option<Vec<_>>>()?)
        }
    };
    Some(format!(" It would be enough to have {changes}."))
}

/// The bank, cost or survival goal with which `pair` would meet `goal`, and how far off that is. It
/// allows for the figure's error, so that a run with that change finds limits.
fn remedy(advice: &PairAdvice, pair: &Candidate, goal: LimitGoal) -> Option<(f64, String)> {
    let range = |estimate: Option<Estimate>| {
        let Estimate { value, interval: Some(ends), .. } = estimate? else { return None };
        Some(<[f64; 2]>::from(ends).map(|end| value + (end - value) * EARLY_CAUTION))
    };
    match goal {
        LimitGoal::Profit => {
            let cost =
                (advice.goals.house.cost as f64 + range(pair.profit_per_night())?[0]).floor();
            (cost >= 0.0).then(|| (-cost, cost_in_words(cost as u64)))
        }
        LimitGoal::Ruin => {
            let bank = range(pair.worst_bank_needed())?[1];
            Some((bank, format!("a bank of {}", rounded_bank(bank))))
        }
        LimitGoal::Survival => {
            let share = (range(pair.guest_survival())?[0].max(0.0) * 100.0).floor() / 100.0;
            Some((-share, format!("a survival goal of {}", round_percent(share))))
        }
    }
}

fn cost_in_words(cost: u64) -> String {
    format!("a cost of {} a night", grouped(cost))
}

/// Says what to post, what that earns, and the bank that it needs.
pub(crate) fn what_to_post(pair: &Candidate) -> String {
    let (minimum, maximum) = (grouped(pair.minimum()), grouped(pair.maximum()));
    format!("Post a minimum of {minimum} and a maximum of {maximum}: {}.", earnings(pair))
}

/// A clause that says what `pair` earns, and the bank that it needs.
pub(crate) fn earnings(pair: &Candidate) -> String {
    let profit = rounded_coins(pair.profit_per_night().map_or(0.0, |it| it.value));
    let bank = pair.worst_bank_needed().map_or(String::new(), |needed| match needed.value {
        0.0 => ", and needs no bank".into(),
        _ => format!(", and needs a bank of {}", about_bank(needed)),
    });
    format!("the house makes about {profit} a night after its cost{bank}")
}

fn answer(advice: &PairAdvice) -> String {
    let Some(chosen) = advice.chosen() else {
        let is_close = advice.nearest().is_some_and(|it| it.verdict() == GoalVerdict::TooClose);
        let allows_no_risk = advice.goals.house.max_ruin == 0.0 || advice.goals.min_survival == 1.0;
        let hint = match (is_close, allows_no_risk) {
            (false, _) => "",
            (true, false) => " More --trials may settle it.",
            (true, true) => " No number of trials can show that a risk is 0, so allow a small one.",
        };
        let posted = posted_is_better(advice).map(|it| format!(" {it}")).unwrap_or_default();
        return none_meets_goals(advice) + hint + &posted;
    };
    [vec![what_to_post(chosen)], cautions(advice, chosen)].concat().join(" ")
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
    let profit = |pair: &Candidate| pair.profit_per_night().map_or(0.0, |it| it.value);
    let leaves_room = next_maximum.is_some_and(|next| {
        next.maximum() > max + advice.goals.step && profit(next) > NOTABLE_GAIN * profit(chosen)
    });
    let between = if leaves_room { " A maximum in between was not tried, and may do." } else { "" };
    let higher_maximum = match advice.is_past_every_stake(chosen) {
        true => format!("No guest would stake more than {}.", grouped(max)),
        false => why_not("maximum", next_maximum) + between,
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
        || posted.verdict() == GoalVerdict::Met
        || posted.goals_missed().contains(&LimitGoal::Profit);
    let profit = if is_told {
        String::new()
    } else {
        format!(" There {}.", figure(posted, LimitGoal::Profit))
    };
    format!("Posting {}, as you do now, {}.{profit}", name(posted), verdict_in_words(posted))
}

/// Says for which guests the ruin of each pair is given.
fn ruin_is_judged(advice: &PairAdvice) -> &'static str {
    match (advice.best_play().is_some(), advice.label.has_optional_side_bet()) {
        (false, false) => "No guest could play any better, so that does not rest on mistakes.",
        _ if advice.goals.as_described => "Ruin is judged only for the guests as described.",
        (true, false) => "Ruin allows for guests who learn best play.",
        (false, true) => "Ruin allows for guests who all make the side bet.",
        (true, true) => "Ruin allows for guests who learn best play, or all make the side bet.",
    }
}

fn profits(
    advice: &PairAdvice,
    centre: &Candidate,
    columns: usize,
    to_post: Option<&Candidate>,
) -> TextGrid {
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
            GoalVerdict::Met if to_post.is_some_and(|it| it.limits == pair.limits) => "*".into(),
            GoalVerdict::Met => String::new(),
            GoalVerdict::TooClose => "?".into(),
            GoalVerdict::Failed => failure_marks(pair),
        };
        Some((signed(fixed(pair.profit_per_night()?.value, 0)), mark))
    };
    // The marks of a column are padded to one width, so that its figures line up.
    let cell = |min, max| {
        let marks = minimums.iter().filter_map(|&min| cell(min, max)).map(|(_, mark)| mark.len());
        let (width, (profit, mark)) = (marks.fold(1, usize::max), cell(min, max)?);
        Some(format!("{profit} {mark:width$}"))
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
const NOTABLE_PRICED_OUT: f64 = 0.1;

/// The sentences that must be read beside the advice to post `pair`.
pub(crate) fn cautions(advice: &PairAdvice, pair: &Candidate) -> Vec<String> {
    let all = [
        posted_is_better(advice),
        (advice.is_past_every_stake(pair) && too_risky(advice).is_none())
            .then(|| "A higher maximum would change nothing.".into()),
        range_of_profit(advice),
        too_risky(advice),
        priced_out(advice, pair),
        small_change(advice, pair),
    ];
    all.into_iter().flatten().collect()
}

/// Says if the limits now posted do better than any that were tried. That happens only if a list or
/// a step has left them out of the search.
fn posted_is_better(advice: &PairAdvice) -> Option<String> {
    let (posted, take) = (advice.posted(), |pair: &Candidate| pair.figures.take_per_night);
    let least = (1.0 - TAKE_TOLERANCE) * take(posted);
    (posted.meets_goals() && advice.chosen().is_none_or(|chosen| take(chosen) < least)).then(|| {
        format!(
            "But the limits that you post now, {}, do better: they meet every goal, and make about \
             {} a night. They were not among those that you asked to try.",
            name(posted),
            rounded_coins(posted.profit_per_night().map_or(0.0, |it| it.value))
        )
    })
}

/// Warns if `pair` turns many guests away, and says if that is because they have no `top_ante`.
fn priced_out(advice: &PairAdvice, pair: &Candidate) -> Option<String> {
    let rate = pair.priced_out_rate().filter(|rate| rate.value > NOTABLE_PRICED_OUT)?;
    let minimum = pair.minimum();
    let lacks_top_ante = advice.crowd.guests.iter().any(|guest| {
        let could_afford_it = guest.purse / advice.cover >= minimum;
        guest.per_night > 0.0 && guest.top_ante.is_none() && guest.ante < minimum && could_afford_it
    });
    let cause = match lacks_top_ante {
        true => {
            " Guests with an empty top_ante are taken to refuse any minimum above their own ante; \
             fill it in if they would pay more."
        }
        false => "",
    };
    Some(format!(
        "About {} of those who come will not sit down at these limits.{cause}",
        rounded_share(rate.value)
    ))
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
