//! Who rolled twice running. These are counts, and accuse nobody.

use super::{MAX_ROWS, add_first_rows};
use crate::game::number::grouped;
use crate::output::document::Document;
use crate::output::words::{count, list};
use crate::study::audit::{Audited, Turns};

const MAX_NAMED: usize = 5;

/// Names those who went again when the turn should have passed.
pub(super) fn answer(audited: &Audited) -> Option<String> {
    let mut notable = audited.turns().iter().filter(|turns| turns.stands_out());
    let mut clauses: Vec<_> = notable.by_ref().take(MAX_NAMED).map(went_again).collect();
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

pub(super) fn add(document: &mut Document, audited: &Audited) {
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
    add_first_rows(document, header, rows, (all.len(), "turns"));
    document.text(
        "The last three columns count the rolls that came straight after the same player's own. \
         They are counts, and no flag: a player may have started the next game, rolled for fun, or \
         followed a line that the log lacks.",
    );
}
