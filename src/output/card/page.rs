//! Renders a card as an HTML page to print. The sign fills one sheet, and the player's card follows
//! on a second.
//!
//! The page has no script, so the sign's layout is chosen here. Its height is estimated from the
//! number of letters, and it gets the largest type that fits both A4 and US Letter paper.

use maud::{Markup, html};
use textwrap::core::display_width;

use super::{Card, CardSection, LIMITS};
use crate::output::grid::{Column, TextGrid};
use crate::output::render::html::page;
use crate::output::tune::checklist::Steps;

// These sizes are in points, and match `card.css`.
const WIDTH: f64 = 530.0;
const HEIGHT: f64 = 720.0;
const GUTTER: f64 = 18.0;
const COLUMN_WIDTH: f64 = (WIDTH - GUTTER) / 2.0;
const TITLE_HEIGHT: f64 = 52.0;
const LARGEST_ANTE: f64 = 60.0;
const LARGEST_TYPE: f64 = 24.0;
const SMALLEST_TYPE: f64 = 8.0;

// These are multiples of the type size. The letters' widths allow for a font wider than Arial.
const LINE_HEIGHT: f64 = 1.2;
const LETTER_WIDTH: f64 = 0.49;
const BOLD_LETTER_WIDTH: f64 = 0.62;
const HEADING_HEIGHT: f64 = 2.3;
const SENTENCE_GAP: f64 = 0.25;
const ROW_HEIGHT: f64 = 1.4;
const CELL_PADDING: f64 = 0.6;

pub(crate) fn render(card: &Card) -> String {
    let [(sign_heading, _), (advice_heading, advice)] = card.parts();
    let layout = SignLayout::new(card);
    let body = html! {
        main {
            article.sign style={ "font-size: " (layout.type_size) "pt" } {
                header {
                    h1 { (sign_heading) }
                    p.ante style={ "font-size: " (layout.ante_size) "pt" } { (card.ante) }
                    @for note in &layout.notes { p { (note) } }
                }
                div.columns {
                    @for column in layout.columns() { div { @for it in column { (section(it)) } } }
                }
                @for it in &layout.wide { (section(it)) }
            }
            article.advice {
                h1 { (advice_heading) }
                @for it in advice { (section(it)) }
            }
        }
    };
    page(card.title, include_str!("card.css"), &body)
}

/// Where each part of the sign goes, and how large it is.
struct SignLayout<'a> {
    ante_size: f64,
    type_size: f64,
    /// What else must be said of the limits.
    notes: Vec<&'a str>,
    /// The sections that stand in two columns, and how many of them are in the left one.
    narrow: Vec<&'a CardSection>,
    on_the_left: usize,
    /// The sections that run across the sheet, below the columns.
    wide: Vec<&'a CardSection>,
}

impl<'a> SignLayout<'a> {
    /// The layout with the largest type that fits.
    fn new(card: &'a Card) -> Self {
        let mut layout = Self::with_type_size(card, LARGEST_TYPE);
        while layout.height(layout.on_the_left) > HEIGHT && layout.type_size > SMALLEST_TYPE {
            layout = Self::with_type_size(card, layout.type_size - 0.25);
        }
        layout
    }

    fn with_type_size(card: &'a Card, type_size: f64) -> Self {
        let (limits, others): (Vec<_>, Vec<_>) =
            card.sign.iter().partition(|it| it.heading == LIMITS);
        let notes = limits
            .into_iter()
            .flat_map(|it| it.sentences[1..].iter().map(|note| &**note))
            .collect();
        let (wide, narrow) = others.into_iter().partition(|it: &&CardSection| {
            it.grid.as_ref().is_some_and(|grid| type_size * width(grid) > COLUMN_WIDTH)
        });
        let ante_width = BOLD_LETTER_WIDTH * display_width(&card.ante) as f64;
        let ante_size = LARGEST_ANTE.min(WIDTH / ante_width).floor();
        let layout = Self { ante_size, type_size, notes, narrow, on_the_left: 0, wide };
        let by_height = |a: &usize, b: &usize| layout.height(*a).total_cmp(&layout.height(*b));
        Self { on_the_left: (0..=layout.narrow.len()).min_by(by_height).unwrap_or(0), ..layout }
    }

    fn columns(&self) -> [&[&'a CardSection]; 2] {
        self.narrow.split_at(self.on_the_left).into()
    }

    /// The height of the sign, if the first `on_the_left` narrow sections are in the left column.
    fn height(&self, on_the_left: usize) -> f64 {
        let column = |sections: &[&CardSection], width| {
            sections.iter().map(|it| self.section_height(it, width)).sum::<f64>()
        };
        let (left, right) = self.narrow.split_at(on_the_left);
        let notes: f64 = self.notes.iter().map(|it| self.sentence_height(it, WIDTH)).sum();
        let head = TITLE_HEIGHT + LINE_HEIGHT * self.ante_size + notes;
        head + column(left, COLUMN_WIDTH).max(column(right, COLUMN_WIDTH))
            + column(&self.wide, WIDTH)
    }

    fn section_height(&self, section: &CardSection, width: f64) -> f64 {
        let rows = section.grid.as_ref().map_or(0, |grid| grid.height() + 1);
        let text: f64 = section.sentences.iter().map(|it| self.sentence_height(it, width)).sum();
        text + self.type_size * (HEADING_HEIGHT + ROW_HEIGHT * rows as f64)
    }

    fn sentence_height(&self, sentence: &str, width: f64) -> f64 {
        // A bullet takes the room of about two letters.
        let letters = (width / (LETTER_WIDTH * self.type_size)) as usize - 2;
        self.type_size
            * (LINE_HEIGHT * textwrap::wrap(sentence, letters).len() as f64 + SENTENCE_GAP)
    }
}

/// The width of `grid` with no cell broken over two lines, as a multiple of the type size.
fn width(grid: &TextGrid) -> f64 {
    let widest = |column: &Column| {
        let cells = column.cells.iter().chain([&column.title]).map(|cell| display_width(cell));
        LETTER_WIDTH * cells.max().unwrap_or(0) as f64 + CELL_PADDING
    };
    grid.columns.iter().map(widest).sum()
}

fn section(CardSection { heading, sentences, steps, key, grid, .. }: &CardSection) -> Markup {
    html! {
        section {
            h2 { (heading) }
            @if !sentences.is_empty() { ul { @for sentence in sentences { li { (sentence) } } } }
            @if let Some(Steps { lines, otherwise }) = steps {
                @if !lines.is_empty() { ol { @for line in lines { li { (line) } } } }
                p.otherwise { (otherwise) }
            }
            @if let Some(grid) = grid {
                @if let Some(key) = key { p { (key) } }
                table {
                    tr { @for column in &grid.columns { th scope="col" { (column.title) } } }
                    @for row in grid.rows() {
                        tr {
                            th scope="row" { (row[0]) }
                            // The style sheet shades a chart's cells by what they hold.
                            @for cell in &row[1..] { td data-holds=(cell.trim()) { (cell.trim()) } }
                        }
                    }
                }
            }
        }
        "\n"
    }
}
