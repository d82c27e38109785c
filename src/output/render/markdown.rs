//! Renders documents and tables as GitHub-flavoured Markdown.

use crate::output::document::{Document, Element, TextGrid};
use crate::tables::{Cell, Table};

/// Renders `document`. A plot becomes a link to its SVG file, which is saved in the same folder.
pub(crate) fn document(document: &Document) -> String {
    let elements = document.0.iter().map(|element| match element {
        Element::Heading(text) => format!("## {}\n", escaped(text)),
        Element::Subheading(text) => format!("### {}\n", escaped(text)),
        Element::Answer(text) => format!("**{}**\n", escaped(text)),
        Element::Text(text) => format!("{}\n", escaped(text)),
        Element::Bullets(items) => {
            items.iter().map(|item| format!("- {}\n", escaped(item))).collect()
        }
        Element::Grid(cells) => grid(cells, |column| cells.is_text_column(column)),
        Element::Plot(plot) => format!("![{}]({})\n", escaped(&plot.title()), plot.file_name),
    });
    elements.collect::<Vec<_>>().join("\n")
}

pub(crate) fn table(name: &str, table: &Table) -> String {
    let header = table.columns.iter().map(ToString::to_string).collect();
    let rows =
        table.rows.iter().map(|row| table.cells(row).map(Cell::to_string).collect()).collect();
    let is_text = |column: usize| {
        table.rows.iter().any(|row| matches!(row.get(&table.columns[column]), Cell::Text(_)))
    };
    format!("## {name}\n\n{}", grid(&TextGrid { header, rows }, is_text))
}

fn grid(grid: &TextGrid, is_left_aligned: impl Fn(usize) -> bool) -> String {
    let line = |cells: &Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule: String = (0..grid.header.len())
        .map(|column| if is_left_aligned(column) { "---|" } else { "--:|" })
        .collect();
    format!("{}|{rule}\n{}", line(&grid.header), grid.rows.iter().map(line).collect::<String>())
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
