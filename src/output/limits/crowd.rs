//! The output of `limits --crowd`: which minimum and maximum to post for guests who come and go,
//! why, and the cautions that must be read beside that advice. A *pair* here is a minimum with a
//! maximum.

use super::grids::{self, BANKS, MINIMUMS};
use super::plots::{by_minimum, maximum_by_bank, profit_by_limits};
use super::{Audience, failure, goals_sentence, no_edge, none_but, range, whole_coin_note};
use crate::game::number::grouped;
use crate::output::document::Document;
use crate::output::house::{
    add_crowd_template, case_in_words, crowd_conditions, house_conditions, rounded_coins,
    rounded_share,
};
use crate::output::plot::PlotContext;
use crate::output::words::{alternatives, list};
use crate::study::limits::{Candidate, Goal, PairAdvice, TAKE_TOLERANCE, Verdict, WhatIfOutlook};

/// Limits get a caution if they price out more than this share of the crowd.
const NOTABLE_PRICED_OUT: f64 = 0.1;

/// Limits get a caution if they ruin more than this share of one kind of guest.
const NOTABLE_RUIN: f64 = 0.5;

pub(crate) fn document(advice: &PairAdvice) -> Document {
    let mut document =
        Document::with_answer(answer(advice, Audience::CommandLine), conditions(advice));
    if !advice.goals.can_have_edge {
        return document;
    }
    grids::what_ifs(advice).into_iter().for_each(|grid| document.grid(grid));
    document.bullets(reasons(advice).into_iter().chain(cautions(advice)));
    document.subheading(MINIMUMS);
    document.grid(grids::minimums(advice));
    if let Some(banks) = grids::banks(advice) {
        document.subheading(BANKS);
        document.0.extend(banks.0);
    }
    let context = PlotContext::standalone(advice.label.book);
    let plots = [
        by_minimum(&context, advice),
        Some(profit_by_limits(advice)),
        maximum_by_bank(&context, advice),
    ];
    plots.into_iter().flatten().for_each(|plot| document.plot(plot));
    add_crowd_template(&mut document, &advice.crowd);
    document
}

pub(crate) fn conditions(advice: &PairAdvice) -> String {
    let (table, settings) =
        (crowd_conditions(&advice.label, &advice.crowd), &advice.goals.settings);
    format!(
        "{table} {}. {}",
        house_conditions(&settings.house),
        goals_sentence(settings, "guest", true)
    )
}

/// Names a crowd's limits, as `4 to 25`, `always 4` or `5 or more`.
pub(crate) fn name(advice: &PairAdvice, pair: &Candidate) -> String {
    match pair.limits() {
        limits if !advice.maximum_matters(pair) => format!("{} or more", grouped(limits.min)),
        limits if limits.min == limits.max => format!("always {}", range(limits)),
        limits => range(limits),
    }
}

/// Says what to post. If nothing will do, says what would.
pub(crate) fn answer(advice: &PairAdvice, audience: Audience) -> String {
    let Some(pair) = advice.chosen() else { return none_meets_goals(advice, audience) };
    let (minimum, maximum) = (grouped(pair.minimum()), grouped(pair.maximum()));
    let post = if !advice.maximum_matters(pair) {
        format!(
            "Post a minimum of {minimum}. No maximum is needed, since it cannot affect the house."
        )
    } else if minimum == maximum {
        format!("Post a fixed ante of {minimum}.")
    } else {
        format!("Post a minimum of {minimum} and a maximum of {maximum}.")
    };
    let bank = match pair.enough_bank {
        None => String::new(),
        Some(0) => ", and needs no bank".into(),
        Some(bank) if bank > advice.goals.settings.house.bank.into() => {
            ", and needs all of its bank".into()
        }
        Some(bank) => format!(", and needs a bank of {}", grouped(bank)),
    };
    format!("{post} The house makes about {} a night after its cost{bank}.", profit(pair))
}

pub(crate) fn profit(pair: &Candidate) -> String {
    rounded_coins(pair.profit_per_night().map_or(0.0, |profit| profit.value))
}

fn none_meets_goals(advice: &PairAdvice, audience: Audience) -> String {
    let settings = &advice.goals.settings;
    if let Some(why) = no_edge(&advice.label, &advice.goals, audience) {
        return why;
    }
    if advice.candidates().iter().all(|pair| !pair.figures.has_guests) {
        return "Nobody in this crowd ever sits down, at any of the limits tried.".into();
    }
    let hint = match audience {
        _ if !advice.is_too_close_to_call() => "",
        _ if settings.house.max_ruin == 0.0 || settings.min_survival == 1.0 => {
            " No number of trials can show that a risk is 0, so allow a small one."
        }
        Audience::CommandLine => {
            " Some limits are too close to call, and more --trials may settle it."
        }
        Audience::Owner => " Some limits are too close to call.",
    };
    let lowest = advice.goals.lowest_minimum;
    let is_refused =
        |pair: &Candidate| pair.minimum() == lowest && pair.fails().contains(&Goal::PricedOut);
    let fee = match lowest > 1 && advice.minimums().iter().any(is_refused) {
        true => format!(
            " The fee calls for a minimum of {}, which too few guests will pay. A rake that is \
             not rounded up allows any minimum.",
            grouped(lowest)
        ),
        false => String::new(),
    };
    none_but(&advice.remedies, settings) + &fee + hint
}

/// Says what stops a higher maximum, and how the limits in the rules fare.
pub(crate) fn reasons(advice: &PairAdvice) -> Vec<String> {
    let (chosen, posted) = (advice.chosen(), advice.posted());
    let is_next = |pair: &&Candidate| {
        chosen.is_some_and(|it| pair.minimum() == it.minimum() && pair.maximum() > it.maximum())
    };
    let higher = advice.candidates().iter().find(is_next).map(|next| {
        format!("A maximum of {} {}.", grouped(next.maximum()), verdict(advice, next, "makes less"))
    });
    let own = chosen.is_none_or(|it| it.limits() != posted.limits()).then(|| {
        // The search leaves them out only if a list or a step says so.
        let least = (1.0 - TAKE_TOLERANCE) * posted.figures.take.value;
        let if_met = match chosen {
            Some(chosen) if chosen.figures.take.value >= least => "also meets every goal",
            _ => "meets every goal and does better, but was not among the limits to try",
        };
        format!(
            "The ante in the rules, {}, {}.",
            range(posted.limits()),
            verdict(advice, posted, if_met)
        )
    });
    [higher, own].into_iter().flatten().collect()
}

/// Completes a sentence whose subject is `pair`.
fn verdict(advice: &PairAdvice, pair: &Candidate, if_met: &str) -> String {
    let fault = |goal| match goal {
        Goal::Edge => "takes nothing".into(),
        Goal::Ceiling => format!(
            "lets one big player break the bank, which allows at most {}",
            grouped(advice.ceiling())
        ),
        Goal::Survival => "ruins too many guests".into(),
        Goal::PricedOut => "prices out too many guests".into(),
        Goal::Cut => "loses too much of a small pot to the fee".into(),
        Goal::Profit | Goal::Ruin => failure(goal).to_owned(),
    };
    let mut fails = pair.fails();
    if fails.contains(&Goal::Ceiling) {
        fails.retain(|&goal| goal != Goal::Ruin);
    }
    match pair.standing.verdict() {
        Verdict::Met => if_met.into(),
        Verdict::Open if fails == [Goal::Ruin] => "may be too much for the bank".into(),
        Verdict::Open => "is too close to call".into(),
        Verdict::Failed => list(&fails.into_iter().map(fault).collect::<Vec<_>>()),
    }
}

/// The sentences that must be read beside the advice.
pub(crate) fn cautions(advice: &PairAdvice) -> Vec<String> {
    let Some(pair) = advice.chosen() else { return Vec::new() };
    let in_cases = |lead: &str, holds: &dyn Fn(&WhatIfOutlook) -> Option<bool>| {
        let cases = advice.what_if().iter().filter(|outlook| holds(outlook) == Some(true));
        let cases: Vec<_> =
            cases.map(|outlook| case_in_words(outlook.what_if()).to_owned()).collect();
        (!cases.is_empty()).then(|| format!("{lead} if {}.", alternatives(&cases)))
    };
    let max_ruin = advice.goals.settings.house.max_ruin;
    let ruined = pair.worst_guest().filter(|&(_, survival)| survival < 1.0 - NOTABLE_RUIN);
    let all = [
        in_cases("The table loses money", &|it| Some(it.profit_per_night()?.interval?.1 < 0.0)),
        in_cases("The bank is not safe", &|it| Some(it.house_ruin()?.interval?.0 > max_ruin)),
        ruined.map(|(kind, survival)| {
            let name = &advice.crowd.guests[kind].name;
            format!(
                "The guest \"{name}\" is ruined on {} of visits.",
                rounded_share(1.0 - survival)
            )
        }),
        priced_out(advice, pair),
        small_change(advice, pair),
    ];
    all.into_iter().flatten().collect()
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
    let steps = whole_coin_note(advice.whole_coin_step, &advice.goals.settings)?;
    Some(match advice.whole_coin_step > pair.maximum() {
        true => "At these antes, payouts need parts of a coin.".into(),
        false => steps,
    })
}
