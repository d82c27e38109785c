//! Reads dice and actions as people write them, in a flag or in the cell of a table.

use std::fmt;
use std::ops::RangeInclusive;

use super::table::InputCell;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{parse_decimal, whole_number};
use crate::hand::Action;

/// A face as it was written, before the number of sides is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Face {
    Number(u8),
    /// The highest face of the die.
    Ace,
}

impl Face {
    /// Returns the ace if `text` is `A` or `ace`, in any letter case.
    pub(super) fn ace(text: &str) -> Option<Self> {
        ["a", "ace"].iter().any(|name| text.eq_ignore_ascii_case(name)).then_some(Self::Ace)
    }

    /// Returns the number that this face has on a die with `sides` faces.
    pub(super) fn on_die(self, sides: u8) -> u8 {
        match self {
            Self::Number(number) => number,
            Self::Ace => sides,
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Ace => f.write_str("A"),
        }
    }
}

/// Parses dice such as `11,9`, `11 9` or `A-9`. The number of dice must lie in `count`.
pub(crate) fn parse_dice(text: &str, count: RangeInclusive<usize>, sides: u8) -> Result<Vec<u8>> {
    parse_faces(text, count, 1..=sides, |item| Face::ace(item).map(|ace| ace.on_die(sides)))
}

/// Parses numbers in the range `faces` that are separated by commas, hyphens or spaces. `by_name`
/// gives the value of an item that is not a number.
pub(super) fn parse_faces(
    text: &str,
    count: RangeInclusive<usize>,
    faces: RangeInclusive<u8>,
    by_name: impl Fn(&str) -> Option<u8>,
) -> Result<Vec<u8>> {
    let not_a_face = |item: &str| {
        let (lowest, highest) = (faces.start(), faces.end());
        Error::input(format!("the dice show {lowest} to {highest}, not {}", quoted(item)))
    };
    let mut dice = Vec::new();
    for run in text.split(',') {
        for part in run.split(['-', '–']) {
            // A hyphen with nothing before it is a minus sign.
            if part.trim().is_empty() {
                return Err(not_a_face(run.trim()));
            }
            for item in part.split_whitespace() {
                let face = item.parse().ok().or_else(|| by_name(item));
                dice.push(face.filter(|it| faces.contains(it)).ok_or_else(|| not_a_face(item))?);
            }
        }
    }
    if !count.contains(&dice.len()) {
        let wanted = if count.start() == count.end() { "" } else { "at most " };
        refuse!("takes {wanted}{} dice, not {}", count.end(), dice.len());
    }
    Ok(dice)
}

fn small_whole_number(text: &str) -> Option<u8> {
    whole_number(&parse_decimal(text).ok()?)?.try_into().ok()
}

/// Reads a cell that holds one face: a whole number from 1 to 255, `A` or `ace`.
pub(super) fn read_face(cell: InputCell) -> Result<Face> {
    cell.number(|text| {
        let number = || small_whole_number(text).filter(|&face| face > 0).map(Face::Number);
        let face = Face::ace(text).or_else(number);
        face.ok_or_else(|| Error::input(format!("{} is not a face of a die", quoted(cell.text))))
    })
}

/// Returns the action that a word or its first letter names, in any letter case.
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

/// Reads a cell that names an action, or that holds 1 for play or 0 for fold.
pub(super) fn read_action(cell: InputCell) -> Result<Action> {
    match named_action(cell.text) {
        Some(action) => Ok(action),
        None if cell.text.is_empty() => refuse!("the cell is empty; write play or fold"),
        None => cell.number(|text| match small_whole_number(text) {
            Some(0) => Ok(Action::Fold),
            Some(1) => Ok(Action::Play),
            _ => {
                let allowed = ["play", "call", "raise", "fold", "p", "f", "yes", "no", "1", "0"];
                Err(Error::unknown("action", cell.text, &allowed))
            }
        }),
    }
}
