//! Documents as HTML, in pages that need nothing beside them.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::output::document::{Block, Document, Grid};

pub(super) fn framed(title: &str, style: &str, body: &Markup) -> String {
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

/// Its headings rank under those of a page's sections.
pub(super) fn document(document: &Document) -> Markup {
    let is_plot = |block: &Block| matches!(block, Block::Plot(_));
    html! {
        @for run in document.0.chunk_by(|a, b| is_plot(a) && is_plot(b)) {
            @if is_plot(&run[0]) {
                div.plots { @for plot in run { (block(plot)) } }
            } @else {
                (block(&run[0]))
            }
            "\n"
        }
    }
}

fn block(block: &Block) -> Markup {
    match block {
        Block::Heading(text) | Block::Subheading(text) => html! { h4 { (text) } },
        Block::Answer(text) => html! { p.answer { (unbroken(text)) } },
        Block::Text(text) => html! { p { (unbroken(text)) } },
        Block::Bullets(items) => html! { ul { @for item in items { li { (unbroken(item)) } } } },
        Block::Grid(cells) => grid(cells, &[]),
        Block::Plot(plot) => html! { figure { (plot.inline()) } },
    }
}

/// Keeps a narrow screen from splitting "1 in 73", or a margin from its sign.
fn unbroken(text: &str) -> String {
    let text = text.replace("± ", "±\u{a0}");
    if text.starts_with("1 in ") { text.replace(' ', "\u{a0}") } else { text }
}

/// A narrow column may break a key's name, but only between its words.
fn breakable(cell: &str) -> Markup {
    html! { @for word in unbroken(cell).split_inclusive('_') { (word) @if word.ends_with('_') { wbr; } } }
}

/// The first cell of each row links to the place with that row's id, if there are `targets`.
pub(super) fn grid(grid: &Grid, targets: &[String]) -> Markup {
    let classes: Vec<_> =
        (0..grid.header.len()).map(|column| grid.is_words(column).then_some("words")).collect();
    let cell = |row: usize, column: usize| {
        let text = breakable(&grid.rows[row][column]);
        match targets.get(row).filter(|_| column == 0) {
            Some(id) => html! { a href={ "#" (id) } { (text) } },
            None => text,
        }
    };
    html! {
        div.table {
            table {
                thead { tr { @for (name, class) in grid.header.iter().zip(&classes) { th scope="col" class=[class] { (name) } } } }
                tbody {
                    @for row in 0..grid.rows.len() {
                        tr { @for (column, class) in classes.iter().enumerate() { td class=[class] { (cell(row, column)) } } }
                    }
                }
            }
        }
    }
}
