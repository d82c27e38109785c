//! A sign for a table and a card for its players, before they are set as text, chat or a page.

use super::document::{Document, Grid};

pub(crate) struct Card {
    pub title: &'static str,
    pub sign: Vec<Section>,
    pub advice: Vec<Section>,
}

pub(crate) struct Section {
    pub heading: &'static str,
    pub sentences: Vec<String>,
    pub inset: Option<Inset>,
}

/// A grid that follows a section's sentences.
pub(crate) struct Inset {
    /// How to read it, if that needs saying.
    pub key: Option<String>,
    pub grid: Grid,
    /// What stands in for it where there are no columns, as in chat.
    pub in_words: Vec<String>,
}

impl Section {
    /// Takes a `None` for each sentence that these rules do not call for.
    pub(crate) fn new(
        heading: &'static str,
        sentences: impl IntoIterator<Item = impl Into<Option<String>>>,
    ) -> Self {
        let sentences = sentences.into_iter().filter_map(Into::into).collect();
        Self { heading, sentences, inset: None }
    }

    /// All that it says, with no grid.
    pub(crate) fn spoken(&self) -> impl Iterator<Item = &str> {
        let inset = self.inset.iter().flat_map(|inset| &inset.in_words);
        self.sentences.iter().chain(inset).map(String::as_str)
    }
}

impl Card {
    /// The sign and the players' card, each with its heading.
    pub(crate) fn parts(&self) -> [(String, &[Section]); 2] {
        [
            (format!("{}: rules of this table", self.title), &self.sign),
            (format!("{}: player's card", self.title), &self.advice),
        ]
    }

    pub(crate) fn document(&self) -> Document {
        let mut document = Document::default();
        for (heading, sections) in self.parts() {
            document.heading(heading);
            for Section { heading, sentences, inset } in sections {
                document.subheading(*heading);
                document.bullets(sentences.iter().cloned());
                if let Some(Inset { key, grid, .. }) = inset {
                    key.iter().for_each(|key| document.text(key));
                    document.grid(grid.clone());
                }
            }
        }
        document
    }
}
