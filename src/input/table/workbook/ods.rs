//! OpenDocument spreadsheets, cell by cell.
//!
//! calamine would lay out every sheet in full before its size could be asked, and a few bytes of
//! this format can repeat a cell a billion times.

use std::collections::HashSet;
use std::io::BufRead;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Kind, MAX_FILLED_CELLS, Sheet, shown, unreadable};
use crate::error::Result;

/// A filled cell, and so many like it to its right.
struct Run {
    column: u32,
    repeats: u32,
    text: String,
    kind: Kind,
}

/// Reads a workbook's `content.xml`.
pub(super) fn read(content: impl BufRead, sheet: &mut Sheet) -> Result<()> {
    let mut xml = Xml { reader: Reader::from_reader(content), buffer: Vec::new() };
    xml.reader.config_mut().expand_empty_elements = true;
    xml.find_first_sheet()?;
    let mut row = 0u32;
    while let Some(element) = xml.next_inside("table:table", &["table:table-row"])? {
        let end = row.saturating_add(repeats(&element, "table:number-rows-repeated")?);
        let runs = xml.row()?;
        for row in (row..end).take_while(|_| !runs.is_empty()) {
            for Run { column, repeats, text, kind } in &runs {
                (*column..column.saturating_add(*repeats))
                    .try_for_each(|column| sheet.add((row, column), text, *kind))?;
            }
        }
        row = end;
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

    /// The next of the `wanted` elements, unless `parent` ends first.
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

    fn find_first_sheet(&mut self) -> Result<()> {
        let (mut style, mut hiding_styles) = (None, HashSet::new());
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
                return Ok(());
            }
        }
        Err(unreadable("it has no sheet"))
    }

    fn row(&mut self) -> Result<Vec<Run>> {
        let (mut runs, mut column) = (Vec::new(), 0u32);
        let cells = ["table:table-cell", "table:covered-table-cell"];
        while let Some(cell) = self.next_inside("table:table-row", &cells)? {
            let repeats = repeats(&cell, "table:number-columns-repeated")?;
            let (text, kind) = value(&cell, self.text()?)?;
            // One past the limit is enough for the sheet to be refused.
            if !text.is_empty() && runs.len() <= MAX_FILLED_CELLS as usize {
                runs.push(Run { column, repeats, text, kind });
            }
            column = column.saturating_add(repeats);
        }
        Ok(runs)
    }

    /// The paragraphs of the cell that has just begun. A note on it has paragraphs too, but deeper.
    fn text(&mut self) -> Result<String> {
        let (mut text, mut depth, mut is_in_paragraph) = (String::new(), 0usize, false);
        loop {
            match self.next()? {
                Event::Start(it) => {
                    let name = it.name().0;
                    is_in_paragraph = if depth == 0 { name == "text:p" } else { is_in_paragraph };
                    depth += 1;
                    let is_gap =
                        matches!(name, "text:p" | "text:s" | "text:tab" | "text:line-break");
                    text.extend((is_in_paragraph && is_gap && !text.is_empty()).then_some(' '));
                }
                Event::End(_) if depth == 0 => return Ok(text),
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

/// What a cell holds, which for a number is not what it shows.
fn value(cell: &BytesStart, paragraphs: String) -> Result<(String, Kind)> {
    let held = |name| attribute(cell, name);
    Ok(match held("office:value-type")?.as_deref() {
        Some("date") => (held("office:date-value")?.unwrap_or(paragraphs), Kind::Date),
        Some("time") => (paragraphs, Kind::Date),
        Some("boolean") => (held("office:boolean-value")?.unwrap_or(paragraphs), Kind::Text),
        Some("float" | "percentage" | "currency") => {
            let number = held("office:value")?.and_then(|number| number.parse().ok());
            (number.map_or(paragraphs, shown), Kind::Text)
        }
        _ => (
            held("office:string-value")?.filter(|it| !it.is_empty()).unwrap_or(paragraphs),
            Kind::Text,
        ),
    })
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>> {
    let found = element.try_get_attribute(name).map_err(unreadable)?;
    found.map(|it| unescape(&it.value).map(String::from).map_err(unreadable)).transpose()
}

fn repeats(element: &BytesStart, name: &str) -> Result<u32> {
    let count = attribute(element, name)?.map_or(Ok(1), |count| count.parse());
    count.map(|count: u32| count.max(1)).map_err(unreadable)
}
