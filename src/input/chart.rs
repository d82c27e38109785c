//! Play-or-fold charts, from CSV as spreadsheets and people save it.

use std::collections::BTreeMap;

use csv::{ReaderBuilder, StringRecord};

use super::text::TextFile;
use crate::error::{Error, Result, nearest, quoted, refuse};
use crate::game::number::{parse_decimal, whole_number};
use crate::hand::{StartingHand, Strategy};

const COLUMNS: [&str; 3] = ["low", "high", "action"];
const DELIMITERS: [u8; 5] = *b",;\t| ";

/// Titles and notes may stand above the header, but only so many lines of them.
const LINES_SEARCHED_FOR_HEADER: usize = 200;
const LONGEST_HEADER: usize = 1 << 16;

struct Entry {
    plays: bool,
    line: usize,
}

pub(super) struct ChartFile {
    file_name: String,
    /// By higher die, then lower.
    entries: BTreeMap<(u8, u8), Entry>,
    last_line: usize,
}

struct Header {
    /// Where its line starts.
    offset: usize,
    delimiter: u8,
    /// Where each of [`COLUMNS`] is.
    columns: [usize; 3],
}

impl ChartFile {
    pub(super) fn parse(file: &TextFile) -> Result<Self> {
        let header = find_header(file)?;
        let mut chart =
            Self { file_name: file.name.clone(), entries: BTreeMap::new(), last_line: 0 };
        for row in rows(&file.text[header.offset..], header.delimiter, file.line_at(header.offset))
        {
            let at_line = |error: Error| error.at(file.place(row.line));
            if row.has_unclosed_quote {
                return Err(at_line(Error::input("unclosed quote")));
            }
            let cells =
                header.columns.map(|column| row.cells.get(column).map_or("", String::as_str));
            // A spreadsheet's `#N/A` is no comment, and shows it by having an action beside it.
            let is_comment = row.cells.first().is_some_and(|cell| cell.starts_with('#'))
                && parse_action(cells[2]).is_err();
            chart.last_line = row.line;
            if cells != COLUMNS && cells != [""; 3] && !is_comment {
                chart.add(cells, row.line).map_err(at_line)?;
            }
        }
        Ok(chart)
    }

    fn add(&mut self, [one, other, action]: [&str; 3], line: usize) -> Result<()> {
        let one = parse_die(one).map_err(|error| error.at("low"))?;
        let other = parse_die(other).map_err(|error| error.at("high"))?;
        let (hand, plays) = ((one.max(other), one.min(other)), parse_action(action)?);
        let first = self.entries.entry(hand).or_insert(Entry { plays, line });
        if first.plays != plays {
            let [here, there] =
                [plays, first.plays].map(|plays| if plays { "play" } else { "fold" });
            refuse!(
                "the hand {}-{} is given two ways: {here} here, and {there} on line {}",
                hand.0,
                hand.1,
                first.line
            );
        }
        Ok(())
    }
}

impl Strategy for ChartFile {
    fn name(&self) -> String {
        // The same file, under a name that no spreadsheet takes for a formula.
        let prefix = if self.file_name.starts_with(['=', '+', '-', '@']) { "./" } else { "" };
        format!("{prefix}{}", self.file_name)
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        self.entries.get(&(hand.high(), hand.low())).is_some_and(|entry| entry.plays)
    }

    fn check_sides(&self, sides: u8) -> Result<()> {
        let name = &self.file_name;
        if let Some(((high, _), entry)) = self
            .entries
            .iter()
            .filter(|((high, _), _)| *high > sides)
            .min_by_key(|(_, entry)| entry.line)
        {
            refuse!(
                "{name}, line {}: a die shows {high}, but these dice show 1 to {sides}",
                entry.line
            );
        }
        let hands = (1..=sides).flat_map(|high| (1..=high).map(move |low| (high, low)));
        let missing: Vec<_> = hands.filter(|hand| !self.entries.contains_key(hand)).collect();
        if let Some((high, low)) = missing.first() {
            let others = if missing.len() > 1 {
                format!(", and so are {} more", missing.len() - 1)
            } else {
                String::new()
            };
            refuse!(
                "{name}, line {}: the chart ends, but the hand {high}-{low} (low {low}, high {high}) is missing{others}",
                self.last_line
            );
        }
        Ok(())
    }
}

fn parse_die(cell: &str) -> Result<u8> {
    // Where the decimal mark is a comma, a spreadsheet writes 7,0.
    let face = parse_decimal(&cell.replace(',', ".")).ok().and_then(|face| whole_number(&face));
    match face.and_then(|face| u8::try_from(face).ok()) {
        Some(face @ 1..) => Ok(face),
        _ if cell.is_empty() => refuse!("the cell is empty"),
        _ => refuse!("{} is not a face of a die", quoted(cell)),
    }
}

fn parse_action(cell: &str) -> Result<bool> {
    match cell {
        "play" | "p" | "yes" | "y" | "true" => Ok(true),
        "fold" | "f" | "no" | "n" | "false" => Ok(false),
        "" => refuse!("action: the cell is empty; write play or fold"),
        _ => Err(Error::unknown("action", cell, &["play", "fold", "p", "f", "yes", "no"])),
    }
}

fn find_header(file: &TextFile) -> Result<Header> {
    let (mut offset, mut delimiters) = (0, DELIMITERS.to_vec());
    // The line that names the most columns, to point at if none names all.
    let mut closest: (usize, usize, Vec<String>) = (0, 1, Vec::new());
    for (text, line) in file.text.split_inclusive('\n').zip(1..=LINES_SEARCHED_FOR_HEADER) {
        if let Some(&[declared]) =
            text.trim_matches(['\n', '"']).to_lowercase().strip_prefix("sep=").map(str::as_bytes)
        {
            delimiters.insert(0, declared);
        }
        // A quoted cell of the header may run over several lines.
        let ahead = &file.text[offset..file.text.floor_char_boundary(offset + LONGEST_HEADER)];
        // A title could name the columns between spaces, so only a bare header may be split so.
        let is_bare = text.split_whitespace().count() == COLUMNS.len();
        for &delimiter in delimiters.iter().filter(|&&delimiter| delimiter != b' ' || is_bare) {
            let Some(ChartRow { cells, line, .. }) = rows(ahead, delimiter, line).next() else {
                continue;
            };
            let columns = COLUMNS.map(|name| cells.iter().position(|cell| cell == name));
            if let [Some(low), Some(high), Some(action)] = columns {
                if let Some(name) = COLUMNS
                    .iter()
                    .find(|&name| cells.iter().filter(|cell| cell == name).count() > 1)
                {
                    refuse!("{}: two columns are called `{name}`", file.place(line));
                }
                return Ok(Header { offset, delimiter, columns: [low, high, action] });
            }
            let named = columns.iter().flatten().count();
            if named > closest.0 {
                closest = (named, line, cells);
            }
        }
        offset += text.len();
    }
    let (_, line, cells) = closest;
    let missing =
        COLUMNS.iter().find(|&name| !cells.iter().any(|cell| cell == name)).unwrap_or(&COLUMNS[0]);
    let slip = cells.iter().find(|cell| nearest(cell, &COLUMNS) == Some(missing));
    let hint = slip.map_or(String::new(), |cell| format!(" (is {} meant to be it?)", quoted(cell)));
    refuse!(
        "{}: no `{missing}` column{hint}; a chart's header names low, high and action",
        file.place(line)
    )
}

struct ChartRow {
    line: usize,
    /// Trimmed, unquoted and in lower case.
    cells: Vec<String>,
    has_unclosed_quote: bool,
}

/// Lines are counted here because the CSV reader's own count leaves out blank ones.
fn rows(text: &str, delimiter: u8, first_line: usize) -> impl Iterator<Item = ChartRow> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let (mut record, mut read, mut line) = (StringRecord::new(), 0, first_line);
    std::iter::from_fn(move || {
        // Valid text in memory, read with any number of cells a row, leaves no error to meet.
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let raw = &text.as_bytes()[read..reader.position().byte() as usize];
        let count = |wanted: u8| raw.iter().filter(|&&byte| byte == wanted).count();
        let starts_at = line + raw.iter().take_while(|&&byte| byte == b'\n').count();
        (read, line) = (read + raw.len(), line + count(b'\n'));
        let padding =
            |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{200b}' | '\u{feff}');
        let cells = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty());
        Some(ChartRow {
            line: starts_at,
            cells: cells.map(|cell| cell.trim_matches(padding).to_lowercase()).collect(),
            has_unclosed_quote: record.as_slice().contains('\n') && count(b'"') % 2 == 1,
        })
    })
}
