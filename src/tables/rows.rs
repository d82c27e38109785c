//! Rows that go straight into CSV, millions at a time. The same code can fill a [`Table`] instead,
//! for the other formats.
//!
//! A row is joined from runs of [`Cells`]. A run that many rows share is then formatted only once.

use super::table::{Cell, Row, Table};

const MILLION: u64 = 1_000_000;

/// A few neighbouring cells of a row. Each method adds one.
pub(crate) trait Cells: Clone + Default + Sync {
    fn whole(&mut self, whole: u64) -> &mut Self;
    /// One of the crate's own words, which needs no quotes. An empty one leaves the cell empty.
    fn word(&mut self, word: &'static str) -> &mut Self;
    fn dice(&mut self, dice: &[u8]) -> &mut Self;
    fn coins(&mut self, millionths: i128) -> &mut Self;
}

/// Something that takes rows whose cells are of the kind `C`.
pub(crate) trait Rows<C: Cells> {
    fn add_row(&mut self, runs: &[&C]);
}

impl Cells for Vec<Cell> {
    fn whole(&mut self, whole: u64) -> &mut Self {
        self.push(whole.into());
        self
    }

    fn word(&mut self, word: &'static str) -> &mut Self {
        self.push(word.into());
        self
    }

    fn dice(&mut self, dice: &[u8]) -> &mut Self {
        let faces: Vec<_> = dice.iter().map(u8::to_string).collect();
        self.push(faces.join(" ").into());
        self
    }

    fn coins(&mut self, millionths: i128) -> &mut Self {
        self.push(Cell::Coins(millionths));
        self
    }
}

impl Rows<Vec<Cell>> for Table {
    fn add_row(&mut self, runs: &[&Vec<Cell>]) {
        let mut row = Row::with_capacity(self.columns.len());
        for (column, cell) in self.columns.iter().zip(runs.iter().copied().flatten()) {
            row = row.with(column.clone(), cell.clone());
        }
        self.rows.push(row);
    }
}

/// Cells as the bytes that [`Table::write_csv`] would give them, each with a comma after it. There
/// is room for two whole numbers and two amounts of the largest pot.
#[derive(Clone)]
pub(crate) struct CsvCells {
    bytes: [u8; 64],
    length: usize,
}

impl Default for CsvCells {
    fn default() -> Self {
        Self { bytes: [0; _], length: 0 }
    }
}

impl CsvCells {
    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.bytes[self.length..][..text.len()].copy_from_slice(text.as_bytes());
        self.length += text.len();
        self
    }
}

impl Cells for CsvCells {
    #[inline]
    fn whole(&mut self, whole: u64) -> &mut Self {
        self.text(itoa::Buffer::new().format(whole)).text(",")
    }

    #[inline]
    fn word(&mut self, word: &'static str) -> &mut Self {
        self.text(word).text(",")
    }

    fn dice(&mut self, dice: &[u8]) -> &mut Self {
        for &die in dice {
            self.text(itoa::Buffer::new().format(die)).text(" ");
        }
        self.length -= 1;
        self.text(",")
    }

    fn coins(&mut self, millionths: i128) -> &mut Self {
        self.text(&exact_coins(millionths)).text(",")
    }
}

const SHORT_RUN: usize = 32;

impl Rows<CsvCells> for Vec<u8> {
    #[inline(always)]
    fn add_row(&mut self, runs: &[&CsvCells]) {
        for run in runs {
            // Most runs are short. A copy of a fixed size is two moves, and any other a call.
            if run.length <= SHORT_RUN {
                let end = self.len() + run.length;
                self.extend_from_slice(&run.bytes[..SHORT_RUN]);
                self.truncate(end);
            } else {
                self.extend_from_slice(&run.bytes[..run.length]);
            }
        }
        if let Some(comma) = self.last_mut() {
            *comma = b'\n';
        }
    }
}

/// Writes an amount with as many decimals as it needs.
pub(super) fn exact_coins(millionths: i128) -> String {
    let (sign, size) = (if millionths < 0 { "-" } else { "" }, millionths.unsigned_abs());
    let (whole, part) = (size / u128::from(MILLION), size % u128::from(MILLION));
    if part == 0 {
        return format!("{sign}{whole}");
    }
    format!("{sign}{whole}.{part:06}").trim_end_matches('0').into()
}
