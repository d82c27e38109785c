//! Renders documents and tables as text for a terminal of 80 columns. The text has ANSI styles,
//! which are stripped when it is printed to anything else.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ContentArrangement};
use textwrap::core::display_width;

use crate::output::document::{Document, Element, Part, with_numbers};
use crate::output::grid::{Column, TextGrid};
use crate::stats::significant;
use crate::tables::{Cell, Table};

const WIDTH: usize = 80;
/// The most lines in an answer. With the notes on standard error, that fills a screen of 30.
const HEIGHT: usize = 28;
/// The spaces between two columns.
const GAP: usize = 2;

const LEAD: Style = Style::new().bold();
const HEADING: Style = AnsiColor::Cyan.on_default().bold();
const COLUMN_NAMES: Style = Style::new().underline();

/// The answer of `document`, with its lists cut as short as it takes to fit one screen.
pub(crate) fn answer(document: &Document) -> String {
    let (answer, contents) = (document.answer(), contents(&document.details));
    let mut text = part(&answer, usize::MAX) + &contents;
    for list_length in (1..HEIGHT).rev() {
        if document.may_run_long || text.lines().count() <= HEIGHT {
            break;
        }
        text = part(&answer, list_length) + &contents;
    }
    text
}

/// Whether the answer of `document` fits one screen with at most `list_length` items of each list,
/// and with a line to spare for what a run adds to its assumptions.
pub(crate) fn has_room(document: &Document, list_length: usize) -> bool {
    (part(&document.answer(), list_length) + &contents(&document.details)).lines().count() < HEIGHT
}

/// The whole answer of `document`, and its details.
pub(crate) fn verbose(document: &Document) -> String {
    let answer = part(&document.answer(), usize::MAX) + &contents(&document.details);
    let details = part(&document.details, usize::MAX);
    if details.is_empty() { answer } else { format!("{answer}\n{details}") }
}

/// A line that names the `details`, if there are any.
fn contents(details: &Part) -> String {
    let mut titles = Vec::new();
    for element in &details.0 {
        if let Element::Subheading(title) = element
            && !titles.contains(&title.to_lowercase())
        {
            titles.push(title.to_lowercase());
        }
    }
    if titles.is_empty() {
        return String::new();
    }
    wrap_paragraph(&format!("Details (-v): {}.", titles.join(", ")), "")
}

/// Renders `part`, with at most `list_length` items of each list.
fn part(part: &Part, list_length: usize) -> String {
    let mut text = String::new();
    let mut follows_closely = true;
    for element in &part.0 {
        let rendered = match element {
            Element::Heading(words) | Element::Subheading(words) => {
                styled(&wrap_paragraph(words, ""), HEADING)
            }
            Element::Lead(words) => styled(&wrap_paragraph(words, ""), LEAD),
            Element::Text(words) => wrap_paragraph(words, ""),
            Element::Bullets(items) => bullets(items, list_length),
            Element::Numbered(items) => numbered(items),
            Element::Grid(cells) => grid(cells, list_length),
            Element::Plot(_) => continue,
        };
        text += if follows_closely { "" } else { "\n" };
        text += &rendered;
        follows_closely = matches!(element, Element::Heading(_) | Element::Subheading(_));
    }
    text
}

/// Wraps `words` to the terminal's width, starting with `lead`. If there is a lead, such as a
/// bullet, later lines are indented.
pub(crate) fn wrap_paragraph(words: &str, lead: &str) -> String {
    let indent = " ".repeat(lead.len().min(GAP));
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent);
    textwrap::fill(words, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

fn styled(text: &str, style: Style) -> String {
    text.lines().map(|line| format!("{style}{line}{style:#}\n")).collect()
}

fn bullets(items: &[String], most: usize) -> String {
    let shown: String = items.iter().take(most).map(|item| wrap_paragraph(item, "- ")).collect();
    match items.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown}Left out: {more} more, which -v shows.\n"),
    }
}

fn numbered(items: &[String]) -> String {
    let options = textwrap::Options::new(WIDTH).subsequent_indent("   ");
    with_numbers(items).map(|item| textwrap::fill(&item, &options) + "\n").collect()
}

fn grid(grid: &TextGrid, list_length: usize) -> String {
    // A chart of twenty faces, or nine long prizes, only fits with its columns close together. Such
    // a grid is all numbers, and running over the width is better than breaking a number.
    let (gap, arrangement) = match grid.columns.len() > 10 && !fits(&grid.columns) {
        true => (1, ContentArrangement::Disabled),
        false => (GAP as u16, ContentArrangement::Dynamic),
    };
    let height = |column: &Column| column.title.lines().count().max(1);
    let header_height = grid.columns.iter().map(height).max().unwrap_or(1);
    let header = grid.columns.iter().map(|it| "\n".repeat(header_height - height(it)) + &it.title);
    let shown = if grid.list.is_some() { grid.height().min(list_length) } else { grid.height() };

    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_content_arrangement(arrangement);
    table.set_width(WIDTH as u16).set_header(header).add_rows(grid.rows().take(shown));
    for (at, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if at == 0 { 0 } else { gap }, 0));
        column.set_cell_alignment(match grid.columns[at].is_left_aligned {
            true => CellAlignment::Left,
            false => CellAlignment::Right,
        });
    }
    let mut text = String::new();
    for (number, line) in (1..).zip(table.trim_fmt().lines()) {
        text += &styled(line, if number == header_height { COLUMN_NAMES } else { Style::new() });
    }
    text.extend(grid.rows_left_out(shown).map(|note| note + "\n"));
    text
}

/// Whether `columns` fit the terminal's width without wrapping any cell.
fn fits(columns: &[Column]) -> bool {
    let width = |column: &Column| {
        let lines = column.cells.iter().chain([&column.title]).flat_map(|cell| cell.lines());
        lines.map(display_width).max().unwrap_or(0) + GAP
    };
    columns.iter().map(width).sum::<usize>() <= WIDTH + GAP
}

/// Lays out a whole CSV table under `preface`. A column with one value in every row becomes a
/// bullet, and the other columns are split over as many grids as it takes to fit.
pub(crate) fn table(name: &str, table: &Table, mut preface: Part) -> String {
    let shown = |cell: &Cell| match cell {
        Cell::Number(number) => Cell::Number(significant(*number, 6)).to_string(),
        _ => cell.to_string(),
    };
    let (shared, mut columns): (Vec<_>, Vec<_>) = super::columns(table, shown)
        .partition(|it| !it.cells.is_empty() && it.cells.iter().all(|cell| *cell == it.cells[0]));
    let shared = shared.iter().filter(|column| !column.cells[0].is_empty());
    preface.heading(name);
    preface.bullets(shared.map(|column| format!("{}: {}", column.title, column.cells[0])));

    // Repeat the first two columns in every grid, so that its rows can be told apart.
    let keys: Vec<_> = columns.drain(..columns.len().min(2)).collect();
    let mut grid = keys.clone();
    for column in columns {
        grid.push(column);
        if grid.len() > keys.len() + 1 && !fits(&grid) {
            let next = [&keys[..], &grid.split_off(grid.len() - 1)].concat();
            preface.grid(TextGrid { columns: std::mem::replace(&mut grid, next), list: None });
        }
    }
    if !grid.is_empty() {
        preface.grid(TextGrid { columns: grid, list: None });
    }
    part(&preface, usize::MAX)
}
