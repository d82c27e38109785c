//! A document: results worded for people, in a form that `render` can turn into terminal text,
//! Markdown or HTML.

use super::grid::TextGrid;
use super::plot::Plot;

/// An answer, and its details. The terminal shows the details only with `--verbose`.
#[derive(Clone, Default)]
pub(crate) struct Document {
    /// What must be read before the result, such as that it is partial.
    pub notices: Vec<String>,
    /// The result, in a sentence or two. Each item starts a new line.
    pub lead: Vec<String>,
    /// What a reader must know before trusting any figure. Where only tables are printed, these and
    /// the notices become warnings.
    pub cautions: Vec<String>,
    /// The figures that support the result.
    pub support: Part,
    /// The game, rules and settings for which the result holds.
    pub assumed: String,
    /// Everything else, with each piece under a subheading.
    pub details: Part,
    /// Whether the answer is printed whole, even if it does not fit one screen.
    pub may_run_long: bool,
}

impl Document {
    pub(crate) fn new(lead: impl Into<String>, assumed: String) -> Self {
        Self { lead: vec![lead.into()], assumed, ..Self::default() }
    }

    /// Everything but the details, in the order in which it is read.
    pub(crate) fn answer(&self) -> Part {
        let mut answer = Part::default();
        let lead = [&self.notices[..], &self.lead].concat();
        if !lead.is_empty() {
            answer.0.push(Element::Lead(lead.join("\n")));
        }
        answer.bullets(self.cautions.clone());
        answer.append(self.support.clone());
        answer.text(&self.assumed);
        answer
    }

    /// What must go with a table that is printed alone.
    pub(crate) fn preface(&self) -> Part {
        let (notices, cautions) = (self.notices.clone(), self.cautions.clone());
        Self { notices, cautions, assumed: self.assumed.clone(), ..Self::default() }.answer()
    }

    pub(crate) fn plots(&self) -> impl Iterator<Item = &Plot> {
        self.support.0.iter().chain(&self.details.0).filter_map(|element| match element {
            Element::Plot(plot) => Some(plot),
            _ => None,
        })
    }
}

/// Starts each of `items` with its number.
pub(crate) fn with_numbers(items: &[String]) -> impl Iterator<Item = String> {
    (1..).zip(items).map(|(number, item)| format!("{number}. {item}"))
}

#[derive(Clone)]
pub(crate) enum Element {
    Heading(String),
    Subheading(String),
    /// The result that the reader asked for, which is shown in bold.
    Lead(String),
    Text(String),
    Bullets(Vec<String>),
    /// Items that are numbered from 1, and never cut short.
    Numbered(Vec<String>),
    Grid(TextGrid),
    Plot(Plot),
}

/// A run of elements. A text or a list that is empty is not added.
#[derive(Clone, Default)]
pub(crate) struct Part(pub Vec<Element>);

impl Part {
    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.0.push(Element::Heading(text.into()));
    }

    pub(crate) fn subheading(&mut self, text: impl Into<String>) -> &mut Self {
        self.0.push(Element::Subheading(text.into()));
        self
    }

    pub(crate) fn text(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.0.push(Element::Text(text));
        }
    }

    pub(crate) fn bullets(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.0.push(Element::Bullets(items));
        }
    }

    pub(crate) fn numbered(&mut self, items: &[String]) {
        if !items.is_empty() {
            self.0.push(Element::Numbered(items.into()));
        }
    }

    pub(crate) fn grid(&mut self, grid: impl Into<TextGrid>) {
        self.0.push(Element::Grid(grid.into()));
    }

    pub(crate) fn plots(&mut self, plots: impl IntoIterator<Item = Plot>) {
        self.0.extend(plots.into_iter().map(Element::Plot));
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}
