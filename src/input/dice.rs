//! Dice as people write them down.

use std::fmt;
use std::ops::RangeInclusive;

use super::cells::named_action;
use crate::error::{Error, Result, quoted, refuse};
use crate::hand::Action;

/// A face as it was written, before the die is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Face {
    Number(u8),
    /// The top face.
    Ace,
}

impl Face {
    pub(super) fn ace(text: &str) -> Option<Self> {
        ["a", "ace"].iter().any(|name| text.eq_ignore_ascii_case(name)).then_some(Self::Ace)
    }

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

/// So `many` dice, such as `11,9`, `11 9` or `A-9`.
pub(crate) fn parse_dice(text: &str, many: RangeInclusive<usize>, sides: u8) -> Result<Vec<u8>> {
    list(text, many, 1..=sides, |item| Face::ace(item).map(|ace| ace.on_die(sides)))
}

/// A seat's two dice and what it did, such as `7,1:fold`. It plays unless that says otherwise.
pub(crate) fn parse_hand(text: &str, sides: u8) -> Result<([u8; 2], Action)> {
    let (dice, action) = text.split_once(':').unwrap_or((text, "play"));
    let dice = parse_dice(dice, 2..=2, sides)?;
    let unknown = || Error::unknown("action", action, &["play", "raise", "fold"]);
    Ok(([dice[0], dice[1]], named_action(action).ok_or_else(unknown)?))
}

/// Craps totals. They take no `A`, since a craps player's ace is the 1.
pub(crate) fn parse_totals(text: &str, most: usize, totals: RangeInclusive<u8>) -> Result<Vec<u8>> {
    list(text, 0..=most, totals, |_| None)
}

fn list(
    text: &str,
    many: RangeInclusive<usize>,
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
    if !many.contains(&dice.len()) {
        let wanted = if many.start() == many.end() { "" } else { "at most " };
        refuse!("takes {wanted}{} dice, not {}", many.end(), dice.len());
    }
    Ok(dice)
}
