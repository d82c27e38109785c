pub(crate) mod chat;
pub(crate) mod craps;
pub(crate) mod hand;
pub(crate) mod page;

use super::document::{Document, TextGrid};
use crate::game::AnteLimits;
use crate::game::number::grouped;
use crate::tables::{Layout, Row, Table};

pub(crate) struct Card {
    pub title: &'static str,
    pub sign: Vec<CardSection>,
    pub advice: Vec<CardSection>,
}

pub(crate) struct CardSection {
    pub heading: &'static str,
    pub sentences: Vec<String>,
    pub grid_part: Option<SectionGrid>,
}

/// A grid that follows a section's sentences.
pub(crate) struct SectionGrid {
    /// How to read it, if that needs saying.
    pub key: Option<String>,
    pub grid: TextGrid,
    /// What stands in for it where there are no columns, as in chat.
    pub as_sentences: Vec<String>,
}

impl CardSection {
    /// Takes a `None` for each sentence that these rules do not call for.
    pub(crate) fn new(
        heading: &'static str,
        sentences: impl IntoIterator<Item = impl Into<Option<String>>>,
    ) -> Self {
        let sentences = sentences.into_iter().filter_map(Into::into).collect();
        Self { heading, sentences, grid_part: None }
    }

    /// All that it says, with no grid.
    pub(crate) fn all_sentences(&self) -> impl Iterator<Item = &str> {
        let grid_part = self.grid_part.iter().flat_map(|grid_part| &grid_part.as_sentences);
        self.sentences.iter().chain(grid_part).map(String::as_str)
    }
}

impl Card {
    /// The sign and the players' card, each with its heading.
    pub(crate) fn parts(&self) -> [(String, &[CardSection]); 2] {
        [
            (format!("{}: rules of this table", self.title), &self.sign),
            (format!("{}: player's card", self.title), &self.advice),
        ]
    }

    pub(crate) fn document(&self) -> Document {
        let mut document = Document::default();
        for (heading, sections) in self.parts() {
            document.heading(heading);
            for CardSection { heading, sentences, grid_part } in sections {
                document.subheading(*heading);
                document.bullets(sentences.iter().cloned());
                if let Some(SectionGrid { key, grid, .. }) = grid_part {
                    key.iter().for_each(|key| document.text(key));
                    document.grid(grid.clone());
                }
            }
        }
        document
    }
}

/// What a sign says that the rules do not.
pub(crate) struct TableDetails<'a> {
    /// What the coins are called.
    pub currency: &'a str,
    /// The most players that the table seats.
    pub chairs: usize,
}

impl TableDetails<'_> {
    fn limits(&self, AnteLimits { min, max }: AnteLimits) -> CardSection {
        let currency = self.currency;
        let ante = match min == max {
            // A currency's name has no singular that could be known here.
            true => format!("The ante, in {currency}, is always {}.", grouped(min)),
            false => format!("The ante is {} to {} {currency}.", grouped(min), grouped(max)),
        };
        CardSection::new("Limits", [ante])
    }
}

pub(crate) const SENTENCES: Layout<Card> = ("card", sentences);

fn sentences(card: &Card) -> Table {
    let mut rows = Vec::new();
    for (part, sections) in [("sign", &card.sign), ("player", &card.advice)] {
        for section in sections {
            let lead = Row::new().with("part", part).with("section", section.heading);
            rows.extend(section.all_sentences().map(|text| lead.clone().with("text", text)));
        }
    }
    Table::new(rows)
}
