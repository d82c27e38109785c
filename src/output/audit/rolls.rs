//! The rolls in an audit: what the fairness tests found, and in craps who rolled twice running. The
//! wording accuses nobody: a flag is said of a die, never of a person, and repeated turns are only
//! counted.

use crate::game::number::grouped;
use crate::output::document::{Document, MAX_ROWS};
use crate::output::words::{count, decimal, fixed, list};
use crate::scenario::{GameRules, Rules};
use crate::study::audit::{
    Audited, DEALER, DiceTest, FALSE_ALARMS, Finding, TABLE, TestedDie, Turns,
};

const MAX_DICE_NAMED: usize = 3;

fn name(die: &TestedDie) -> String {
    let article = if [TABLE, DEALER].contains(&die.player()) { "the " } else { "" };
    format!("{article}{}'s d{}", die.player(), die.sides())
}

/// Whether a statistical test flagged `die`. Showing an impossible face does not count.
fn seems_biased(die: &TestedDie) -> bool {
    die.findings().iter().any(|it| it.flagged && it.test != DiceTest::Impossible)
}

/// A clause that sums up the tests. It only clears the dice if the record `is_complete`, with
/// nothing in it left unread.
pub(super) fn verdict(dice: &[TestedDie], is_complete: bool) -> String {
    let named = |dice: Vec<&TestedDie>, one: &str, many: &str| match &dice[..] {
        [] => None,
        [die] => Some(format!("{} {one}", name(die))),
        _ if dice.len() > MAX_DICE_NAMED => {
            Some(format!("{} dice {many}", grouped(dice.len() as u64)))
        }
        _ => Some(format!("{} {many}", list(&dice.iter().map(|it| name(it)).collect::<Vec<_>>()))),
    };
    let (unfair, odd) =
        dice.iter().filter(|die| die.is_flagged()).partition(|die| seems_biased(die));
    let clauses = [
        named(unfair, "is unlikely to be fair", "are unlikely to be fair"),
        named(odd, "showed a face that it does not have", "showed faces that they do not have"),
    ];
    let unjudged = dice.iter().filter(|die| die.unseen_share() == 1.0).count();
    match clauses.into_iter().flatten().collect::<Vec<_>>() {
        flags if !flags.is_empty() => flags.join(", and "),
        _ if dice.iter().all(|die| !die.is_judged) => "no die is judged".into(),
        _ if unjudged == dice.len() => "there are too few rolls to judge the dice".into(),
        _ if !is_complete => "that part alone raises no flag".into(),
        _ if unjudged > 0 => {
            format!(
                "no die looks unfair, but for {unjudged} of {} the rolls are too few to tell",
                dice.len()
            )
        }
        _ => "no die looks unfair".into(),
    }
}

/// The answer for records that hold only rolls. `aside` is inserted after the number of rolls.
pub(super) fn answer(dice: &[TestedDie], aside: &str, is_complete: bool) -> String {
    // If some dice are judged, the verdict speaks only of those.
    let are_any_judged = dice.iter().any(|die| die.is_judged);
    let counted = dice.iter().filter(|die| die.is_judged == are_any_judged);
    let rolls: u64 = counted.map(TestedDie::rolls).sum();
    format!("With {} read{aside}, {}.", count(rolls, "roll"), verdict(dice, is_complete))
}

pub(super) fn add_dice(document: &mut Document, dice: &[TestedDie], rules: &Rules) {
    if dice.is_empty() {
        return;
    }
    let (flagged, clean): (Vec<_>, Vec<_>) = dice.iter().partition(|die| die.is_flagged());
    let shown = || flagged.iter().chain(&clean).take(MAX_ROWS);
    let rows = shown().map(|die| {
        let (verdict, unseen) = match die.unseen_share() {
            _ if die.is_flagged() => ("flagged", String::new()),
            _ if !die.is_judged => ("no verdict", String::new()),
            1.0 => ("too few rolls", "any bias".into()),
            unseen => {
                ("no flag", format!("one face up to {} (fair: {})", share(unseen), fair_share(die)))
            }
        };
        [
            die.player().into(),
            format!("d{}", die.sides()),
            grouped(die.rolls()),
            verdict.into(),
            unseen,
        ]
    });
    document.subheading("The dice");
    let header = ["Roller", "Die", "Rolls", "Result", "A bias too small to show yet"];
    document.truncated_grid(header, rows, (dice.len(), "findings"));
    document.bullets(shown().flat_map(|die| {
        let flags = die.findings().iter().filter(|finding| finding.flagged);
        let sorted = die.was_sorted().then(|| {
            "seems to be listed in sorted order, so it was not tested for streaks.".into()
        });
        let notes = flags.map(|flag| reason(die, flag, rules)).chain(sorted);
        notes.map(|note| capitalised(&format!("{} {note}", name(die))))
    }));
    let rarely = format!("less than 1 time in {}", fixed(1.0 / FALSE_ALARMS, 0));
    if !flagged.is_empty() {
        document.text(format!(
            "A flag says that the dice are unlikely to be fair. It cannot say why, and blames \
             nobody: a worn die, a faulty plugin, or a record that leaves rolls out or has them \
             twice will do it. A full record of fair dice gets any flag {rarely}, however often \
             it is audited."
        ));
    }
    if clean.iter().any(|die| die.is_judged) {
        document.text(
            "A die with no flag is not proved fair. In so few rolls, one face could be as heavy \
             as the last column says and go unflagged; a heavier one is nearly always caught. To \
             catch keeping the better of two rolls takes about 120.",
        );
    }
}

/// Capitalises a leading "the". A player's name stays as it was written.
fn capitalised(text: &str) -> String {
    text.strip_prefix("the ").map_or(text.into(), |rest| format!("The {rest}"))
}

fn share(share: f64) -> String {
    format!("{}%", decimal(share * 100.0, 1 + usize::from(share < 0.02)))
}

fn fair_share(die: &TestedDie) -> String {
    share(1.0 / f64::from(die.sides()))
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

const MAX_PLAYERS_NAMED: usize = 5;

/// Names the players who rolled again when the turn should have passed.
pub(super) fn turns_answer(audited: &Audited) -> Option<String> {
    let mut notable = audited.turns().iter().filter(|turns| turns.stands_out());
    let mut clauses: Vec<_> = notable.by_ref().take(MAX_PLAYERS_NAMED).map(went_again).collect();
    let others = notable.count() as u64;
    clauses.extend((others > 0).then(|| format!("so did {}", count(others, "other player"))));
    (!clauses.is_empty()).then(|| format!("In the log, {}.", clauses.join("; ")))
}

fn went_again(turns: &Turns) -> String {
    let after_out = turns.often_goes_on_when_out().then(|| {
        format!("{} of {}", grouped(turns.again_after_out), count(turns.outs, "losing total"))
    });
    let after_pass =
        (turns.again_after_pass > 0).then(|| count(turns.again_after_pass, "passing total"));
    let after: Vec<_> = after_out.into_iter().chain(after_pass).collect();
    format!("{} rolled again after {}", turns.player, list(&after))
}

pub(super) fn add_turns(document: &mut Document, audited: &Audited) {
    let all = audited.turns();
    if !all.iter().any(Turns::stands_out) {
        return;
    }
    let rows = all.iter().take(MAX_ROWS).map(|it| {
        let [rolls, wins, outs, pass, out, win] = [
            it.rolls,
            it.wins,
            it.outs,
            it.again_after_pass,
            it.again_after_out,
            it.again_after_win,
        ]
        .map(grouped);
        [it.player.clone(), rolls, wins, outs, pass, out, win]
    });
    document.subheading("Who rolled twice running");
    let header = ["Player", "Rolls", "Wins", "Outs", "After a pass", "After an out", "After a win"];
    document.truncated_grid(header, rows, (all.len(), "turns"));
    document.text(
        "The last three columns count the rolls that came straight after the same player's own. \
         They are counts, and no flag: a player may have started the next game, rolled for fun, or \
         followed a line that the log lacks.",
    );
}
