//! One web page that needs nothing beside it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::output::document::{Block, Document, Grid};

pub(crate) fn page(title: &str, document: &Document) -> String {
    let is_plot = |block: &Block| matches!(block, Block::Plot(_));
    let body = html! {
        main {
            h1 { (title) }
            @for run in document.0.chunk_by(|a, b| is_plot(a) && is_plot(b)) {
                @if is_plot(&run[0]) {
                    div.plots { @for plot in run { (block(plot)) } }
                } @else {
                    (block(&run[0]))
                }
                "\n"
            }
        }
    };
    framed(title, include_str!("page.css"), &body)
}

pub(super) fn framed(title: &str, style: &'static str, body: &Markup) -> String {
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

fn block(block: &Block) -> Markup {
    match block {
        Block::Heading(text) => html! { h2 { (text) } },
        Block::Subheading(text) => html! { h3 { (text) } },
        Block::Answer(text) => html! { p.answer { (text) } },
        Block::Text(text) => html! { p { (text) } },
        Block::Bullets(items) => html! { ul { @for item in items { li { (item) } } } },
        Block::Grid(cells) => grid(cells),
        Block::Plot(plot) => html! { figure { (plot.inline()) } },
    }
}

/// Keeps a narrow screen from splitting "1 in 73", or a margin from its sign.
fn unbroken(cell: &str) -> String {
    let cell = cell.replace("± ", "±\u{a0}");
    if cell.starts_with("1 in ") { cell.replace(' ', "\u{a0}") } else { cell }
}

fn grid(grid: &Grid) -> Markup {
    let classes: Vec<_> =
        (0..grid.header.len()).map(|column| grid.is_words(column).then_some("words")).collect();
    html! {
        div.table {
            table {
                thead { tr { @for (name, class) in grid.header.iter().zip(&classes) { th scope="col" class=[class] { (name) } } } }
                tbody {
                    @for row in &grid.rows {
                        tr { @for (cell, class) in row.iter().zip(&classes) { td class=[class] { (unbroken(cell)) } } }
                    }
                }
            }
        }
    }
}
