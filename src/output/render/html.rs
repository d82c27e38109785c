//! Renders documents as HTML, in self-contained pages.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::output::document::{Document, Element, TextGrid};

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

/// Renders `document` inside a section of a page, so its headings are `h4`. Plots that follow one
/// another are grouped, so that they can stand side by side.
pub(crate) fn document(document: &Document) -> Markup {
    let is_plot = |element: &Element| matches!(element, Element::Plot(_));
    html! {
        @for run in document.0.chunk_by(|a, b| is_plot(a) && is_plot(b)) {
            @if is_plot(&run[0]) {
                div.plots { @for plot in run { (element(plot)) } }
            } @else {
                (element(&run[0]))
            }
            "\n"
        }
    }
}

fn element(element: &Element) -> Markup {
    match element {
        Element::Heading(text) | Element::Subheading(text) => html! { h4 { (text) } },
        Element::Answer(text) => html! { p.answer { (with_no_break_spaces(text)) } },
        Element::Text(text) => html! { p { (with_no_break_spaces(text)) } },
        Element::Bullets(items) => {
            html! { ul { @for item in items { li { (with_no_break_spaces(item)) } } } }
        }
        Element::Grid(cells) => grid(cells, &[]),
        Element::Plot(plot) => html! { figure { (plot.inline()) } },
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

/// Renders `grid` as a table. If `targets` has an id for a row, the row's first cell links to it.
pub(crate) fn grid(grid: &TextGrid, targets: &[String]) -> Markup {
    let classes: Vec<_> = (0..grid.header.len())
        .map(|column| grid.is_text_column(column).then_some("words"))
        .collect();
    let cell = |row: usize, column: usize| {
        let text = with_break_points(&grid.rows[row][column]);
        match targets.get(row).filter(|_| column == 0) {
            Some(id) => html! { a href={ "#" (id) } { (text) } },
            None => text,
        }
    };
    html! {
        div.table {
            table {
                thead { tr { @for (name, class) in grid.header.iter().zip(&classes) { th scope="col" class=[class] { (name.trim()) } } } }
                tbody {
                    @for row in 0..grid.rows.len() {
                        tr { @for (column, class) in classes.iter().enumerate() { td class=[class] { (cell(row, column)) } } }
                    }
                }
            }
        }
    }
}
