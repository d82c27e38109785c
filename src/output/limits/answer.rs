//! The opening paragraph of `limits` for a full table: what to post, or why nothing will do, with
//! the cautions that must be read beside it.

use super::{Audience, in_steps, whole_coin_note};
use crate::game::PlayerAdvantage;
use crate::game::number::grouped;
use crate::output::figures::TOO_LARGE_TO_SOLVE;
use crate::output::strategies::{self, against_best_play, no_limits, side_bet_left_out};
use crate::output::words::{count, list, round_percent};
use crate::stats::wilson;
use crate::study::limits::{LimitAdvice, Remedy};

/// A simulated risk is only a rough estimate unless it amounts to about this many ruined trials.
const MIN_RUINS: f64 = 30.0;

pub(crate) fn full_table_answer(limits: &LimitAdvice, audience: Audience) -> String {
    if let Some(beaten) = limits.label.beaten() {
        let next = what_to_run(limits, false).filter(|_| audience == Audience::CommandLine);
        let next = next.filter(|_| matches!(beaten, PlayerAdvantage::ByBestPlay(_)));
        return [no_limits(beaten)].into_iter().chain(next).collect::<Vec<_>>().join(" ");
    }
    let simulated = limits.rarest_simulated_goal.map(|_| {
        too_few_trials(limits, audience)
            .unwrap_or("This rests on simulation, so it errs a little on the safe side.".into())
    });
    let mistakes = against_best_play(&limits.label)
        .map(|best| format!("This counts on the players' mistakes. {best}"));
    let worst_run = (limits.goals.house.max_ruin == 0.0)
        .then(|| "With no risk allowed, the bank must survive the worst possible run.".into());
    let coins =
        whole_coin_note(limits.whole_coin_step(), &limits.goals).filter(|_| limits.is_feasible());
    let next = what_to_run(limits, coins.is_some()).filter(|_| audience == Audience::CommandLine);
    let side_bet = side_bet_left_out(&limits.label);
    let sentences = [Some(advice(limits)), worst_run, coins, next, simulated, mistakes, side_bet];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(crate) fn full_table_warnings(limits: &LimitAdvice) -> Vec<String> {
    let too_large = (!limits.is_solved()).then(|| TOO_LARGE_TO_SOLVE.into());
    let of_trials = too_large.into_iter().chain(too_few_trials(limits, Audience::CommandLine));
    strategies::warnings(&limits.label).into_iter().chain(of_trials).collect()
}

/// Warns if there were too few trials to measure the smallest risk that a goal allows.
fn too_few_trials(limits: &LimitAdvice, audience: Audience) -> Option<String> {
    let (rarest, trials) = (limits.rarest_simulated_goal?, limits.goals.house.trials);
    let needed = (MIN_RUINS / rarest).round() as u64;
    let upshot = if wilson(0, trials).1 > rarest {
        "so only what survives the worst possible run was passed"
    } else {
        "so these limits may be much more cautious than they need be"
    };
    let cure =
        if audience == Audience::CommandLine { "raise --trials to" } else { "it would take" };
    (trials < needed).then(|| {
        format!(
            "A risk of {} is too small to measure in {}, {upshot}; {cure} {}.",
            round_percent(rarest),
            count(trials, "trial"),
            grouped(needed)
        )
    })
}

/// Suggests a flag or command to try next.
fn what_to_run(limits: &LimitAdvice, pays_part_coins: bool) -> Option<String> {
    let game = limits.label.book.name;
    match limits.break_even {
        _ if pays_part_coins => {
            Some(format!("--step {} keeps to those.", limits.whole_coin_step()))
        }
        None => {
            Some(format!("To find house rules that pay, run: oddsmith sweep {game} --edge 2%..4%"))
        }
        Some(_) => None,
    }
}

/// Says which limits to post. If there are none, says which goals conflict and what would fix that.
fn advice(limits: &LimitAdvice) -> String {
    let (step, top) = (limits.goals.step, limits.goals.top_ante());
    if let Some((lowest, highest)) = limits.workable_minimums() {
        let minimum = match (highest - lowest) / step {
            0 => grouped(lowest),
            1 => format!("{} or {}", grouped(lowest), grouped(highest)),
            _ if highest == top => format!("{} or more", grouped(lowest)),
            _ => format!("{} to {}", grouped(lowest), grouped(highest)),
        };
        let steps =
            if step > 1 { format!(", in steps of {}", grouped(step)) } else { String::new() };
        return match limits.highest_maximum().filter(|&ante| ante < top) {
            Some(maximum) => {
                format!("Post a minimum of {minimum} and a maximum of {}{steps}.", grouped(maximum))
            }
            None => format!(
                "Post a minimum of {minimum}{steps}. The maximum can be anything: no limit."
            ),
        };
    }
    if !limits.take.has_edge() {
        return "No minimum covers any cost, because the house has no edge.".into();
    }
    let Some(break_even) = limits.break_even else {
        return format!(
            "No ante up to {} covers the cost. Cut the cost, or raise the edge.",
            grouped(top)
        );
    };
    let conflict = match (limits.lowest_minimum(), limits.highest_minimum()) {
        (None, _) => format!(
            "covering the cost takes {} or more, and every such ante risks the bank too much",
            grouped(break_even)
        ),
        (Some(lowest), highest) => {
            let need = if lowest == break_even {
                "covering the cost"
            } else {
                "keeping house ruin in bounds"
            };
            let none = if step == 1 { "no ante at all" } else { "none of them" };
            let allows =
                highest.map_or(none.into(), |highest| format!("at most {}", grouped(highest)));
            format!("{need} takes {} or more, but player survival allows {allows}", grouped(lowest))
        }
    };
    let remedies: Vec<_> = limits.remedies.iter().map(remedy).collect();
    let steps = in_steps(step);
    format!(
        "No ante{steps} meets every goal: {conflict}. It would take {}.",
        remedies.join(", or ")
    )
}

fn remedy(remedy: &Remedy) -> String {
    let needs = [("bank", remedy.bank), ("purse", remedy.purse)];
    let needs: Vec<_> = needs
        .into_iter()
        .filter_map(|(what, coins)| Some(format!("a {what} of {}", grouped(coins?))))
        .collect();
    format!("{} for an ante of {}", list(&needs), grouped(remedy.ante))
}
