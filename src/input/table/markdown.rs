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

/// The rows after the rule, up to the first line that is none. With `past_breaks`, also any later
/// ones that do not stand under another header.
pub(super) fn body(text: &str, header_line: usize, past_breaks: bool) -> impl Iterator<Item = Row> {
    let names = |row: &Row| row.cells().map(|cell| cell.text.to_lowercase()).collect::<Vec<_>>();
    let (own, mut rest) = (header(text, header_line).map(|it| names(&it)), text);
    let (mut first_row, mut is_own, mut is_broken) = (0, true, false);
    let lines = text.split_inclusive('\n').zip(header_line..);
    let lines = lines.take_while(move |(written, _)| past_breaks || written.contains('|'));
    lines.filter_map(move |(written, line)| {
        let from_here = rest;
        rest = &rest[written.len()..];
        if let Some(next) = header(from_here, line).filter(|_| is_broken || line == header_line) {
            (first_row, is_own, is_broken) = (line + 2, own == Some(names(&next)), false);
        }
        is_broken |= !written.contains('|');
        let is_row = line >= first_row && (!is_broken || written.trim_start().starts_with('|'));
        (is_own && is_row).then(|| row(written, line))
    })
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
