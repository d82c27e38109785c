//! The output of `tune` for Cretzer Craps, which has no choices: whether going first matters, and
//! which totals would make it matter least.

use crate::craps::{CrapsOdds, Effect};
use crate::output::document::Document;
use crate::output::grid::TextGrid;
use crate::output::odds::craps::{first_roller, opening_roll, places};
use crate::output::words::{conditions, fixed, list, percent};
use crate::study::tune::{FairerRules, FairerSet};

pub(crate) fn document(odds: &CrapsOdds, fairer: &FairerRules) -> Document {
    let (given, best) = (fairer.given(), &fairer.sets()[0]);
    let advice = if given.largest_gap() == 0.0 {
        "Going first makes no difference, so no opening roll is needed.".into()
    } else if best.largest_gap() >= given.largest_gap() {
        format!("{} Without one, no change to one or two totals is fairer.", opening_roll(odds))
    } else {
        format!("{} Without one, it is fairest to {}.", opening_roll(odds), change(best))
    };
    let mut document = Document::new(advice, conditions(&odds.label));
    document.support.grid(
        TextGrid::of(fairer.sets())
            .left("Change", |set| if set.changes() == 0 { "no change".into() } else { change(set) })
            .right("Furthest place\nfrom a fair share", |set| percent(set.largest_gap()))
            .right("Rolls\na game", |set| fixed(set.rolls_per_game(), 2)),
    );
    document.support.text("No choice changes the odds of this game: a player can only roll.");
    document.details.subheading("Each place").text(first_roller(odds));
    document.details.grid(places(odds));
    document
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
