//! The output of `audit`: what the records of real play show. `accounts` covers the money, `rolls`
//! the dice and the turns, and `sources` what was read and skipped.

mod accounts;
mod rolls;
mod sources;

pub(crate) use accounts::{CROWD_GUESSES, TAKE_PLOT};

use super::document::Document;
use super::words::game_and_rules;
use crate::study::audit::{Audited, Records};

/// Words the audit. `seed` is the one used for any replays that estimated the luck.
pub(crate) fn document(audited: &Audited, records: &Records, seed: u64) -> Document {
    let mut document = Document { assumed: game_and_rules(&records.rules), ..Document::default() };
    accounts::add(&mut document, audited, records, seed);
    rolls::add_dice(&mut document, audited, &records.rules);
    rolls::add_turns(&mut document, audited);
    sources::add(&mut document, audited, records);
    document
}
