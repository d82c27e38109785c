//! Rows that go straight into CSV, millions at a time. The same code can fill a [`Table`] instead,
//! for the other formats.
//!
//! A row is joined from runs of [`Cells`]. A run that many rows share is then formatted only once.

use crate::game::UNIT;
use crate::game::number::spaced;
use crate::tables::{Cell, Table};

/// A few neighbouring cells of a row. Each method that returns them has added one.
pub(crate) trait Cells: Clone + Default + Sync {
    /// What takes the rows that are joined from these.
    type Rows;

    fn whole(&mut self, whole: u64) -> &mut Self;
    /// One of the crate's own words, which needs no quotes. An empty one leaves the cell empty.
    fn word(&mut self, word: &'static str) -> &mut Self;
    fn dice(&mut self, dice: &[u8]) -> &mut Self;
    fn coins(&mut self, millionths: i128) -> &mut Self;
    fn add_row(rows: &mut Self::Rows, runs: &[&Self]);
}

impl Cells for Vec<Cell> {
    type Rows = Table;

    fn whole(&mut self, whole: u64) -> &mut Self {
        self.push(whole.into());
        self
    }

    fn word(&mut self, word: &'static str) -> &mut Self {
        self.push(word.into());
        self
    }

    fn dice(&mut self, dice: &[u8]) -> &mut Self {
        self.push(spaced(dice).into());
        self
    }

    fn coins(&mut self, millionths: i128) -> &mut Self {
        self.push(Cell::Decimal(exact_coins(millionths)));
        self
    }

    fn add_row(table: &mut Table, runs: &[&Self]) {
        table.push(runs.iter().copied().flatten().cloned());
    }
}

/// Cells as the bytes that [`Table::write_csv`] would give them, each with a comma after it. There
/// is room for two whole numbers and two amounts of the largest pot.
#[derive(Clone)]
pub(super) struct CsvCells {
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
    type Rows = Vec<u8>;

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

    #[inline(always)]
    fn add_row(csv: &mut Vec<u8>, runs: &[&Self]) {
        const SHORT_RUN: usize = 32;
        for run in runs {
            // Most runs are short. A copy of a fixed size is two moves, and any other a call.
            if run.length <= SHORT_RUN {
                let end = csv.len() + run.length;
                csv.extend_from_slice(&run.bytes[..SHORT_RUN]);
                csv.truncate(end);
            } else {
                csv.extend_from_slice(&run.bytes[..run.length]);
            }
        }
        if let Some(comma) = csv.last_mut() {
            *comma = b'\n';
        }
    }
}

/// Writes an amount with as many decimals as it needs.
fn exact_coins(millionths: i128) -> String {
    let (sign, size) = (if millionths < 0 { "-" } else { "" }, millionths.unsigned_abs());
    let (whole, part) = (size / u128::from(UNIT), size % u128::from(UNIT));
    if part == 0 {
        return format!("{sign}{whole}");
    }
    format!("{sign}{whole}.{part:06}").trim_end_matches('0').into()
}
