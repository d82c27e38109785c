//! Opens a workbook, checks its unpacked size, and reads its visible sheets. An `.xlsx` file is
//! read here with calamine, and an `.ods` file by [`ods`].

use std::io::{self, BufReader, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::ods;
use super::row::CellKind;
use super::sheet_builder::{SheetBuilder, SheetVisitor, format_number, unreadable};
use crate::error::{Result, quoted, refuse};

/// The limit on all parts of a workbook together. Sheets are read as they are unpacked, so this
/// mostly limits time.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// The limit on each part that is not a sheet, such as styles and shared strings. Those are held in
/// memory.
const MAX_PART_BYTES: u64 = 16 << 20;

/// Calls `visit` on each sheet that is not hidden, in order, until `visit` returns `Break`.
pub(super) fn for_each_sheet(bytes: &[u8], visit: SheetVisitor) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_unpacked_size(&mut archive)?;
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::read(BufReader::new(content), visit);
    }
    let has_placeholders = asks_to_be_calculated(&mut archive);
    // calamine does not promise to refuse every damaged file without a panic.
    catch_unwind(AssertUnwindSafe(|| read_xlsx(bytes, has_placeholders, visit)))
        .unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

/// Refuses a workbook that unpacks to too much. Every part is unpacked to measure it, since the
/// sizes that an archive states may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut total = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let path = part.name().map_err(unreadable)?.to_lowercase();
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_sheet = name == "content.xml" || name.starts_with("sheet");
        let limit = if is_sheet { MAX_UNPACKED_BYTES } else { MAX_PART_BYTES };
        let size = io::copy(&mut part.take(limit + 1), &mut io::sink()).map_err(unreadable)?;
        total += size;
        if total > MAX_UNPACKED_BYTES {
            refuse!(
                "the workbook unpacks to more than the limit of {} MiB",
                MAX_UNPACKED_BYTES >> 20
            );
        }
        if size > limit {
            refuse!(
                "the workbook's {} unpacks to more than the limit of {} MiB",
                quoted(&path),
                limit >> 20
            );
        }
    }
    Ok(())
}

/// Whether an `.xlsx` workbook asks for its formulas to be recalculated when it is opened. Scripts
/// that cannot calculate set this, and store a placeholder of 0 for each formula's value. calamine
/// does not read the setting.
fn asks_to_be_calculated(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let settings =
        archive.by_name("xl/workbook.xml").ok().and_then(|it| io::read_to_string(it).ok());
    let settings = settings.unwrap_or_default().replace('\'', "\"");
    ["1", "true"].iter().any(|yes| settings.contains(&format!("fullCalcOnLoad=\"{yes}\"")))
}

/// Reads an `.xlsx` workbook. With `has_placeholders`, a formula whose value is 0 counts as
/// uncalculated.
fn read_xlsx(bytes: &[u8], has_placeholders: bool, visit: SheetVisitor) -> Result<()> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let visible = (workbook.sheets_metadata().iter())
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names: Vec<_> = visible.map(|it| it.name.clone()).collect();
    let mut sheets = SheetBuilder::default();
    for name in names {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            let value = Data::from(cell.value);
            let is_zero = value == Data::Float(0.0)
                || matches!(value, Data::DateTime(moment) if moment.as_f64() == 0.0);
            let has_no_value = value == Data::Empty || (has_placeholders && is_zero);
            let (text, kind) = match value {
                _ if has_no_value && cell.formula.is_some() => {
                    (String::new(), CellKind::UncalculatedFormula)
                }
                Data::Empty => continue,
                Data::Float(number) => (format_number(number), CellKind::Text),
                Data::DateTime(moment) => (format_time(moment), CellKind::Date),
                Data::DateTimeIso(text) | Data::DurationIso(text) => (text, CellKind::Date),
                other => (other.to_string(), CellKind::Text),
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

/// Spells a date or time as `2026-11-09`, `20:02:00` or both.
fn format_time(moment: ExcelDateTime) -> String {
    const DAYS_TO_YEAR_10000: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..DAYS_TO_YEAR_10000).contains(&days) {
        return format_number(days);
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
