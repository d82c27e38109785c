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
