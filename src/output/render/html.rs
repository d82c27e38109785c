//! Renders documents as HTML, in self-contained pages.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::output::document::{Element, Part};
use crate::output::grid::TextGrid;

/// A whole HTML page, with the CSS in `style` embedded.
pub(crate) fn page(title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

pub(crate) fn part(part: &Part) -> Markup {
    elements(&part.0)
}

/// Folds each piece of `details` under its subheading.
///
/// A piece follows its `details` element, and the style sheet hides it while that is shut. If it
/// were inside, only some browsers could be made to print it.
pub(crate) fn folded(details: &Part) -> Markup {
    html! {
        @for piece in details.0.chunk_by(|_, next| !matches!(next, Element::Subheading(_))) {
            @if let [Element::Subheading(title), rest @ ..] = piece {
                div.folded { details { summary { (title) } } div { (elements(rest)) } } "\n"
            }
        }
    }
}

fn elements(elements: &[Element]) -> Markup {
    html! {
        @for element in elements {
            @match element {
                Element::Heading(text) | Element::Subheading(text) => h4 { (text) },
                Element::Lead(text) => p.lead { (with_no_break_spaces(text)) },
                Element::Text(text) => p { (with_no_break_spaces(text)) },
                Element::Bullets(items) => ul { @for item in items { li { (with_no_break_spaces(item)) } } },
                Element::Numbered(items) => ol { @for item in items { li { (item) } } },
                Element::Grid(cells) => (grid(cells)),
                Element::Plot(plot) => figure { (plot.inline()) },
            }
            "\n"
        }
    }
}

/// Keeps a narrow screen from breaking a line inside "1 in 73", or after a ±.
fn with_no_break_spaces(text: &str) -> String {
    let text = text.replace("± ", "±\u{a0}");
    if text.starts_with("1 in ") { text.replace(' ', "\u{a0}") } else { text }
}

/// Lets a narrow column break a rule key's name, but only after an underscore.
fn with_break_points(cell: &str) -> Markup {
    html! { @for word in with_no_break_spaces(cell).split_inclusive('_') { (word) @if word.ends_with('_') { wbr; } } }
}

fn grid(grid: &TextGrid) -> Markup {
    let class = |at: usize| grid.columns[at].is_left_aligned.then_some("words");
    html! {
        div.table {
            table {
                thead { tr { @for (at, column) in grid.columns.iter().enumerate() { th scope="col" class=[class(at)] { (column.title) } } } }
                tbody {
                    @for row in grid.rows() {
                        tr { @for (at, cell) in row.iter().enumerate() { td class=[class(at)] { (with_break_points(cell)) } } }
                    }
                }
            }
            @if let Some(note) = grid.rows_left_out(grid.height()) { p { (note) } }
        }
    }
}
