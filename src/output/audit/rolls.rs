//! The rolls in an audit: what the fairness tests found, and in craps who rolled twice running. The
//! wording accuses nobody: a flag is said of a die, never of a person, and repeated turns are only
//! counted.

use crate::game::number::grouped;
use crate::output::document::Document;
use crate::output::grid::TextGrid;
use crate::output::words::{count, decimal, first_few, fixed, list};
use crate::scenario::{GameRules, Rules};
use crate::study::audit::{Audited, DEALER, DiceTest, FALSE_ALARMS, Finding, TABLE, TestedDie};

/// The most dice, or players, that a sentence names.
const MAX_NAMED: usize = 3;

fn name(die: &TestedDie) -> String {
    let article = if [TABLE, DEALER].contains(&die.player()) { "the " } else { "" };
    format!("{article}{}'s d{}", die.player(), die.sides())
}

/// Sums up the tests. It only clears the dice if nothing in the records was left unread.
fn verdict(audited: &Audited) -> String {
    let dice = audited.dice();
    let (mut unfair, mut odd) = (Vec::new(), Vec::new());
    for die in dice.iter().filter(|die| die.is_flagged()) {
        if die.findings().iter().any(|flag| flag.flagged && flag.test != DiceTest::Impossible) {
            unfair.push(name(die));
        } else {
            odd.push(name(die));
        }
    }
    let mut flags = Vec::new();
    if !unfair.is_empty() {
        let is = if unfair.len() == 1 { "is" } else { "are" };
        flags.push(format!("{} {is} unlikely to be fair", first_few(&unfair, MAX_NAMED)));
    }
    if !odd.is_empty() {
        flags.push(format!("{} showed an impossible face", first_few(&odd, MAX_NAMED)));
    }
    match dice.iter().filter(|die| die.unseen_share() == 1.0).count() {
        _ if !flags.is_empty() => flags.join(", and "),
        _ if dice.iter().all(|die| !die.is_judged) => "no die is judged".into(),
        unjudged if unjudged == dice.len() => "there are too few rolls to judge the dice".into(),
        _ if audited.unread() > 0 => "that part alone raises no flag".into(),
        0 => "no die looks unfair, though it takes many rolls to show a bias".into(),
        unjudged => {
            format!(
                "no die looks unfair, but for {unjudged} of {} the rolls are too few to tell",
                dice.len()
            )
        }
    }
}

pub(super) fn add_dice(document: &mut Document, audited: &Audited, rules: &Rules) {
    let dice = audited.dice();
    if dice.is_empty() {
        document.notices.push("No rolls were found that could be tested.".into());
        return;
    }
    // If some dice are judged, the verdict speaks only of those.
    let are_any_judged = dice.iter().any(|die| die.is_judged);
    let rolls = dice.iter().filter(|die| die.is_judged == are_any_judged).map(TestedDie::rolls);
    let rolls = count(rolls.sum::<u64>(), "roll");
    document.lead.push(format!("With {rolls} read, {}.", verdict(audited)));

    let (flagged, clean): (Vec<_>, Vec<_>) = dice.iter().partition(|die| die.is_flagged());
    let mut reasons = Vec::new();
    for die in &flagged {
        let flags = die.findings().iter().filter(|finding| finding.flagged);
        reasons.extend(flags.map(|flag| sentence(die, &reason(die, flag, rules))));
    }
    document.support.bullets(reasons);
    if !flagged.is_empty() {
        document.support.text(format!(
            "A flag blames nobody: a worn die, a faulty plugin or a gap in the record will do it. \
             A full record of fair dice gets any flag less than 1 time in {}.",
            fixed(1.0 / FALSE_ALARMS, 0)
        ));
    }
    let part = match audited.accounts() {
        [] => &mut document.support,
        _ => document.details.subheading("The dice"),
    };
    part.grid(
        TextGrid::list(flagged.into_iter().chain(clean), "findings")
            .left("Roller", TestedDie::player)
            .left("Die", |die| format!("d{}", die.sides()))
            .right("Rolls", |die| grouped(die.rolls()))
            .left("Result", |die| match die.unseen_share() {
                _ if die.is_flagged() => "flagged",
                _ if !die.is_judged => "no verdict",
                1.0 => "too few rolls",
                _ => "no flag",
            })
            .left("A bias too small to show yet", |die| match die.unseen_share() {
                _ if die.is_flagged() || !die.is_judged => String::new(),
                1.0 => "any bias".into(),
                unseen => {
                    let fair = share(1.0 / f64::from(die.sides()));
                    format!("one face up to {} (fair: {fair})", share(unseen))
                }
            }),
    );
    let sorted = dice.iter().filter(|die| die.was_sorted());
    part.bullets(sorted.map(|die| {
        sentence(die, "seems to be listed in sorted order, so it was not tested for streaks.")
    }));
}

/// Says `what` of `die`. A player's name stays as it was written.
fn sentence(die: &TestedDie, what: &str) -> String {
    let text = format!("{} {what}", name(die));
    text.strip_prefix("the ").map_or(text.clone(), |rest| format!("The {rest}"))
}

fn share(share: f64) -> String {
    format!("{}%", decimal(share * 100.0, 1 + usize::from(share < 0.02)))
}

/// Completes a sentence about `die` with why `finding` flagged it.
fn reason(die: &TestedDie, finding: &Finding, rules: &Rules) -> String {
    let (seen, fair) = (share(finding.shares.0), share(finding.shares.1));
    match finding.test {
        DiceTest::Faces => format!(
            "is uneven: {} came up on {seen} of rolls, where a fair die gives {fair}.{}",
            die.oddest_face(),
            unrecorded_ones(die, finding, rules)
        ),
        DiceTest::Favour => format!(
            "leans toward what wins: its rolls beat a fair roll {seen} of the time, not {fair}."
        ),
        DiceTest::Streaks => format!(
            "has rolls that depend on the last: {seen} repeat it, where a fair die gives {fair}. \
             Rolls that were written down out of order can look so too."
        ),
        DiceTest::Impossible => {
            let faces: Vec<_> = die.impossible_faces().map(|(face, _)| face.to_string()).collect();
            let is_one_of_two = matches!(rules.0, GameRules::Craps(_)) && die.sides() == 6;
            let total = if is_one_of_two { "a total in place of its two dice, " } else { "" };
            format!(
                "showed {}, which it does not have, in {}; the other tests leave such rolls out. \
                 Look for a slip of the pen, a die of another size, {total}or a plugin that counts from 0.",
                list(&faces),
                count(finding.statistic.unwrap_or_default() as u64, "roll")
            )
        }
    }
}

/// Suggests a likely cause if a craps d12 never showed a 1. The game ignores 1s, so people leave
/// them out of a list, and the total of two real dice is never 1.
fn unrecorded_ones(die: &TestedDie, finding: &Finding, rules: &Rules) -> &'static str {
    let has_no_ones = finding.samples > 0 && die.faces().contains(&(1, 0));
    match rules.0 {
        GameRules::Craps(_) if has_no_ones && die.sides() == 12 => {
            " No 1 came up: the 1s that are rolled again belong in the record, and two real dice \
             go in as two faces, not as their total."
        }
        GameRules::Craps(_) | GameRules::Hand(_) => "",
    }
}

/// Names the players who rolled again when the turn should have passed.
pub(super) fn add_turns(document: &mut Document, audited: &Audited) {
    let (notable, others): (Vec<_>, Vec<_>) =
        audited.turns().iter().partition(|it| it.stands_out());
    if notable.is_empty() {
        return;
    }
    let names: Vec<_> = notable.iter().map(|turns| &turns.player).collect();
    document.lead.push(format!(
        "In the log, {} rolled again when the turn should have passed.",
        first_few(&names, MAX_NAMED)
    ));
    document.support.grid(
        TextGrid::list(notable.into_iter().chain(others), "turns")
            .left("Player", |turns| &*turns.player)
            .right("Rolls", |turns| grouped(turns.rolls))
            .right("Outs", |turns| grouped(turns.outs))
            .right("Again after\nan out", |turns| grouped(turns.again_after_out))
            .right("Again after\na pass", |turns| grouped(turns.again_after_pass))
            .right("Again after\na win", |turns| grouped(turns.again_after_win)),
    );
    document.support.text(
        "These are counts, and no flag: a player may have started the next game, or rolled for fun.",
    );
}
