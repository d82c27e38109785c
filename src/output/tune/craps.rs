//! The output of `tune` for Cretzer Craps, which has no choices: whether going first matters, and
//! which totals would make it matter least.

use crate::craps::{CrapsOdds, Effect};
use crate::error::Result;
use crate::output::document::{Document, TextGrid};
use crate::output::odds::craps::{add_other_dice, going_first, places};
use crate::output::words::{conditions, fixed, list, percent};
use crate::scenario::Scenario;
use crate::study::tune::{FairerRules, FairerSet};

pub(crate) fn document(
    odds: &CrapsOdds,
    fairer: &FairerRules,
    scenario: &Scenario,
) -> Result<Document> {
    let mut document = Document::with_answer(advice(odds, fairer), conditions(&odds.label));
    document.text(format!(
        "No choice changes the odds of this game: a player can only roll. {}",
        going_first(odds)
    ));
    document.grid(places(odds));
    add_other_dice(&mut document, scenario)?;
    document.subheading("Fairer totals: the gap is the furthest that a place is from a fair share");
    let rows = fairer.sets().iter().map(|set| {
        let change = if set.changes() == 0 { "no change".into() } else { change(set) };
        [change, percent(set.largest_gap()), fixed(set.rolls_per_game(), 2)]
    });
    document.grid(TextGrid::new(["Change", "Largest gap", "Rolls a game"], rows));
    Ok(document)
}

/// Says which totals to change, what that does to the places, and how much longer a game gets.
fn advice(odds: &CrapsOdds, fairer: &FairerRules) -> String {
    let (given, best) = (fairer.given(), &fairer.sets()[0]);
    let opening = match odds.start_is_rolled {
        true => "The opening roll already makes every chair equal. If your table skips it,",
        false => "This table has no opening roll, which would make every chair equal. Without it,",
    };
    let points = |set: &FairerSet| percent(set.largest_gap()).replace('%', "");
    if given.largest_gap() == 0.0 {
        return "Going first makes no difference: every place has the same chance, so no opening \
                roll is needed."
            .into();
    }
    if best.largest_gap() >= given.largest_gap() {
        return format!(
            "{opening} keep the totals as they are: no change to one or two of them is fairer. No \
             place is more than {} points from a fair share.",
            points(given)
        );
    }
    let effect = match best.largest_gap() {
        0.0 => "That makes the places exactly equal.".into(),
        _ => format!(
            "That takes the furthest place from {} points off a fair share to {}.",
            points(given),
            points(best)
        ),
    };
    format!("{opening} {}. {effect} {}", change(best), length(given, best))
}

fn length(given: &FairerSet, set: &FairerSet) -> String {
    let [before, after] = [given, set].map(FairerSet::rolls_per_game);
    let more = after / before - 1.0;
    if more.abs() < 0.005 {
        return format!("A game stays about as long, at {} rolls.", fixed(after, 2));
    }
    format!(
        "A game gets {}% {}: {} rolls in place of {}.",
        fixed(100.0 * more.abs(), 0),
        if more > 0.0 { "longer" } else { "shorter" },
        fixed(after, 2),
        fixed(before, 2)
    )
}

/// Words the changes of `set` as an instruction, such as "let 7 pass".
fn change(set: &FairerSet) -> String {
    let one = |&(total, effect): &(u8, Effect)| match effect {
        Effect::Win => format!("make {total} win"),
        Effect::Out => format!("make {total} lose"),
        Effect::Pass | Effect::Again => format!("let {total} pass"),
    };
    list(&set.changed.iter().map(one).collect::<Vec<_>>())
}
