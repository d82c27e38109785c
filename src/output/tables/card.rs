//! A card's sentences, for whoever would lay them out afresh.

use crate::output::card::Card;
use crate::output::table::{Row, Table};

pub(crate) fn sentences(card: &Card) -> Table {
    let mut rows = Vec::new();
    for (part, sections) in [("sign", &card.sign), ("player", &card.advice)] {
        for section in sections {
            let lead = Row::new().with("part", part).with("section", section.heading);
            rows.extend(section.spoken().map(|text| lead.clone().with("text", text)));
        }
    }
    Table::new("card", rows)
}
