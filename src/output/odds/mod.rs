//! The output of `exact` and `simulate`: the odds of one table, with a module for each game.

pub(super) mod craps;
pub(super) mod hand;

use super::document::Document;
use crate::error::Result;
use crate::scenario::{AnyOdds, Scenario};

pub(crate) fn document(odds: &AnyOdds, scenario: &Scenario) -> Result<Document> {
    match odds {
        AnyOdds::Hand(odds) => Ok(hand::document(odds)),
        AnyOdds::Craps(odds) => craps::document(odds, scenario),
    }
}
