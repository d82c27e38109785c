//! Reads an OpenDocument spreadsheet, cell by cell.
//!
//! calamine reads this format too, but it cannot give three things that are needed here. It ignores
//! merged ranges. It has no cell-by-cell reader: on opening a file it lays out every sheet in full,
//! up to 100 million cells each, and a few bytes of this format can repeat a cell that often. And
//! so it cannot stop at the sheet that is wanted, or at our limit on cells.

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::row::CellKind;
use super::sheet_builder::{
    MAX_FILLED_CELLS, SheetBuilder, SheetVisitor, format_number, unreadable,
};
use crate::error::Result;

/// A filled cell that stands `repeats` times in a row, from `column` on.
struct RepeatedCell {
    column: u32,
    repeats: u32,
    /// How many rows and columns the cell is merged over.
    span: [u32; 2],
    text: String,
    kind: CellKind,
}

/// Reads a workbook's `content.xml`, and calls `visit` on each visible sheet.
pub(super) fn read(content: impl BufRead, visit: SheetVisitor) -> Result<()> {
    let mut xml = Xml { reader: Reader::from_reader(content), buffer: Vec::new() };
    xml.reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut hiding_styles) = (SheetBuilder::default(), HashSet::new());
    while let Some(name) = xml.next_visible_sheet(&mut hiding_styles)? {
        xml.cells(&mut sheets)?;
        if visit(name, sheets.finish()?).is_break() {
            break;
        }
    }
    Ok(())
}

struct Xml<R> {
    reader: Reader<R>,
    buffer: Vec<u8>,
}

impl<R: BufRead> Xml<R> {
    fn next(&mut self) -> Result<Event<'_>> {
        self.buffer.clear();
        match self.reader.read_event_into(&mut self.buffer).map_err(unreadable)? {
            Event::Eof => Err(unreadable("it has no whole sheet")),
            event => Ok(event),
        }
    }

    /// Returns the next element that is one of `wanted`, or `None` if `parent` ends first.
    fn next_inside(
        &mut self,
        parent: &str,
        wanted: &[&str],
    ) -> Result<Option<BytesStart<'static>>> {
        loop {
            match self.next()? {
                Event::Start(it) if wanted.contains(&it.name().0) => {
                    return Ok(Some(it.into_owned()));
                }
                Event::End(it) if it.name().0 == parent => return Ok(None),
                _ => {}
            }
        }
    }

    /// Moves to the next sheet that is not hidden, and returns its name. A sheet is hidden by its
    /// style. The styles come first in the file, and those that hide are added to `hiding_styles`.
    fn next_visible_sheet(
        &mut self,
        hiding_styles: &mut HashSet<String>,
    ) -> Result<Option<String>> {
        let mut style = None;
        let wanted = ["style:style", "style:table-properties", "table:table"];
        while let Some(element) = self.next_inside("office:spreadsheet", &wanted)? {
            if element.name().0 == "style:style" {
                style = attribute(&element, "style:name")?;
            } else if attribute(&element, "table:display")?.as_deref() == Some("false") {
                hiding_styles.extend(style.take());
            } else if element.name().0 == "table:table"
                && attribute(&element, "table:style-name")?
                    .is_none_or(|it| !hiding_styles.contains(&it))
            {
                return Ok(Some(attribute(&element, "table:name")?.unwrap_or_default()));
            }
        }
        Ok(None)
    }

    /// Adds the cells of the sheet that has just begun to `sheets`.
    fn cells(&mut self, sheets: &mut SheetBuilder) -> Result<()> {
        let mut row = 0u32;
        while let Some(element) = self.next_inside("table:table", &["table:table-row"])? {
            let end = row.saturating_add(repeats(&element, "table:number-rows-repeated")?);
            let runs = self.row()?;
            for row in (row..end).take_while(|_| !runs.is_empty()) {
                for &RepeatedCell { column, repeats, span: [down, across], ref text, kind } in &runs
                {
                    (column..column.saturating_add(repeats))
                        .try_for_each(|column| sheets.add((row, column), text, kind))?;
                    let last = |first: u32, span: u32| first.saturating_add(span - 1);
                    let range = [row..=last(row, down), column..=last(column, across)];
                    sheets.merged.extend((down > 1 || across > 1).then_some(range));
                }
            }
            row = end;
        }
        Ok(())
    }

    /// Returns the filled cells of the row that has just begun.
    fn row(&mut self) -> Result<Vec<RepeatedCell>> {
        let (mut runs, mut column) = (Vec::new(), 0u32);
        let cells = ["table:table-cell", "table:covered-table-cell"];
        while let Some(cell) = self.next_inside("table:table-row", &cells)? {
            let span = [
                repeats(&cell, "table:number-rows-spanned")?,
                repeats(&cell, "table:number-columns-spanned")?,
            ];
            let repeats = repeats(&cell, "table:number-columns-repeated")?;
            let (text, kind) = value(&cell, self.text()?)?;
            // One cell past the limit is enough to have the sheet refused, so no more are kept.
            if (!text.is_empty() || kind == CellKind::UncalculatedFormula)
                && runs.len() <= MAX_FILLED_CELLS as usize
            {
                runs.push(RepeatedCell { column, repeats, span, text, kind });
            }
            column = column.saturating_add(repeats);
        }
        Ok(runs)
    }

    /// Returns the text of the cell that has just begun, or `None` if it has no paragraph. The
    /// paragraphs of a note on the cell are nested deeper, and are left out.
    fn text(&mut self) -> Result<Option<String>> {
        let mut has_paragraph = false;
        let (mut text, mut depth, mut is_in_paragraph) = (String::new(), 0usize, false);
        loop {
            match self.next()? {
                Event::Start(it) => {
                    let name = it.name().0;
                    is_in_paragraph = if depth == 0 { name == "text:p" } else { is_in_paragraph };
                    has_paragraph |= is_in_paragraph;
                    depth += 1;
                    let is_gap =
                        matches!(name, "text:p" | "text:s" | "text:tab" | "text:line-break");
                    text.extend((is_in_paragraph && is_gap && !text.is_empty()).then_some(' '));
                }
                Event::End(_) if depth == 0 => return Ok(has_paragraph.then_some(text)),
                Event::End(_) => depth -= 1,
                _ if depth == 0 || !is_in_paragraph => {}
                Event::Text(it) => text += &it.xml10_content(),
                Event::GeneralRef(it) => {
                    text += &unescape(&format!("&{};", &*it)).map_err(unreadable)?
                }
                _ => {}
            }
        }
    }
}

/// Returns the value that `cell` stores. That can differ from the `paragraphs` that it displays, as
/// when a number is formatted.
fn value(cell: &BytesStart, paragraphs: Option<String>) -> Result<(String, CellKind)> {
    let held = |name| attribute(cell, name);
    let value_type = held("office:value-type")?;
    if value_type.is_none() && paragraphs.is_none() && held("table:formula")?.is_some() {
        return Ok((String::new(), CellKind::UncalculatedFormula));
    }
    let paragraphs = paragraphs.unwrap_or_default();
    Ok(match value_type.as_deref() {
        Some("date") => (
            held("office:date-value")?.map_or(paragraphs, |it| it.replace('T', " ")),
            CellKind::Date,
        ),
        // A time is stored as `PT20H02M00S`.
        Some("time") => {
            let format_time =
                |it: String| it.trim_matches(['P', 'T', 'S']).replace(['H', 'M'], ":");
            (held("office:time-value")?.map_or(paragraphs, format_time), CellKind::Date)
        }
        Some("boolean") => (held("office:boolean-value")?.unwrap_or(paragraphs), CellKind::Text),
        Some("float" | "percentage" | "currency") => {
            let number = held("office:value")?.and_then(|number| number.parse().ok());
            (number.map_or(paragraphs, format_number), CellKind::Text)
        }
        _ => (
            held("office:string-value")?.filter(|it| !it.is_empty()).unwrap_or(paragraphs),
            CellKind::Text,
        ),
    })
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>> {
    let found = element.try_get_attribute(name).map_err(unreadable)?;
    found.map(|it| unescape(&it.value).map(String::from).map_err(unreadable)).transpose()
}

/// Reads the attribute `name` as a count, which is at least 1.
fn repeats(element: &BytesStart, name: &str) -> Result<u32> {
    let count = attribute(element, name)?.map_or(Ok(1), |count| count.parse());
    count.map(|count: u32| count.max(1)).map_err(unreadable)
}
