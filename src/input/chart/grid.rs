//! Charts with one die across the top and the other down the side: whole grids, or triangles.

use std::collections::BTreeSet;

use super::Entry;
use crate::error::{Error, Result, quoted, refuse};
use crate::hand::Action;
use crate::input::cells::{read_action, read_face};
use crate::input::dice::Face;
use crate::input::table::{Cell, Header, Origin, Row};

/// No die has fewer, so a row with fewer is no grid's header.
const MIN_FACES: usize = 6;

const DASHES: [&str; 3] = ["-", "–", "—"];

pub(super) struct Grid<'a> {
    header: Header<'a>,
    /// Each face across the top, and its column.
    faces: Vec<(Face, usize)>,
}

impl<'a> Grid<'a> {
    /// A grid, if the header is mostly faces.
    pub(super) fn under(header: Header<'a>) -> Option<Self> {
        let face = |cell: Cell| Some((read_face(cell).ok()?, cell.column));
        let faces: Vec<_> = header.row.cells().filter_map(face).take(u8::MAX.into()).collect();
        let distinct: BTreeSet<_> = faces.iter().map(|&(face, _)| face).collect();
        let is_grid =
            distinct.len() >= MIN_FACES && 2 * distinct.len() > header.row.cells().count();
        is_grid.then_some(Self { header, faces })
    }

    /// Each hand that has an action, once for each half that gives it.
    pub(super) fn entries(&self, origin: &Origin) -> Result<Vec<([Face; 2], Entry)>> {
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
                // The row's die stands further left, so it is the first face above that is faulty.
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
                    dashes.push(([down, across], Entry { action: Action::Fold, line }));
                } else if !cell.text.is_empty() {
                    let hand = format!("the hand {}-{}", down.max(across), down.min(across));
                    let action = read_action(cell).map_err(|error| at_line(error.at(hand)))?;
                    entries.push(([down, across], Entry { action, line }));
                }
            }
        }
        // A dash folds. But in a chart with another word for that, it fills the unused half.
        if entries.iter().all(|(_, entry)| entry.action != Action::Fold) {
            entries.extend(dashes);
            entries.sort_by_key(|(_, entry)| entry.line);
        }
        Ok(entries)
    }

    /// Whether each cell stands in the column of its face. If not, they go by their order.
    fn is_aligned(&self) -> bool {
        !self.header.is_spaced() && self.faces[0].1 > 0
    }

    /// The cell that gives a row's own die: the last before its actions.
    fn label<'r>(&self, row: &'r Row) -> Cell<'r> {
        let first_action = if self.is_aligned() { self.faces[0].1 } else { 1 };
        row.cells().take_while(|cell| cell.column < first_action).last().unwrap_or_default()
    }

    fn cells<'r>(
        &self,
        row: &'r Row,
        down: Face,
        starts_at_left: &mut bool,
    ) -> Result<Vec<(Face, Cell<'r>)>> {
        if !self.header.is_spaced() {
            let shift = usize::from(!self.is_aligned());
            return Ok(self
                .faces
                .iter()
                .map(|&(face, column)| (face, row.cell_or_overhang(column + shift)))
                .collect());
        }
        // Spaces cannot show an empty cell, but a triangle's row starts or ends at its pair.
        let (count, width) = (row.cells().count() - 1, self.faces.len());
        let pair = self.faces.iter().position(|&(face, _)| face == down);
        match (pair.map(|at| at + 1) == Some(count), pair.map(|at| width - at) == Some(count)) {
            (false, false) if count != width => {
                refuse!(
                    "the row has {count} actions, which fit neither {width} faces nor a triangle"
                )
            }
            // The middle row of a triangle fits both ways, and goes as the row before it did.
            (from_left, from_right) if from_left != from_right => *starts_at_left = from_left,
            _ => {}
        }
        let faces = self.faces.iter().skip(if *starts_at_left { 0 } else { width - count });
        Ok(faces.map(|&(face, _)| face).zip(row.cells().skip(1)).collect())
    }
}

fn has_face_before(row: &Row, column: usize) -> bool {
    row.cells().any(|cell| cell.column < column && read_face(cell).is_ok())
}

/// Tells a row with a faulty label from a note or a comment.
fn is_mostly_actions(row: &Row) -> bool {
    let actions =
        row.cells().filter(|&cell| DASHES.contains(&cell.text) || read_action(cell).is_ok());
    !row.cell(0).text.starts_with("# ") && 2 * actions.count() > row.cells().count()
}
