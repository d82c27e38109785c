//! A card as one page to print: the sign, a line to cut along, and the player's card.

use maud::{Markup, html};

use super::html::framed;
use crate::output::card::{Card, Inset, Section};

/// Past so many characters and rows of grids, the page needs smaller type.
const MOST_IN_LARGE_TYPE: usize = 3200;

/// A row of a grid takes about as much of the page as so many characters.
const CHARACTERS_A_ROW: usize = 60;

pub(crate) fn page(card: &Card) -> String {
    let is_dense =
        card.sign.iter().chain(&card.advice).map(bulk).sum::<usize>() > MOST_IN_LARGE_TYPE;
    let body = html! {
        main.dense[is_dense] {
            @for ((heading, sections), class) in card.parts().into_iter().zip(["sign", "advice"]) {
                article class=(class) {
                    h1 { (heading) }
                    div.prose { @for it in sections.iter().filter(|it| it.inset.is_none()) { (section(it)) } }
                    @for it in sections.iter().filter(|it| it.inset.is_some()) { (section(it)) }
                }
            }
        }
    };
    framed(card.title, include_str!("card.css"), &body)
}

fn bulk(section: &Section) -> usize {
    let rows = section.inset.as_ref().map_or(0, |inset| inset.grid.rows.len());
    section.sentences.iter().map(String::len).sum::<usize>() + rows * CHARACTERS_A_ROW
}

fn section(Section { heading, sentences, inset }: &Section) -> Markup {
    html! {
        section {
            h2 { (heading) }
            @if !sentences.is_empty() { ul { @for sentence in sentences { li { (sentence) } } } }
            @if let Some(Inset { key, grid, .. }) = inset {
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
