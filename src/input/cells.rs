//! What the cells of several kinds of table hold: faces, actions and totals.

use super::dice::Face;
use super::table::Cell;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{parse_decimal, whole_number};
use crate::hand::Action;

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

pub(super) fn named_action(text: &str) -> Option<Action> {
    match text.trim().to_lowercase().as_str() {
        "play" | "played" | "p" | "call" | "called" | "c" | "yes" | "y" | "true" => {
            Some(Action::Play)
        }
        "raise" | "raised" | "r" => Some(Action::Raise),
        "fold" | "folded" | "f" | "no" | "n" | "false" => Some(Action::Fold),
        _ => None,
    }
}

pub(super) fn read_action(cell: Cell) -> Result<Action> {
    match named_action(cell.text) {
        Some(action) => Ok(action),
        None if cell.text.is_empty() => refuse!("the cell is empty; write play or fold"),
        None => cell.number(|text| match whole(text) {
            Some(0) => Ok(Action::Fold),
            Some(1) => Ok(Action::Play),
            _ => {
                let allowed = ["play", "call", "raise", "fold", "p", "f", "yes", "no", "1", "0"];
                Err(Error::unknown("action", cell.text, &allowed))
            }
        }),
    }
}

/// Whether this heads a row that adds up the others.
pub(super) fn is_total(text: &str) -> bool {
    let word = text.trim_end_matches(':');
    ["total", "totals", "sum"].iter().any(|it| word.eq_ignore_ascii_case(it))
}
