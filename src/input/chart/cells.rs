//! What a chart's cells may hold.

use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{parse_decimal, whole_number};
use crate::input::dice::Face;
use crate::input::table::Cell;

fn whole(text: &str) -> Option<u8> {
    whole_number(&parse_decimal(text).ok()?)?.try_into().ok()
}

pub(super) fn read_face(cell: Cell) -> Result<Face> {
    cell.number(|text| {
        let number = || whole(text).filter(|&face| face > 0).map(Face::Number);
        let face = Face::ace(text).or_else(number);
        face.ok_or_else(|| Error::input(format!("{} is not a face of a die", quoted(cell.text))))
    })
}

/// Whether the hand is played.
pub(super) fn read_action(cell: Cell) -> Result<bool> {
    match cell.text.to_lowercase().as_str() {
        "play" | "p" | "call" | "c" | "raise" | "r" | "yes" | "y" | "true" => Ok(true),
        "fold" | "f" | "no" | "n" | "false" => Ok(false),
        "" => refuse!("the cell is empty; write play or fold"),
        _ => cell.number(|text| match whole(text) {
            Some(flag @ 0..=1) => Ok(flag == 1),
            _ => {
                let allowed = ["play", "call", "raise", "fold", "p", "f", "yes", "no", "1", "0"];
                Err(Error::unknown("action", cell.text, &allowed))
            }
        }),
    }
}
