//! The output of `limits --crowd`: which minimum and maximum to post for guests who come and go,
//! why, and the cautions that must be read beside that advice. A *pair* here is a minimum with a
//! maximum.

use super::plots::{by_minimum, maximum_by_bank, profit_by_limits};
use super::{
    failure, goals, grids, no_edge, no_edge_document, none_but, post, range, settings_in_force,
    whole_coin_note,
};
use crate::game::number::grouped;
use crate::output::document::Document;
use crate::output::house::{
    a_bank, add_crowd_template, crowd_conditions, guests_cell, rounded_share,
};
use crate::output::plot::PlotContext;
use crate::output::words::{first_few, list, paragraph};
use crate::study::cases::WhatIf;
use crate::study::limits::{Candidate, Goal, PairAdvice, TAKE_TOLERANCE, Verdict};

/// Limits get a caution if they price out more than this share of the crowd.
const NOTABLE_PRICED_OUT: f64 = 0.1;

/// Limits get a caution if they ruin more than this share of one kind of guest.
const NOTABLE_RUIN: f64 = 0.5;

pub(crate) fn document(advice: &PairAdvice) -> Document {
    let (table, settings) =
        (crowd_conditions(&advice.label, &advice.crowd), &advice.goals.settings);
    if !advice.goals.can_have_edge {
        return no_edge_document(&advice.label, table);
    }
    let lead = paragraph([Some(what_to_post(advice)), bank_needed(advice)]);
    let mut document = Document::new(lead, format!("{table} {}", settings_in_force(settings)));
    let Document { support, details, .. } = &mut document;
    details.subheading("Goals").text(goals(settings, true));
    let mut notes = Vec::from_iter(higher_maximum(advice));
    // The limits in the rules matter only to someone who has set them.
    match advice.label.rules.contains("_ante=") {
        true => notes.extend(limits_in_the_rules(advice)),
        false => details.bullets(limits_in_the_rules(advice)),
    }
    if advice.chosen().is_some() {
        let (main, others): (Vec<_>, Vec<_>) = grids::cases(advice).partition(|&outlook| {
            matches!(outlook.what_if(), WhatIf::AsDescribed | WhatIf::BestPlay)
                || grids::trouble(advice, outlook).is_some()
        });
        support.grid(grids::what_ifs(advice, main));
        if !others.is_empty() {
            details.subheading("Wrong guesses").grid(grids::what_ifs(advice, others));
        }
    } else if advice.is_too_close_to_call() {
        notes.push(match settings.house.max_ruin == 0.0 || settings.min_survival == 1.0 {
            true => "No number of trials can show that a risk is 0, so allow a small one.".into(),
            false => "More --trials may settle the limits that are too close to call.".into(),
        });
    }
    support.bullets(notes.into_iter().chain(cautions(advice)));
    support.grid(grids::minimums(advice));
    grids::add_banks(details, advice);

    let context = PlotContext::standalone(advice.label.book);
    details.plots(by_minimum(&context, advice));
    details.plots([profit_by_limits(&context, advice)]);
    details.plots(maximum_by_bank(&context, advice));
    add_crowd_template(details, &advice.crowd);
    document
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
pub(crate) fn what_to_post(advice: &PairAdvice) -> String {
    if let Some(pair) = advice.chosen() {
        let maximum = advice.maximum_matters(pair).then(|| pair.maximum());
        return post(&grouped(pair.minimum()), maximum);
    }
    if !advice.goals.can_have_edge {
        return no_edge(&advice.label);
    }
    if advice.candidates().iter().all(|pair| !pair.figures.has_guests) {
        return "Nobody in this crowd ever sits down, at any of the limits tried.".into();
    }
    let lowest = advice.goals.lowest_minimum;
    let is_refused =
        |pair: &Candidate| pair.minimum() == lowest && pair.fails().contains(&Goal::PricedOut);
    let fee = (lowest > 1 && advice.minimums().iter().any(is_refused)).then(|| {
        format!(
            "The fee calls for a minimum of {}, which too few guests will pay. A rake that is not \
             rounded up allows any minimum.",
            grouped(lowest)
        )
    });
    paragraph([Some(none_but(&advice.remedies)), fee])
}

fn bank_needed(advice: &PairAdvice) -> Option<String> {
    let needed = match advice.chosen()?.enough_bank? {
        bank if bank > advice.goals.settings.house.bank.into() => "all of its bank".into(),
        bank => a_bank(bank),
    };
    Some(format!("The house needs {needed}."))
}

/// The chosen minimum with the next higher maximum that was tried.
pub(super) fn next_maximum(advice: &PairAdvice) -> Option<&Candidate> {
    let (chosen, mut pairs) = (advice.chosen()?, advice.candidates().iter());
    pairs.find(|pair| pair.minimum() == chosen.minimum() && pair.maximum() > chosen.maximum())
}

/// Says what stops the next higher maximum.
pub(crate) fn higher_maximum(advice: &PairAdvice) -> Option<String> {
    let next = next_maximum(advice)?;
    let verdict = verdict(advice, next, "makes less");
    Some(format!("A maximum of {} {verdict}.", grouped(next.maximum())))
}

/// Says how the limits in the rules fare, unless they are the ones to post.
fn limits_in_the_rules(advice: &PairAdvice) -> Option<String> {
    let posted = advice.posted();
    let least = (1.0 - TAKE_TOLERANCE) * posted.figures.take.value;
    let if_met = match advice.chosen() {
        Some(chosen) if chosen.limits() == posted.limits() => return None,
        Some(chosen) if chosen.figures.take.value >= least => "also meets every goal",
        // The search leaves them out only if a list or a step says so.
        _ => "meets every goal and does better, but was not among the limits to try",
    };
    let (limits, verdict) = (range(posted.limits()), verdict(advice, posted, if_met));
    Some(format!("The ante in the rules, {limits}, {verdict}."))
}

/// Completes a sentence whose subject is `pair`.
fn verdict(advice: &PairAdvice, pair: &Candidate, if_met: &str) -> String {
    let fails = pair.fails();
    match pair.standing.verdict() {
        Verdict::Met => if_met.into(),
        Verdict::Open if fails == [Goal::Ruin] => "may be too much for the bank".into(),
        Verdict::Open => "is too close to call".into(),
        Verdict::Failed if fails.contains(&Goal::Ceiling) => format!(
            "lets one big player break the bank, which allows at most {}",
            grouped(advice.ceiling())
        ),
        Verdict::Failed if fails.contains(&Goal::Cut) => "starts too low for the fee".into(),
        Verdict::Failed => list(&fails.iter().map(|&it| failure(it).into()).collect::<Vec<_>>()),
    }
}

/// What else the chosen limits do that could make an owner choose others.
pub(crate) fn cautions(advice: &PairAdvice) -> Vec<String> {
    let Some(pair) = advice.chosen() else { return Vec::new() };
    let (mut cautions, minimum) = (Vec::new(), pair.minimum());
    if advice.crowd.is_party {
        cautions.extend(party_ruin(advice, pair));
    } else if let Some((kind, survival)) = pair.worst_guest()
        && 1.0 - survival > NOTABLE_RUIN
    {
        let (name, ruin) = (&advice.crowd.guests[kind].name, rounded_share(1.0 - survival));
        cautions.push(format!("The guest \"{name}\" is ruined on {ruin} of visits."));
    }
    if let Some(rate) = pair.priced_out_rate().filter(|rate| rate.value > NOTABLE_PRICED_OUT) {
        let lacks_top_ante = advice.crowd.guests.iter().any(|guest| {
            let could_afford_it = guest.purse / advice.cover >= minimum;
            guest.per_night > 0.0
                && guest.top_ante.is_none()
                && guest.ante < minimum
                && could_afford_it
        });
        let cause = match lacks_top_ante {
            true => " Guests with an empty top_ante refuse any minimum above their own ante.",
            false => "",
        };
        let share = rounded_share(rate.value);
        cautions.push(format!("About {share} of those who come will not sit down.{cause}"));
    }
    cautions.extend(whole_coin_note(advice.whole_coin_step, &advice.goals.settings));
    cautions
}

/// Names the chance of ruin of each of a party who sits down, with the likeliest first.
fn party_ruin(advice: &PairAdvice, pair: &Candidate) -> Option<String> {
    const MAX_NAMED: usize = 8;
    let guests = advice.crowd.guests.iter().zip(&pair.figures.party_ruin);
    let mut seated: Vec<_> =
        guests.filter_map(|(guest, ruin)| Some((&guest.name, (*ruin)?))).collect();
    seated.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let each: Vec<_> =
        seated.iter().map(|(name, ruin)| format!("{} for {name}", guests_cell(*ruin, 0))).collect();
    (!each.is_empty()).then(|| format!("The chance of ruin is {}.", first_few(&each, MAX_NAMED)))
}
