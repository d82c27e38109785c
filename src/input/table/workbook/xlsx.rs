//! Excel's workbooks, cell by cell.

use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{Kind, Sheets, Visit, shown, unreadable};
use crate::error::Result;

/// Whether the workbook asks to have its formulas worked out when it is opened. Scripts that cannot
/// calculate save it so, with a 0 standing in for each value. calamine does not read this setting.
pub(super) fn asks_to_be_calculated(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let settings =
        archive.by_name("xl/workbook.xml").ok().and_then(|it| io::read_to_string(it).ok());
    let settings = settings.unwrap_or_default().replace('\'', "\"");
    ["1", "true"].iter().any(|yes| settings.contains(&format!("fullCalcOnLoad=\"{yes}\"")))
}

/// With `has_stand_ins`, a formula's value of 0 is taken for no value.
pub(super) fn read(bytes: &[u8], has_stand_ins: bool, visit: Visit) -> Result<()> {
    // calamine does not promise to refuse every damaged file without a panic.
    catch_unwind(AssertUnwindSafe(|| read_sheets(bytes, has_stand_ins, visit)))
        .unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

fn read_sheets(bytes: &[u8], has_stand_ins: bool, visit: Visit) -> Result<()> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let visible = (workbook.sheets_metadata().iter())
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names: Vec<_> = visible.map(|it| it.name.clone()).collect();
    let mut sheets = Sheets::default();
    for name in names {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            let value = Data::from(cell.value);
            let is_zero = value == Data::Float(0.0)
                || matches!(value, Data::DateTime(moment) if moment.as_f64() == 0.0);
            let has_no_value = value == Data::Empty || (has_stand_ins && is_zero);
            let (text, kind) = match value {
                _ if has_no_value && cell.formula.is_some() => (String::new(), Kind::BareFormula),
                Data::Empty => continue,
                Data::Float(number) => (shown(number), Kind::Text),
                Data::DateTime(moment) => (spelt(moment), Kind::Date),
                Data::DateTimeIso(text) | Data::DurationIso(text) => (text, Kind::Date),
                other => (other.to_string(), Kind::Text),
            };
            sheets.add(cell.pos, &text, kind)?;
        }
        drop(cells);
        let merged = workbook.merge_cells_by_sheet_name(&name).map_err(unreadable)?;
        sheets.merged =
            merged.iter().map(|it| [it.start.0..=it.end.0, it.start.1..=it.end.1]).collect();
        if visit(name, sheets.finish()?).is_break() {
            break;
        }
    }
    Ok(())
}

/// As `2026-11-09`, `20:02:00` or both.
fn spelt(moment: ExcelDateTime) -> String {
    const DAYS_TO_YEAR_10000: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..DAYS_TO_YEAR_10000).contains(&days) {
        return shown(days);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let (date, time) =
        (format!("{year}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}"));
    match days {
        ..1.0 => time,
        _ if days.fract() == 0.0 => date,
        _ => format!("{date} {time}"),
    }
}
