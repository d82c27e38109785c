//! The output of `audit`: what the records of real play show. `accounts` covers the money, `rolls`
//! the dice and the turns, and `sources` what was read and skipped.

mod accounts;
mod rolls;
mod sources;

pub(crate) use accounts::{CROWD_GUESSES, TAKE_PLOT};
pub(crate) use sources::warnings;

use super::document::Document;
use super::words::rules_used;
use crate::study::audit::{Audited, Records};

/// Words the audit. `seed` is the one used for any replays that estimated the luck.
pub(crate) fn document(audited: &Audited, records: &Records, seed: u64) -> Document {
    let is_complete = audited.unread() == 0;
    let found = match (audited.accounts().last(), audited.dice()) {
        (_, []) if is_complete => {
            format!(
                "No rolls were found{}, so there is nothing to audit.",
                sources::typed_messages_note(records)
            )
        }
        (_, []) => "No rolls were found that could be tested.".into(),
        (None, all) => rolls::answer(all, &sources::typed_messages_note(records), is_complete),
        (Some(table), all) => {
            let (paid, dice) =
                (accounts::payments(audited, records), rolls::verdict(all, is_complete));
            format!("{}; {paid}; and {dice}.", accounts::answer(table, records))
        }
    };
    let answer = [
        sources::doubtful_column(records),
        sources::unread(records),
        Some(found),
        sources::sorted_dice(audited, records),
        rolls::turns_answer(audited),
    ];
    let answer: Vec<_> = answer.into_iter().flatten().collect();
    let mut document = Document::with_answer(answer.join(" "), conditions(records));
    accounts::add(&mut document, audited, records, seed);
    rolls::add_dice(&mut document, audited.dice(), &records.rules);
    rolls::add_turns(&mut document, audited);
    sources::add(&mut document, records);
    document
}

pub(crate) fn conditions(records: &Records) -> String {
    let rules = &records.rules;
    format!("{}. Rules: {}.", rules.book().title, rules_used(&rules.to_string()))
}
