//! What a chart's cells may hold.

use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{parse_decimal, whole_number};
use crate::hand::Action;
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

pub(super) fn read_action(cell: Cell) -> Result<Action> {
    match cell.text.to_lowercase().as_str() {
        "play" | "p" | "call" | "c" | "yes" | "y" | "true" => Ok(Action::Play),
        "raise" | "r" => Ok(Action::Raise),
        "fold" | "f" | "no" | "n" | "false" => Ok(Action::Fold),
        "" => refuse!("the cell is empty; write play or fold"),
        _ => cell.number(|text| match whole(text) {
            Some(0) => Ok(Action::Fold),
            Some(1) => Ok(Action::Play),
            _ => {
                let allowed = ["play", "call", "raise", "fold", "p", "f", "yes", "no", "1", "0"];
                Err(Error::unknown("action", cell.text, &allowed))
            }
        }),
    }
}
