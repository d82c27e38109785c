//! Reads a chart that is laid out as a grid.

use std::collections::BTreeSet;

use super::{ChartPosition, read_faces};
use crate::error::{Error, Origin, Result, quoted, refuse};
use crate::hand::{Action, MAX_SIDES};
use crate::input::dice::{Face, read_action, read_face};
use crate::input::table::{Header, InputCell, InputRow};

/// A hand's action, and the line that gives it.
#[derive(Clone, Copy)]
pub(super) struct ChartEntry {
    pub action: Action,
    pub line: usize,
}

/// The fewest faces that a die can have. A row with fewer is not the header of a grid.
const MIN_FACES: usize = 6;

const DASHES: [&str; 3] = ["-", "–", "—"];

/// The most rows that a grid needs, which is for every hand of the largest dice in either order.
const MAX_ROWS: usize = MAX_SIDES * MAX_SIDES;

/// A cell of a grid: the dice that label its row, the face above its column, and its action.
pub(super) struct GridCell {
    down: Vec<Face>,
    across: Face,
    pub entry: ChartEntry,
}

impl GridCell {
    /// If the row is for a whole hand, the column is for the dealer's die.
    pub(super) fn position(&self) -> ChartPosition {
        ChartPosition::new(match self.down[..] {
            [own] => [vec![own, self.across], Vec::new(), Vec::new()],
            _ => [self.down.clone(), vec![self.across], Vec::new()],
        })
    }
}

/// A chart with faces across the top. Either they are one own die, with the other down the side in a
/// square or a triangle, or they are the dealer's shown die, with a row for each hand.
pub(super) struct ChartGrid<'a> {
    header: Header<'a>,
    /// Each face across the top, and its column.
    faces: Vec<(Face, usize)>,
}

impl<'a> ChartGrid<'a> {
    /// Returns the grid under `header`, if most of the header's cells are different faces.
    pub(super) fn under(header: Header<'a>) -> Option<Self> {
        let face = |cell: InputCell| Some((read_face(cell).ok()?, cell.column));
        let faces: Vec<_> = header.row.cells().filter_map(face).take(u8::MAX.into()).collect();
        let distinct: BTreeSet<_> = faces.iter().map(|&(face, _)| face).collect();
        let is_grid =
            distinct.len() >= MIN_FACES && 2 * distinct.len() > header.row.cells().count();
        is_grid.then_some(Self { header, faces })
    }

    /// Reads every cell that has an action. A full square gives each hand that is not a pair twice.
    pub(super) fn entries(&self, origin: &Origin) -> Result<Vec<GridCell>> {
        let (mut entries, mut dashes) = (Vec::new(), Vec::new());
        let (mut rows_read, mut starts_at_left) = (0, true);
        let (faces, mut is_by_hand) = (self.faces.len(), false);
        for row in self.header.rows() {
            let row = row?;
            let (line, label) = (row.line, self.label(&row));
            let at_line = |error: Error| error.at(origin.place(line));
            let down = match read_label(label, is_by_hand) {
                Ok(_) if rows_read == MAX_ROWS => {
                    return Err(at_line(Error::input("the grid has more rows than any dice need")));
                }
                Ok(dice) => dice,
                Err(_) if rows_read >= if is_by_hand { hands(faces) } else { faces } => break,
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
            is_by_hand = down.len() == 2;
            for (across, cell) in self.cells(&row, &down, &mut starts_at_left).map_err(at_line)? {
                cell.check_calculated().map_err(at_line)?;
                let taking = |action| GridCell {
                    down: down.clone(),
                    across,
                    entry: ChartEntry { action, line },
                };
                if DASHES.contains(&cell.text) {
                    dashes.push(taking(Action::Fold));
                } else if !cell.text.is_empty() {
                    let at_cell = |error: Error| at_line(error.at(taking(Action::Fold).position()));
                    entries.push(taking(grid_action(cell).map_err(at_cell)?));
                }
            }
        }
        // A dash means fold, unless the chart has a word for folding. Then dashes only fill the
        // unused half of the square.
        if never_folds(&entries) {
            entries.extend(dashes);
            entries.sort_by_key(|cell| cell.entry.line);
        }
        Ok(entries)
    }

    /// Refuses a grid whose empty cells may mean fold. Returns the error for one that is sound only
    /// if the rules show none of the dealer's dice, since it may be laid out by that die.
    ///
    /// Half a grid that never folds looks just like a whole one that says, with empty cells, to
    /// fold whenever the dealer's die is higher.
    pub(super) fn check_layout(
        &self,
        entries: &[GridCell],
        origin: &Origin,
    ) -> Result<Option<Error>> {
        let (place, faces) = (origin.place(self.header.row.line), self.faces.len());
        let rows: BTreeSet<_> = entries.iter().map(|cell| &cell.down).collect();
        let blanks_may_fold = entries.len() < rows.len() * faces && never_folds(entries);
        let is_half = entries.len() == hands(faces)
            && (entries.iter().all(|cell| cell.down[0] >= cell.across)
                || entries.iter().all(|cell| cell.down[0] <= cell.across));
        let corner = self.header.row.cell(0).text.to_lowercase();
        let names_dealer = ["dealer", "upcard"].iter().any(|word| corner.contains(word));
        let blanks = "the grid has empty cells and never folds; if an empty cell means fold, write F \
            in it, and otherwise fill the whole grid";
        let by_dealer = "This grid has your own two dice across and down; one by the dealer's die has \
            a row for each hand, such as 9-4, or is a list with the columns low, high, dealer and action";
        let is_by_hand = rows.iter().any(|down| down.len() == 2);
        if blanks_may_fold {
            if is_by_hand {
                refuse!("{place}: {blanks}");
            }
            let error = Error::input(format!("{place}: {blanks}. {by_dealer}"));
            return if is_half && !names_dealer { Ok(Some(error)) } else { Err(error) };
        }
        let error = Error::input(format!("{place}: the header names the dealer. {by_dealer}"));
        Ok((names_dealer && !is_by_hand).then_some(error))
    }

    /// Names the columns after the first face that have no face for a heading.
    pub(super) fn unread_columns(&self) -> Vec<String> {
        let later = self.header.row.cells().filter(|cell| cell.column > self.faces[0].1);
        later.filter(|&cell| read_face(cell).is_err()).map(|cell| quoted(cell.text)).collect()
    }

    /// Whether each action stands in the same column as its face in the header. If not, actions are
    /// matched to faces by their order.
    fn is_aligned(&self) -> bool {
        !self.header.is_space_separated() && self.faces[0].1 > 0
    }

    /// Returns the cell that gives a row's own dice, which is the last one before its actions.
    fn label<'r>(&self, row: &'r InputRow) -> InputCell<'r> {
        let first_action = if self.is_aligned() { self.faces[0].1 } else { 1 };
        row.cells().take_while(|cell| cell.column < first_action).last().unwrap_or_default()
    }

    /// Pairs each action in `row` with its face in the header. `down` is the row's own dice.
    /// `starts_at_left` remembers, from row to row, which way a triangle is aligned.
    fn cells<'r>(
        &self,
        row: &'r InputRow,
        down: &[Face],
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
        let pair = self.faces.iter().position(|&(face, _)| [face] == down);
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

/// The number of starting hands, on dice with this many `faces`.
fn hands(faces: usize) -> usize {
    faces * (faces + 1) / 2
}

fn never_folds(cells: &[GridCell]) -> bool {
    cells.iter().all(|cell| cell.entry.action != Action::Fold)
}

/// Reads the label of a row: one die, or a hand such as `9-4`. Under a hand it must be a hand.
fn read_label(cell: InputCell, is_under_hand: bool) -> Result<Vec<Face>> {
    cell.check_not_date()?;
    match read_faces(cell) {
        Ok(dice) if dice.len() == 2 => Ok(dice),
        _ if is_under_hand => {
            refuse!("{} is not a hand; write its two dice as 9-4", quoted(cell.text))
        }
        _ => Ok(vec![read_face(cell)?]),
    }
}

/// Reads an action. Where dice are shown, the grids that oddsmith prints hold shares instead.
fn grid_action(cell: InputCell) -> Result<Action> {
    let is_share = cell.text.trim_end_matches('%').parse::<u8>().is_ok_and(|it| it > 1);
    if is_share {
        refuse!(
            "{} is no action. If the grid says how often each hand is played, as `tune` does where \
             dice are shown, use the table `positions` as the chart: save it with --table positions \
             --format csv",
            quoted(cell.text)
        );
    }
    read_action(cell)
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
