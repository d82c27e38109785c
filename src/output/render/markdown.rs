//! Renders documents and tables as GitHub-flavoured Markdown.

use crate::output::document::{Document, Element, Part, with_numbers};
use crate::output::grid::TextGrid;
use crate::tables::{Cell, Table};

/// Renders the answer of `document`, and its details.
pub(crate) fn document(document: &Document) -> String {
    let mut whole = document.answer();
    whole.append(document.details.clone());
    part(&whole)
}

pub(crate) fn part(part: &Part) -> String {
    let mut blocks = Vec::new();
    for element in &part.0 {
        blocks.push(match element {
            Element::Heading(text) => format!("## {}\n", escaped(text)),
            Element::Subheading(text) => format!("### {}\n", escaped(text)),
            Element::Lead(text) => {
                let lines = text.lines().map(|line| format!("**{}**\n", escaped(line)));
                lines.collect::<Vec<_>>().join("\n")
            }
            // Two spaces at the end of a line keep its break.
            Element::Text(text) => {
                text.lines().map(escaped).collect::<Vec<_>>().join("  \n") + "\n"
            }
            Element::Bullets(items) => {
                items.iter().map(|item| format!("- {}\n", escaped(item))).collect()
            }
            Element::Numbered(items) => with_numbers(items).map(|it| escaped(&it) + "\n").collect(),
            Element::Grid(cells) => grid(cells),
            Element::Plot(_) => continue,
        });
    }
    blocks.join("\n")
}

pub(crate) fn table(name: &str, table: &Table) -> String {
    let columns = super::columns(table, Cell::to_string).collect();
    format!("## {name}\n\n{}", grid(&TextGrid { columns, list: None }))
}

fn grid(grid: &TextGrid) -> String {
    let line = |cells: Vec<&str>| {
        format!("| {} |\n", cells.into_iter().map(escaped).collect::<Vec<_>>().join(" | "))
    };
    let mut text = line(grid.columns.iter().map(|column| &*column.title).collect()) + "|";
    text.extend(grid.columns.iter().map(|it| if it.is_left_aligned { "---|" } else { "--:|" }));
    text += "\n";
    text.extend(grid.rows().map(line));
    text.extend(grid.rows_left_out(grid.height()).map(|note| format!("\n{note}\n")));
    text
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let inside_word = text[..at].ends_with(char::is_alphanumeric)
            && text[at..].chars().nth(1).is_some_and(char::is_alphanumeric);
        match c {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '_' if inside_word => escaped.push(c),
            '\\' | '|' | '*' | '_' | '`' | '[' | '~' => escaped.extend(['\\', c]),
            _ => escaped.push(if c.is_control() { ' ' } else { c }),
        }
    }
    escaped
}
