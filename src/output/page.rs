//! A report as one web page: the rule sets side by side, their answers, and then the evidence.

use super::document::{Document, Grid};
use super::plot::Plot;

pub(crate) struct Page {
    pub title: String,
    /// What must be read before any answer. It is usually empty.
    pub notice: Document,
    /// A row for each rule set.
    pub overview: Grid,
    /// The chapter that each of those rows leads to.
    pub leads_to: Vec<usize>,
    pub under_overview: Document,
    pub chapters: Vec<Chapter>,
    pub closing: Document,
}

/// One rule set.
pub(crate) struct Chapter {
    /// Plain letters and digits, with single hyphens between.
    pub stem: String,
    pub name: String,
    /// What to do, and then what that assumes.
    pub decision: Vec<String>,
    pub answers: Vec<(Topic, String)>,
    pub sections: Vec<Section>,
}

/// What a section is about. An answer names one as its evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Crowd,
    FullTable,
    Edge,
    Play,
    Night,
    Checks,
}

pub(crate) struct Section {
    pub topic: Topic,
    pub heading: String,
    pub shown: Document,
    /// The analyst's tables, each under what it is called. They are opened by choice, and printed.
    pub folded: Vec<(&'static str, Document)>,
}

impl Section {
    pub(crate) fn new(topic: Topic, heading: impl Into<String>) -> Self {
        Self { topic, heading: heading.into(), shown: Document::default(), folded: Vec::new() }
    }

    pub(crate) fn fold(&mut self, name: &'static str) -> &mut Document {
        &mut self.folded.push_mut((name, Document::default())).1
    }
}

impl Page {
    pub(crate) fn plots(&self) -> impl Iterator<Item = &Plot> {
        let sections = self.chapters.iter().flat_map(|chapter| &chapter.sections);
        let parts =
            sections.flat_map(|it| it.folded.iter().map(|(_, part)| part).chain([&it.shown]));
        parts.flat_map(Document::plots)
    }
}
