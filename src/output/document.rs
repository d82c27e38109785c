//! A document: results worded for people, in a form that `render` can turn into terminal text,
//! Markdown or HTML.

use super::plot::Plot;
use super::words::count;

/// How many rows of a long list a document shows. The rest are only in the CSV tables.
pub(crate) const MAX_ROWS: usize = 25;

/// One part of a document.
pub(crate) enum Element {
    Heading(String),
    Subheading(String),
    /// The result that the reader asked for, which is shown in bold.
    Answer(String),
    Text(String),
    Bullets(Vec<String>),
    Grid(TextGrid),
    Plot(Plot),
}

#[derive(Default)]
pub(crate) struct Document(pub Vec<Element>);

impl Document {
    /// Starts a document with its `answer`, followed by the `conditions` under which it holds.
    pub(crate) fn with_answer(answer: String, conditions: String) -> Self {
        Self(vec![Element::Answer(answer), Element::Text(conditions)])
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.0.push(Element::Heading(text.into()));
    }

    pub(crate) fn subheading(&mut self, text: impl Into<String>) {
        self.0.push(Element::Subheading(text.into()));
    }

    pub(crate) fn answer(&mut self, text: impl Into<String>) {
        self.0.push(Element::Answer(text.into()));
    }

    pub(crate) fn text(&mut self, text: impl Into<String>) {
        self.0.push(Element::Text(text.into()));
    }

    /// Adds a bulleted list, unless `items` is empty.
    pub(crate) fn bullets(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.0.push(Element::Bullets(items));
        }
    }

    pub(crate) fn grid(&mut self, grid: TextGrid) {
        self.0.push(Element::Grid(grid));
    }

    /// Adds a grid of `rows`, which are the first of `total` rows. If any were left out, says that
    /// the CSV table called `table` has them.
    pub(crate) fn truncated_grid<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
        (total, table): (usize, &str),
    ) {
        let grid = TextGrid::new(header, rows);
        let left_out = total - grid.rows.len();
        self.grid(grid);
        if left_out > 0 {
            self.text(format!("--table {table} has {}.", count(left_out as u64, "more row")));
        }
    }

    pub(crate) fn plot(&mut self, plot: Plot) {
        self.0.push(Element::Plot(plot));
    }

    pub(crate) fn plots(&self) -> impl Iterator<Item = &Plot> {
        self.0
            .iter()
            .filter_map(|element| if let Element::Plot(plot) = element { Some(plot) } else { None })
    }
}

/// A table for people to read, whose cells are already formatted.
#[derive(Clone)]
pub(crate) struct TextGrid {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextGrid {
    /// Makes a grid, leaving out every column whose cells are all empty. So a caller can always
    /// supply a column of estimates, even when nothing was simulated.
    pub(crate) fn new<R: IntoIterator<Item = String>>(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        let rows: Vec<Vec<String>> =
            rows.into_iter().map(|row| row.into_iter().collect()).collect();
        let header: Vec<String> = header.into_iter().map(Into::into).collect();
        let is_used: Vec<bool> = (0..header.len())
            .map(|column| rows.is_empty() || rows.iter().any(|row| !row[column].is_empty()))
            .collect();
        let used = |cells: Vec<String>| {
            cells
                .into_iter()
                .zip(&is_used)
                .filter_map(|(cell, used)| used.then_some(cell))
                .collect()
        };
        Self { header: used(header), rows: rows.into_iter().map(used).collect() }
    }

    /// Whether most cells of `column` hold words, which are aligned left, and not numbers.
    pub(crate) fn is_text_column(&self, column: usize) -> bool {
        let starts_with_letter =
            |cell: &String| cell.starts_with(|c: char| c.is_alphabetic() || "(/".contains(c));
        let filled = || self.rows.iter().map(|row| &row[column]).filter(|cell| !cell.is_empty());
        2 * filled().filter(|cell| starts_with_letter(cell)).count() > filled().count()
    }
}
