//! Renders documents and tables as text for a terminal of 80 columns. The text has ANSI styles,
//! which are stripped when it is printed to anything else.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ContentArrangement};
use textwrap::core::display_width;

use crate::output::document::{Document, Element, TextGrid};
use crate::stats::significant;
use crate::tables::{Cell, Table};

const WIDTH: usize = 80;
/// The spaces between two columns.
const GAP: usize = 2;

const ANSWER: Style = Style::new().bold();
const HEADING: Style = AnsiColor::Cyan.on_default().bold();
const COLUMN_NAMES: Style = Style::new().underline();

pub(crate) fn document(document: &Document) -> String {
    let mut text = String::new();
    let mut follows_closely = true;
    for element in &document.0 {
        let rendered = match element {
            Element::Heading(words) | Element::Subheading(words) => {
                styled(&wrap_paragraph(words, ""), HEADING)
            }
            Element::Answer(words) => styled(&wrap_paragraph(words, ""), ANSWER),
            Element::Text(words) => wrap_paragraph(words, ""),
            Element::Bullets(items) => {
                items.iter().map(|item| wrap_paragraph(item, "- ")).collect()
            }
            Element::Grid(cells) => grid(cells),
            Element::Plot(_) => continue,
        };
        text += if follows_closely { "" } else { "\n" };
        text += &rendered;
        follows_closely =
            matches!(element, Element::Heading(_) | Element::Subheading(_) | Element::Answer(_));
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

fn grid(grid: &TextGrid) -> String {
    // A chart of twenty faces, or nine long prizes, only fits with its columns close together. Such
    // a grid is all numbers, and running over the width is better than breaking a number.
    let (gap, arrangement) = match grid.header.len() > 10 && !fits(grid) {
        true => (1, ContentArrangement::Disabled),
        false => (GAP as u16, ContentArrangement::Dynamic),
    };
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_content_arrangement(arrangement);
    table.set_width(WIDTH as u16).set_header(&grid.header).add_rows(&grid.rows);
    for (at, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if at == 0 { 0 } else { gap }, 0));
        column.set_cell_alignment(if grid.is_text_column(at) {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    let text = table.trim_fmt();
    let height = grid.header.iter().map(|name| name.lines().count()).fold(1, usize::max);
    let line = |(number, line): (usize, &str)| match number == height {
        true => styled(line, COLUMN_NAMES),
        false => format!("{line}\n"),
    };
    (1..).zip(text.lines()).map(line).collect()
}

/// Whether `grid` fits the terminal's width without wrapping any cell.
pub(crate) fn fits(grid: &TextGrid) -> bool {
    let width = |column: usize| {
        let cells = grid.rows.iter().chain([&grid.header]).flat_map(|row| row[column].lines());
        cells.map(display_width).max().unwrap_or(0) + GAP
    };
    (0..grid.header.len()).map(width).sum::<usize>() <= WIDTH + GAP
}

/// Lays out a whole CSV table for the terminal. A column with one value in every row becomes a
/// bullet, and the other columns are split over as many grids as it takes to fit.
pub(crate) fn table_document(name: &str, table: &Table, conditions: String) -> Document {
    let shown = |cell: &Cell| match cell {
        Cell::Number(number) => Cell::Number(significant(*number, 6)).to_string(),
        _ => cell.to_string(),
    };
    let mut document = Document::default();
    document.text(conditions);
    document.heading(name);
    let (mut shared, mut columns) = (Vec::new(), Vec::new());
    for name in &table.columns {
        let cells: Vec<String> = table.rows.iter().map(|row| shown(row.get(name))).collect();
        match cells.first().filter(|first| cells.iter().all(|cell| cell == *first)) {
            Some(same) => shared.extend((!same.is_empty()).then(|| format!("{name}: {same}"))),
            None => columns.push((name.to_string(), cells)),
        }
    }
    document.bullets(shared);

    let width = |(name, cells): &(String, Vec<String>)| {
        cells.iter().chain([name]).map(|cell| display_width(cell) + GAP).max().unwrap_or(0)
    };
    // Repeat the first two columns in every grid, so that its rows can be told apart.
    let (keys, mut rest) = columns.split_at(columns.len().min(2));
    while !keys.is_empty() {
        let mut used: usize = keys.iter().map(width).sum();
        let fitting = rest.iter().take_while(|column| {
            used += width(column);
            used <= WIDTH + GAP
        });
        let slice;
        (slice, rest) = rest.split_at(fitting.count().max(1).min(rest.len()));
        let slice = || keys.iter().chain(slice);
        let rows =
            (0..table.rows.len()).map(|row| slice().map(move |(_, cells)| cells[row].clone()));
        document.grid(TextGrid::new(slice().map(|(name, _)| name), rows));
        if rest.is_empty() {
            break;
        }
    }
    document
}
