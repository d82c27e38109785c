//! Reads a strategy chart, which gives the action for each starting hand. A chart is either a list
//! with one hand in each row, or a grid with one die across the top and the other down the side.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::dice::{Face, read_action, read_face};
use super::table::{Columns, Header, InputCell, InputRow, NamedRow, Origin, TableFile};
use super::text::read_file;
use crate::error::{Error, Result, quoted, refuse};
use crate::hand::{Action, StartingHand, Strategy};

/// The columns of a chart that lists one hand in each row.
const LIST_COLUMNS: Columns = Columns {
    required: &["low", "high", "action"],
    optional: &[],
    aliases: &[],
    sparse: &[],
    is_record: false,
    advice: "a chart's header names low, high and action, or lists the faces across the top of a grid",
};

/// A starting hand: the higher die, then the lower.
type ChartHand = (Face, Face);

/// A hand's action, and the line that gives it.
#[derive(Clone, Copy)]
struct ChartEntry {
    action: Action,
    line: usize,
}

/// A chart that was read from a file. It is checked against the dice only once they are known.
pub(super) struct ChartFile {
    origin: Origin,
    entries: BTreeMap<ChartHand, ChartEntry>,
    /// The last line that gives a hand. A missing hand is reported there.
    last_line: usize,
    /// The error for the first hand that is given as both play and raise. It is reported only if
    /// the rules allow raising.
    raise_conflict: Option<Error>,
}

impl ChartFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let (name, bytes) = read_file(path)?;
        Self::parse(name, &bytes)
    }

    /// Reads a list of hands if the file has the header of one, and otherwise a grid.
    pub(super) fn parse(name: String, bytes: &[u8]) -> Result<Self> {
        let is_grid = |file: &TableFile| file.headers().find_map(ChartGrid::under).is_some();
        let file = TableFile::find(name, bytes, &LIST_COLUMNS, is_grid)?;
        let mut chart = Self::empty(&file.origin);
        match file.table(&LIST_COLUMNS) {
            Ok(list) => {
                for record in list.read(listed_hand) {
                    let (line, (dice, action)) = record?;
                    chart.add(dice, ChartEntry { action, line })?;
                }
            }
            Err(no_list) => {
                let grid = file.headers().find_map(ChartGrid::under).ok_or(no_list)?;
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
        Self {
            origin: origin.clone(),
            entries: BTreeMap::new(),
            last_line: 0,
            raise_conflict: None,
        }
    }

    /// Adds a hand, whose dice may come in either order. Refuses one that both folds and plays.
    fn add(&mut self, [one, other]: [Face; 2], entry: ChartEntry) -> Result<()> {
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
        self.raise_conflict.get_or_insert(two_ways);
        Ok(())
    }

    /// Returns a copy with each ace replaced by `sides`. That can reveal a hand that is given twice
    /// with different actions.
    fn with_aces_numbered(&self, sides: u8) -> Result<Self> {
        let mut chart =
            Self { raise_conflict: self.raise_conflict.clone(), ..Self::empty(&self.origin) };
        for (&(high, low), &entry) in &self.entries {
            chart.add([high, low].map(|face| Face::Number(face.on_die(sides))), entry)?;
        }
        Ok(chart)
    }

    /// Whether the chart says "raise" for any hand.
    pub(super) fn names_raises(&self) -> bool {
        self.raise_conflict.is_some()
            || self.entries.values().any(|entry| entry.action == Action::Raise)
    }

    fn action(&self, hand: &StartingHand) -> Action {
        let (high, low) = (Face::Number(hand.high()), Face::Number(hand.low()));
        // `check_table` has found the chart complete. So a hand that is not listed by its numbers
        // is listed with an ace.
        let spellings = [(high, low), (Face::Ace, low), (Face::Ace, Face::Ace)];
        let entry = spellings.iter().find_map(|hand| self.entries.get(hand));
        entry.map_or(Action::Fold, |entry| entry.action)
    }
}

fn listed_hand(record: &NamedRow) -> Result<([Face; 2], Action)> {
    let dice = [record.read("low", read_face)?, record.read("high", read_face)?];
    Ok((dice, record.read("action", read_action)?))
}

impl Strategy for ChartFile {
    fn name(&self) -> String {
        // A leading `./` names the same file, and stops a spreadsheet from reading a formula.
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
        let Self { entries, origin, last_line, raise_conflict } = self.with_aces_numbered(sides)?;
        if may_raise && let Some(two_ways) = raise_conflict {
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

/// The fewest faces that a die can have. A row with fewer is not the header of a grid.
const MIN_FACES: usize = 6;

const DASHES: [&str; 3] = ["-", "–", "—"];

/// A chart with one die across the top and the other down the side. It may be a full square or a
/// triangle.
struct ChartGrid<'a> {
    header: Header<'a>,
    /// Each face across the top, and its column.
    faces: Vec<(Face, usize)>,
}

impl<'a> ChartGrid<'a> {
    /// Returns the grid under `header`, if most of the header's cells are different faces.
    fn under(header: Header<'a>) -> Option<Self> {
        let face = |cell: InputCell| Some((read_face(cell).ok()?, cell.column));
        let faces: Vec<_> = header.row.cells().filter_map(face).take(u8::MAX.into()).collect();
        let distinct: BTreeSet<_> = faces.iter().map(|&(face, _)| face).collect();
        let is_grid =
            distinct.len() >= MIN_FACES && 2 * distinct.len() > header.row.cells().count();
        is_grid.then_some(Self { header, faces })
    }

    /// Reads every cell that has an action. A full square gives each hand that is not a pair twice.
    fn entries(&self, origin: &Origin) -> Result<Vec<([Face; 2], ChartEntry)>> {
        let (mut entries, mut dashes) = (Vec::new(), Vec::new());
        let (mut rows_read, mut starts_at_left) = (0, true);
        for row in self.header.rows() {
            let row = row?;
            let (line, label) = (row.line, self.label(&row));
            let at_line = |error: Error| error.at(origin.place(line));
            let down = match read_face(label) {
                Ok(_) if rows_read == usize::from(u8::MAX) => {
                    return Err(at_line(Error::input(
                        "the grid has more rows than a die has faces",
                    )));
                }
                Ok(face) => face,
                Err(_) if rows_read >= self.faces.len() => break,
                // This row has its die further left, so the fault is in the header's first face.
                Err(_) if is_mostly_actions(&row) && has_face_before(&row, label.column) => {
                    let above = quoted(self.header.row.cell(label.column).text);
                    refuse!(
                        "{}: {above} is not a face of a die",
                        origin.place(self.header.row.line)
                    )
                }
                Err(error) if is_mostly_actions(&row) => return Err(at_line(error)),
                Err(_) => continue,
            };
            rows_read += 1;
            for (across, cell) in self.cells(&row, down, &mut starts_at_left).map_err(at_line)? {
                cell.check_calculated().map_err(at_line)?;
                if DASHES.contains(&cell.text) {
                    dashes.push(([down, across], ChartEntry { action: Action::Fold, line }));
                } else if !cell.text.is_empty() {
                    let hand = format!("the hand {}-{}", down.max(across), down.min(across));
                    let action = read_action(cell).map_err(|error| at_line(error.at(hand)))?;
                    entries.push(([down, across], ChartEntry { action, line }));
                }
            }
        }
        // A dash means fold, unless the chart has a word for folding. Then dashes only fill the
        // unused half of the square.
        if entries.iter().all(|(_, entry)| entry.action != Action::Fold) {
            entries.extend(dashes);
            entries.sort_by_key(|(_, entry)| entry.line);
        }
        Ok(entries)
    }

    /// Whether each action stands in the same column as its face in the header. If not, actions are
    /// matched to faces by their order.
    fn is_aligned(&self) -> bool {
        !self.header.is_space_separated() && self.faces[0].1 > 0
    }

    /// Returns the cell that gives a row's own die, which is the last one before its actions.
    fn label<'r>(&self, row: &'r InputRow) -> InputCell<'r> {
        let first_action = if self.is_aligned() { self.faces[0].1 } else { 1 };
        row.cells().take_while(|cell| cell.column < first_action).last().unwrap_or_default()
    }

    /// Pairs each action in `row` with its face in the header. `down` is the row's own die.
    /// `starts_at_left` remembers, from row to row, which way a triangle is aligned.
    fn cells<'r>(
        &self,
        row: &'r InputRow,
        down: Face,
        starts_at_left: &mut bool,
    ) -> Result<Vec<(Face, InputCell<'r>)>> {
        if !self.header.is_space_separated() {
            let shift = usize::from(!self.is_aligned());
            return Ok(self
                .faces
                .iter()
                .map(|&(face, column)| (face, row.cell_with_merged(column + shift)))
                .collect());
        }
        // Cells that are separated by spaces cannot be empty, so a short row's position must be
        // inferred. A row of a triangle either starts or ends at its pair.
        let (count, width) = (row.cells().count() - 1, self.faces.len());
        let pair = self.faces.iter().position(|&(face, _)| face == down);
        match (pair.map(|at| at + 1) == Some(count), pair.map(|at| width - at) == Some(count)) {
            (false, false) if count != width => {
                refuse!(
                    "the row has {count} actions, which fit neither {width} faces nor a triangle"
                )
            }
            // The middle row of a triangle fits both ways, so it keeps the alignment of the row
            // before.
            (from_left, from_right) if from_left != from_right => *starts_at_left = from_left,
            _ => {}
        }
        let faces = self.faces.iter().skip(if *starts_at_left { 0 } else { width - count });
        Ok(faces.map(|&(face, _)| face).zip(row.cells().skip(1)).collect())
    }
}

fn has_face_before(row: &InputRow, column: usize) -> bool {
    row.cells().any(|cell| cell.column < column && read_face(cell).is_ok())
}

/// Whether most cells of `row` are actions. That tells a row with a faulty label from a note.
fn is_mostly_actions(row: &InputRow) -> bool {
    let actions =
        row.cells().filter(|&cell| DASHES.contains(&cell.text) || read_action(cell).is_ok());
    !row.cell(0).text.starts_with("# ") && 2 * actions.count() > row.cells().count()
}
