//! Tells which column a heading names. People seldom write a column's name to the letter, so
//! `Top-Ante`, `Rounds played` and `Purse (gp)` all name one.

use super::amount::split_heading;
use super::row::InputRow;
use crate::game::key_name;

/// The columns of one kind of file, spelt as [`key_name`] spells them.
pub(in crate::input) struct Columns {
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
    /// Pairs of another name and the column that it stands for. An alias counts only if no column
    /// has the proper name.
    pub aliases: &'static [(&'static str, &'static str)],
    /// Words that add nothing to a name, as `played` in `Rounds played`. A heading with any other
    /// word, such as `Rounds won`, names something else.
    pub fillers: &'static [&'static str],
    /// The columns of dice, which may be spread over several, such as `Board 1` and `Board 2`.
    pub in_parts: &'static [&'static str],
    /// The required columns whose cells may be empty.
    pub sparse: &'static [&'static str],
    /// Whether the file is a record of play, in which a lost row or cell would go unnoticed. If so,
    /// a Markdown table continues after a break, and a number past the last column is refused.
    pub is_record: bool,
    /// What to say when a column is missing, such as "a chart's header names low, high and action".
    pub advice: &'static str,
}

/// The words that mark each part of a column of dice. Dice that are shown come first.
const PARTS: [&[&str]; 5] = [
    &["1", "a", "first", "up", "upcard", "faceup", "shown", "shows", "showing", "open", "visible"],
    &["2", "b", "second", "hole", "down", "facedown", "hidden", "closed", "rest", "other"],
    &["3"],
    &["4"],
    &["5"],
];

/// A column whose heading has been understood.
#[derive(Clone, Copy)]
pub(super) struct KnownColumn {
    pub name: &'static str,
    /// Where the column stands, counted from 0.
    pub column: usize,
    /// Its place among the columns that share `name`, counted from 0, if it is one of several.
    pub part: Option<usize>,
}

impl Columns {
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.required.iter().chain(self.optional).copied()
    }

    /// Returns the known columns of `header`, from left to right.
    pub(super) fn find_in(&self, header: &InputRow) -> Vec<KnownColumn> {
        // A title such as `Dice roll`, or a comment that lists the columns, is no header.
        let is_prose = header.cells().count() == 1 || header.cell(0).text.starts_with("# ");
        let (mut found, mut others) = (Vec::new(), Vec::new());
        for cell in header.cells().filter(|cell| cell.text.contains(char::is_alphabetic)) {
            let (written, column) = (key_name(cell.text), cell.column);
            if let Some(name) = self.names().find(|&name| name == written) {
                found.push(KnownColumn { name, column, part: None });
            } else if is_prose {
                let name = self.named(&key_name(split_heading(cell.text).0).replace('_', ""));
                others.extend(name.map(|(name, part)| KnownColumn { name, column, part }));
            } else {
                others.extend(self.meant_by(cell.text, column));
            }
        }
        others.retain(|other| found.iter().all(|proper| proper.name != other.name));
        found.extend(others);
        found.sort_by_key(|known| known.column);
        found
    }

    /// Reads a `heading` that is not a column's proper name. It is tried as it stands, then without
    /// its fillers, and then without a currency as well.
    pub(super) fn meant_by(&self, heading: &str, column: usize) -> Option<KnownColumn> {
        let read = |text| {
            self.named(&letters(text, &[])).or_else(|| self.named(&letters(text, self.fillers)))
        };
        let (name, part) = read(heading).or_else(|| read(split_heading(heading).0))?;
        Some(KnownColumn { name, column, part })
    }

    /// Returns the column, and any part of it, whose name or alias has these `letters`.
    fn named(&self, letters: &str) -> Option<(&'static str, Option<usize>)> {
        let has =
            |name: &str, letters: &str| name.bytes().filter(|&b| b != b'_').eq(letters.bytes());
        let alias = self.aliases.iter().find(|(alias, _)| has(alias, letters));
        let letters = alias.map_or(letters.into(), |(_, name)| name.replace('_', ""));
        if let Some(name) = self.names().find(|name| has(name, &letters)) {
            return Some((name, None));
        }
        self.in_parts.iter().find_map(|&name| {
            let mark = letters.strip_prefix(name).or_else(|| letters.strip_suffix(name))?;
            Some((name, Some(PARTS.iter().position(|marks| marks.contains(&mark))?)))
        })
    }
}

/// Joins the words of `heading` that are not `fillers`, in lower case and without their marks.
fn letters(heading: &str, fillers: &[&str]) -> String {
    let lowered = heading.to_lowercase();
    let words = lowered.split(|c: char| c.is_whitespace() || "_-/.:,#*?'’()[]".contains(c));
    words.filter(|word| !fillers.contains(word)).collect()
}
