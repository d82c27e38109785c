//! The rules in force, in the words of the table: no key, command or term of statistics.

mod advice;
mod craps;
mod hand;
mod ranks;

use crate::game::AnteLimits;
use crate::game::number::grouped;
use crate::output::card::Section;

pub(crate) use craps::craps;
pub(crate) use hand::hand;

/// What a sign says that the rules do not.
pub(crate) struct Room<'a> {
    /// What the coins are called.
    pub currency: &'a str,
    /// The most players that the table seats.
    pub chairs: usize,
}

impl Room<'_> {
    fn limits(&self, AnteLimits { min, max }: AnteLimits) -> Section {
        let currency = self.currency;
        let ante = match min == max {
            // A currency's name has no singular that could be known here.
            true => format!("The ante, in {currency}, is always {}.", grouped(min)),
            false => format!("The ante is {} to {} {currency}.", grouped(min), grouped(max)),
        };
        Section::new("Limits", [ante])
    }
}
