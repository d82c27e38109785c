//! A card's sentences, for whoever would lay them out afresh.

use crate::output::card::Card;
use crate::tables::{Layout, Row, Table};

pub(crate) const SENTENCES: Layout<Card> = ("card", sentences);

fn sentences(card: &Card) -> Table {
    let mut rows = Vec::new();
    for (part, sections) in [("sign", &card.sign), ("player", &card.advice)] {
        for section in sections {
            let lead = Row::new().with("part", part).with("section", section.heading);
            rows.extend(section.spoken().map(|text| lead.clone().with("text", text)));
        }
    }
    Table::new(rows)
}
