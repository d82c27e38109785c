//! One small module for each format.

pub(crate) mod card_page;
pub(crate) mod chat;
pub(crate) mod csv;
mod html;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod report_page;
pub(crate) mod text;

use crate::output::table::Cell;
use crate::output::words::significant;

/// pandas reads only a number's first 17 digits, leading zeros included. Below this, those would
/// not hold all 12 that matter.
const SMALLEST_WITHOUT_EXPONENT: f64 = 1e-5;

fn rounded(number: f64) -> f64 {
    // Adding zero takes the sign off a negative zero.
    significant(number, 12) + 0.0
}

/// A cell as a program reads it.
fn spelt_out(cell: &Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) => text.clone(),
        Cell::Whole(whole) => whole.to_string(),
        Cell::Number(number) => match rounded(*number) {
            tiny if tiny != 0.0 && tiny.abs() < SMALLEST_WITHOUT_EXPONENT => format!("{tiny:e}"),
            number => number.to_string(),
        },
        Cell::Flag(flag) => flag.to_string(),
        Cell::Digits(digits) => digits.to_string(),
    }
}
