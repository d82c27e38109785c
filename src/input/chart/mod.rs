//! Charts of each hand's action, as a list of hands or as a grid.

mod grid;

use std::collections::BTreeMap;
use std::path::Path;

use super::cells::{read_action, read_face};
use super::dice::Face;
use super::table::{Columns, Origin, Record, TableFile};
use super::text::read_file;
use crate::error::{Error, Result, refuse};
use crate::hand::{Action, StartingHand, Strategy};

const LIST: Columns = Columns {
    required: &["low", "high", "action"],
    optional: &[],
    aliases: &[],
    sparse: &[],
    is_record: false,
    advice: "a chart's header names low, high and action, or lists the faces across the top of a grid",
};

/// The higher die, then the lower.
type Hand = (Face, Face);

#[derive(Clone, Copy)]
struct Entry {
    action: Action,
    line: usize,
}

pub(super) struct ChartFile {
    origin: Origin,
    entries: BTreeMap<Hand, Entry>,
    last_line: usize,
    /// Of the first hand given as both play and raise, which matters only where those differ.
    doubt: Option<Error>,
}

impl ChartFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let (name, bytes) = read_file(path)?;
        Self::parse(name, &bytes)
    }

    pub(super) fn parse(name: String, bytes: &[u8]) -> Result<Self> {
        let is_grid = |file: &TableFile| file.headers().find_map(grid::Grid::under).is_some();
        let file = TableFile::find(name, bytes, &LIST, is_grid)?;
        let mut chart = Self::empty(&file.origin);
        match file.table(&LIST) {
            Ok(list) => {
                for record in list.read(listed_hand) {
                    let (line, (dice, action)) = record?;
                    chart.add(dice, Entry { action, line })?;
                }
            }
            Err(no_list) => {
                let grid = file.headers().find_map(grid::Grid::under).ok_or(no_list)?;
                for (dice, entry) in grid.entries(&file.origin)? {
                    chart.add(dice, entry)?;
                }
            }
        }
        if chart.entries.is_empty() {
            refuse!("{}: the chart has a header, but no hands", file.origin.name);
        }
        Ok(chart)
    }

    fn empty(origin: &Origin) -> Self {
        Self { origin: origin.clone(), entries: BTreeMap::new(), last_line: 0, doubt: None }
    }

    fn add(&mut self, [one, other]: [Face; 2], entry: Entry) -> Result<()> {
        let (high, low) = (one.max(other), one.min(other));
        self.last_line = self.last_line.max(entry.line);
        let first = *self.entries.entry((high, low)).or_insert(entry);
        if first.action == entry.action {
            return Ok(());
        }
        let two_ways = Error::input(format!(
            "{}: the hand {high}-{low} is given two ways: {} here, and {} on {}",
            self.origin.place(entry.line),
            entry.action,
            first.action,
            self.origin.line(first.line)
        ));
        if [first.action, entry.action].contains(&Action::Fold) {
            return Err(two_ways);
        }
        self.doubt.get_or_insert(two_ways);
        Ok(())
    }

    /// The same chart with each ace as a number, which may show a hand to be given two ways.
    fn numbered(&self, sides: u8) -> Result<Self> {
        let mut chart = Self { doubt: self.doubt.clone(), ..Self::empty(&self.origin) };
        for (&(high, low), &entry) in &self.entries {
            chart.add([high, low].map(|face| Face::Number(face.on_die(sides))), entry)?;
        }
        Ok(chart)
    }

    pub(super) fn names_raises(&self) -> bool {
        self.doubt.is_some() || self.entries.values().any(|entry| entry.action == Action::Raise)
    }

    fn action(&self, hand: &StartingHand) -> Action {
        let (high, low) = (Face::Number(hand.high()), Face::Number(hand.low()));
        // The chart is whole, so a hand that is not there by its numbers holds the top face.
        let spellings = [(high, low), (Face::Ace, low), (Face::Ace, Face::Ace)];
        let entry = spellings.iter().find_map(|hand| self.entries.get(hand));
        entry.map_or(Action::Fold, |entry| entry.action)
    }
}

fn listed_hand(record: &Record) -> Result<([Face; 2], Action)> {
    let dice = [record.read("low", read_face)?, record.read("high", read_face)?];
    Ok((dice, record.read("action", read_action)?))
}

impl Strategy for ChartFile {
    fn name(&self) -> String {
        // The same file, under a name that no spreadsheet takes for a formula.
        let prefix = if self.origin.name.starts_with(['=', '+', '-', '@']) { "./" } else { "" };
        format!("{prefix}{}", self.origin.name)
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        self.action(hand) != Action::Fold
    }

    fn raises(&self, hand: &StartingHand) -> bool {
        self.action(hand) == Action::Raise
    }

    fn check_sides(&self, sides: u8) -> Result<()> {
        self.check_table(sides, false)
    }

    fn check_table(&self, sides: u8, may_raise: bool) -> Result<()> {
        let Self { entries, origin, last_line, doubt } = self.numbered(sides)?;
        if may_raise && let Some(two_ways) = doubt {
            return Err(two_ways);
        }
        let too_high = entries.iter().filter(|((high, _), _)| *high > Face::Number(sides));
        if let Some(((high, _), entry)) = too_high.min_by_key(|(_, entry)| entry.line) {
            let place = origin.place(entry.line);
            refuse!("{place}: a die shows {high}, but these dice show 1 to {sides}");
        }
        let hands = (1..=sides)
            .flat_map(|high| (1..=high).map(move |low| (Face::Number(high), Face::Number(low))));
        let missing: Vec<_> = hands.filter(|hand| !entries.contains_key(hand)).collect();
        if let Some((high, low)) = missing.first() {
            let others = match missing.len() - 1 {
                0 => String::new(),
                more => format!(", and so are {more} more"),
            };
            refuse!(
                "{}: the chart ends, but the hand {high}-{low} (low {low}, high {high}) is missing{others}",
                origin.place(last_line)
            );
        }
        Ok(())
    }
}
