//! Renders a card as one HTML page to print: the sign, a line to cut along, and the player's card.

use maud::{Markup, html};

use super::{Card, CardSection, SectionGrid};
use crate::output::render::html::page;

/// The page uses smaller type if the sign's sentences are longer than this.
const MAX_TEXT_BYTES: usize = 1200;
/// The page also uses smaller type if a grid has more rows than this.
const MAX_ROWS: usize = 12;

pub(crate) fn render(card: &Card) -> String {
    let body = html! {
        main.dense[is_dense(card)] {
            @for ((heading, sections), class) in card.parts().into_iter().zip(["sign", "advice"]) {
                article class=(class) {
                    h1 { (heading) }
                    div.prose { @for it in sections.iter().filter(|it| it.grid_part.is_none()) { (section(it)) } }
                    @for it in sections.iter().filter(|it| it.grid_part.is_some()) { (section(it)) }
                }
            }
        }
    };
    page(card.title, include_str!("card.css"), &body)
}

fn is_dense(card: &Card) -> bool {
    let text: usize = card.sign.iter().flat_map(|it| &it.sentences).map(String::len).sum();
    let mut insets = card.sign.iter().chain(&card.advice).flat_map(|it| &it.grid_part);
    text > MAX_TEXT_BYTES || insets.any(|grid_part| grid_part.grid.rows.len() > MAX_ROWS)
}

fn section(CardSection { heading, sentences, grid_part }: &CardSection) -> Markup {
    html! {
        section {
            h2 { (heading) }
            @if !sentences.is_empty() { ul { @for sentence in sentences { li { (sentence) } } } }
            @if let Some(SectionGrid { key, grid, .. }) = grid_part {
                @if let Some(key) = key { p { (key) } }
                table {
                    tr { @for name in &grid.header { th scope="col" { (name) } } }
                    @for row in &grid.rows {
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
