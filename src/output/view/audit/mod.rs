//! A night of real play.

mod books;
mod dice;
mod reading;
mod turns;

pub(crate) use books::CROWD_GUESSES;
pub(crate) use reading::warnings;

use crate::output::document::{Document, Grid};
use crate::output::words::{count, rules_used};
use crate::study::audit::{Audited, Records};

/// Longer lists are left to their tables.
const MAX_ROWS: usize = 25;

pub(crate) fn audit(audited: &Audited, records: &Records, seed: u64) -> Document {
    let is_whole = audited.unread() == 0;
    let found = match (audited.accounts().last(), audited.dice()) {
        (_, []) if is_whole => {
            format!("No rolls were found{}, so there is nothing to audit.", reading::typed(records))
        }
        (_, []) => "No rolls were found that could be tested.".into(),
        (None, all) => dice::answer(all, &reading::typed(records), is_whole),
        (Some(table), all) => {
            let (paid, dice) = (books::payments(audited, records), dice::verdict(all, is_whole));
            format!("{}; {paid}; and {dice}.", books::answer(table, records))
        }
    };
    let answer = reading::unread(records).into_iter().chain([found]).chain(turns::answer(audited));
    let mut document = Document::answering(answer.collect::<Vec<_>>().join(" "), terms(records));
    books::add(&mut document, audited, records, seed);
    dice::add(&mut document, audited.dice(), &records.rules);
    turns::add(&mut document, audited);
    reading::add(&mut document, records);
    document
}

pub(crate) fn terms(records: &Records) -> String {
    let rules = &records.rules;
    format!("{}. Rules: {}.", rules.book().title, rules_used(&rules.to_string()))
}

/// Adds the first rows of so many in `all`, and says which `table` has the rest.
fn add_first_rows<const N: usize>(
    document: &mut Document,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    (all, table): (usize, &str),
) {
    let grid = Grid::new(header, rows);
    let left_out = all - grid.rows.len();
    document.grid(grid);
    if left_out > 0 {
        document.text(format!("--table {table} has {}.", count(left_out as u64, "more row")));
    }
}
