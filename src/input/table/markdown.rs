//! Tables in GitHub-flavoured Markdown: a header, a rule of dashes, and rows.

use super::row::{Kind, Row};

/// The first line, if a rule stands under it.
pub(super) fn header(text: &str, line: usize) -> Option<Row> {
    let mut lines = text.lines();
    let names = lines.next().filter(|names| names.contains('|'))?;
    let rule = lines.next()?;
    let is_rule =
        rule.contains('|') && rule.contains('-') && rule.chars().all(|c| "|-: \t".contains(c));
    is_rule.then(|| row(names, line))
}

/// The rows after the rule, up to the first line that is none.
pub(super) fn body(text: &str, header_line: usize) -> impl Iterator<Item = Row> {
    let lines = text.lines().zip(header_line..).skip(2);
    lines.take_while(|(text, _)| text.contains('|')).map(|(text, line)| row(text, line))
}

fn row(text: &str, line: usize) -> Row {
    let text = text.trim_start();
    let mut is_escaped = false;
    let ends_cell = |c: char| {
        let ends = c == '|' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    };
    let mut row = Row::new(line);
    for (column, cell) in text.strip_prefix('|').unwrap_or(text).split(ends_cell).enumerate() {
        row.push(column, &unescaped(unmarked(cell.trim())), Kind::Text);
    }
    row
}

/// Without the marks of emphasis or code around it.
fn unmarked(mut cell: &str) -> &str {
    let inside = |cell, mark| str::strip_prefix(cell, mark)?.strip_suffix(mark);
    while let Some(inner) = ['*', '_', '`'].into_iter().find_map(|mark| inside(cell, mark)) {
        cell = inner;
    }
    cell
}

fn unescaped(cell: &str) -> String {
    let (mut plain, mut chars) = (String::new(), cell.chars().peekable());
    while let Some(c) = chars.next() {
        plain.push(chars.next_if(|next| c == '\\' && next.is_ascii_punctuation()).unwrap_or(c));
    }
    plain.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", " ").replace("&amp;", "&")
}
