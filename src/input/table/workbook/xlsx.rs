//! Excel's workbooks, cell by cell.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::{Kind, Sheet, shown, unreadable};
use crate::error::Result;

pub(super) fn read(bytes: &[u8], sheet: &mut Sheet) -> Result<()> {
    // calamine does not promise to refuse every damaged file without a panic.
    catch_unwind(AssertUnwindSafe(|| read_cells(bytes, sheet)))
        .unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

fn read_cells(bytes: &[u8], sheet: &mut Sheet) -> Result<()> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let first = (workbook.sheets_metadata().iter())
        .find(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let name = first.ok_or_else(|| unreadable("it has no sheet"))?.name.clone();
    let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        let (text, kind) = match Data::from(cell.value) {
            Data::Empty if cell.formula.is_some() => (String::new(), Kind::BareFormula),
            Data::Empty => continue,
            Data::Float(number) => (shown(number), Kind::Text),
            Data::DateTime(moment) => (spelt(moment), Kind::Date),
            Data::DateTimeIso(text) | Data::DurationIso(text) => (text, Kind::Date),
            other => (other.to_string(), Kind::Text),
        };
        sheet.add(cell.pos, &text, kind)?;
    }
    Ok(())
}

fn spelt(moment: ExcelDateTime) -> String {
    const DAYS_TO_YEAR_10000: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..DAYS_TO_YEAR_10000).contains(&days) {
        return shown(days);
    }
    match moment.to_ymd_hms_milli() {
        (.., hour, minute, _, _) if days < 1.0 => format!("{hour:02}:{minute:02}"),
        (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
    }
}
