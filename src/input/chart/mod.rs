//! Reads a strategy chart, which gives the action for each starting hand or for each position. A
//! chart is either a list with one of those in each row, or a [`grid`].

mod grid;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use self::grid::{ChartEntry, ChartGrid};
use super::dice::{Face, read_action, read_face};
use super::table::{Columns, InputCell, NamedRow, TableFile};
use super::text::read_file;
use crate::error::{Error, Origin, Result, refuse};
use crate::hand::{Action, MAX_SHOWN, MAX_SIDES, Shown, StartingHand, Strategy, View};

/// The columns of a chart that lists one hand in each row.
const LIST_COLUMNS: Columns = Columns {
    required: &["low", "high", "action"],
    optional: &["dealer", "board"],
    aliases: &[
        ("lower", "low"),
        ("higher", "high"),
        ("decision", "action"),
        ("upcard", "dealer"),
        ("dealer_upcard", "dealer"),
        ("dealer_up", "dealer"),
    ],
    fillers: &["my", "your", "s", "die", "dice", "shown", "shows", "best"],
    in_parts: &[],
    sparse: &[],
    is_record: false,
    advice: "a chart's header names low, high and action, or lists the faces across the top of a grid",
};

/// A position as a chart writes it: a seat's dice, the dealer's shown dice and the board's, each
/// highest first. In a chart of starting hands, the last two are empty.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct ChartPosition([Vec<Face>; 3]);

impl ChartPosition {
    fn new(mut groups: [Vec<Face>; 3]) -> Self {
        groups.iter_mut().for_each(|dice| dice.sort_unstable_by(|a, b| b.cmp(a)));
        Self(groups)
    }

    fn of(own: [u8; 2], view: &View) -> Self {
        let numbers = |dice: &[u8]| dice.iter().copied().map(Face::Number).collect();
        Self::new([&own, view.dealer(), view.board()].map(numbers))
    }

    fn shown(&self) -> Shown {
        Shown { dealer: self.0[1].len() as u8, board: self.0[2].len() as u8 }
    }

    fn numbered(&self, sides: u8) -> Self {
        let number = |face: &Face| Face::Number(face.on_die(sides));
        Self::new(self.0.each_ref().map(|dice| dice.iter().map(number).collect()))
    }
}

/// Prints as `the hand 11-9`, or as `the hand 11-9 with dealer 7`.
impl fmt::Display for ChartPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [own, dealer, board] = &self.0;
        write!(f, "the hand {}-{}", own[0], own[1])?;
        for (whose, dice) in
            [("dealer", dealer), ("board", board)].iter().filter(|it| !it.1.is_empty())
        {
            write!(f, " with {whose}")?;
            dice.iter().try_for_each(|face| write!(f, " {face}"))?;
        }
        Ok(())
    }
}

/// A chart that was read from a file. It is checked against the dice only once they are known.
#[derive(Default)]
pub(super) struct ChartFile {
    origin: Origin,
    entries: BTreeMap<ChartPosition, ChartEntry>,
    /// The last line that gives a hand. A missing hand is reported there.
    last_line: usize,
    /// The error for the first hand that is given as both play and raise. It is reported only if
    /// the rules allow raising.
    raise_conflict: Option<Error>,
    /// The dice that the chart's positions show.
    shown: Shown,
    /// The error for a grid that may be laid out by the dealer's die. It is reported only if the
    /// rules show one.
    dealer_conflict: Option<Error>,
    unread_columns: Vec<String>,
    /// For each number of sides, every position's action once the chart has been checked.
    actions: [OnceLock<Result<Vec<Action>>>; MAX_SIDES + 1],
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
        let mut chart = Self { origin: file.origin.clone(), ..Self::default() };
        match file.table(&LIST_COLUMNS) {
            Ok(mut list) => {
                // `dealer` and `board` are read only if they hold dice. Most of the first rows
                // must, so that one slip or one note does not decide it.
                let votes = list.read(listed_shown_dice).take(9).map(|row| match row {
                    Ok((_, dice)) if dice != [[]; 2] => 1,
                    _ => -1,
                });
                if votes.sum::<i32>() <= 0 {
                    list.ignore("dealer");
                    list.ignore("board");
                }
                chart.unread_columns = list.unread_columns();
                for record in list.read(listed_position) {
                    let (line, (position, action)) = record?;
                    chart.add(position, ChartEntry { action, line })?;
                }
            }
            Err(no_list) => {
                let grid = file.headers().find_map(ChartGrid::under).ok_or(no_list)?;
                let entries = grid.entries(&file.origin)?;
                chart.dealer_conflict = grid.check_layout(&entries, &file.origin)?;
                chart.unread_columns = grid.unread_columns();
                for cell in entries {
                    chart.add(cell.position(), cell.entry)?;
                }
            }
        }
        if chart.entries.is_empty() {
            refuse!("{}: the chart has a header, but no hands", file.origin.name);
        }
        Ok(chart)
    }

    /// Adds a position. Refuses one that both folds and plays, or that shows other dice than the rest.
    fn add(&mut self, position: ChartPosition, entry: ChartEntry) -> Result<()> {
        if self.entries.is_empty() {
            self.shown = position.shown();
        } else if position.shown() != self.shown {
            let place = self.origin.place(entry.line);
            refuse!("{place}: {position} shows more or fewer dice than the rows above");
        }
        self.last_line = self.last_line.max(entry.line);
        let first = *self.entries.entry(position.clone()).or_insert(entry);
        if first.action == entry.action {
            return Ok(());
        }
        let two_ways = Error::input(format!(
            "{}: {position} is given two ways: {} here, and {} on {} {}",
            self.origin.place(entry.line),
            entry.action,
            first.action,
            self.origin.line_word(),
            first.line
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
        let (origin, raise_conflict) = (self.origin.clone(), self.raise_conflict.clone());
        let mut chart = Self { origin, raise_conflict, ..Self::default() };
        for (position, &entry) in &self.entries {
            chart.add(position.numbered(sides), entry)?;
        }
        Ok(chart)
    }

    /// Whether the chart says "raise" for any hand.
    pub(super) fn names_raises(&self) -> bool {
        self.raise_conflict.is_some()
            || self.entries.values().any(|entry| entry.action == Action::Raise)
    }

    /// Checks the chart against dice with this many `sides`, and lists each position's action in order.
    fn list_actions(&self, sides: u8) -> Result<Vec<Action>> {
        let Self { entries, origin, last_line, .. } = self.with_aces_numbered(sides)?;
        let highest = |position: &ChartPosition| position.0.concat().into_iter().max();
        let faces = entries.iter().filter_map(|(it, entry)| Some((entry.line, highest(it)?)));
        if let Some((line, face)) =
            faces.filter(|it| it.1 > Face::Number(sides)).min_by_key(|it| it.0)
        {
            refuse!("{}: a die shows {face}, but these dice show 1 to {sides}", origin.place(line));
        }
        let mut actions = Vec::new();
        for view in self.shown.views(sides) {
            for [high, low] in (1..=sides).flat_map(|high| (1..=high).map(move |low| [high, low])) {
                let position = ChartPosition::of([high, low], &view);
                let Some(entry) = entries.get(&position) else {
                    let others = match self.shown.positions(sides) - entries.len() - 1 {
                        0 => String::new(),
                        more => format!(", and so are {more} more"),
                    };
                    refuse!(
                        "{}: the chart ends, but {position} (low {low}, high {high}) is missing{others}",
                        origin.place(last_line)
                    );
                };
                actions.push(entry.action);
            }
        }
        Ok(actions)
    }

    fn checked_actions(&self, sides: u8) -> Result<&[Action]> {
        let Some(actions) = self.actions.get(usize::from(sides)) else {
            refuse!("no dice here have {sides} sides")
        };
        actions.get_or_init(|| self.list_actions(sides)).as_deref().map_err(Error::clone)
    }

    /// The action in the position `hand`. A chart that does not fit the table folds everything.
    fn action(&self, hand: &StartingHand) -> Action {
        let view = self.shown.view(hand.dealer(), hand.board());
        let position = view.map(|view| view.position([hand.low(), hand.high()], hand.ace));
        self.checked_actions(hand.ace).ok().zip(position).map_or(Action::Fold, |(all, at)| all[at])
    }
}

/// Names the columns of the chart at `path` that are not read. A chart that cannot be read has none.
pub(crate) fn unread_chart_columns(path: &Path) -> Vec<String> {
    // A pipe cannot be read a second time.
    let chart = path.is_file().then(|| ChartFile::read(path).ok()).flatten();
    chart.map(|chart| chart.unread_columns).unwrap_or_default()
}

/// Reads a row of a list.
fn listed_position(record: &NamedRow) -> Result<(ChartPosition, Action)> {
    let own = vec![record.read("low", read_face)?, record.read("high", read_face)?];
    let [dealer, board] = listed_shown_dice(record)?;
    if record.cell("action").text.eq_ignore_ascii_case("depends") {
        refuse!(
            "action: this hand's action depends on the dice that are shown; write play or fold, or \
             use the table positions as the chart"
        );
    }
    let action = record.read("action", read_action)?;
    Ok((ChartPosition::new([own, dealer, board]), action))
}

/// Reads the dice in a cell, such as `9 4` or `A-9`. It stops once there are too many for any use.
fn read_faces(cell: InputCell) -> Result<Vec<Face>> {
    cell.check_not_date()?;
    let faces = cell.text.split([' ', ',', '-', '–', '/']).filter(|text| !text.is_empty());
    faces.take(usize::from(MAX_SHOWN) + 1).map(|text| read_face(cell.with_text(text))).collect()
}

fn listed_shown_dice(record: &NamedRow) -> Result<[Vec<Face>; 2]> {
    let [dealer, board] = [record.read("dealer", read_faces)?, record.read("board", read_faces)?];
    if dealer.len() > 2 || dealer.len() + board.len() > MAX_SHOWN.into() {
        refuse!("at most {MAX_SHOWN} dice can be shown, and at most 2 of them are the dealer's");
    }
    Ok([dealer, board])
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
        if may_raise && let Some(two_ways) = self.with_aces_numbered(sides)?.raise_conflict {
            return Err(two_ways);
        }
        self.checked_actions(sides).map(drop)
    }

    fn check_shown(&self, dealer: u8, board: u8) -> Result<()> {
        if let Some(conflict) = self.dealer_conflict.as_ref().filter(|_| dealer > 0) {
            return Err(conflict.clone());
        }
        if self.shown.any() && self.shown != (Shown { dealer, board }) {
            refuse!(
                "{}: this is a chart of positions for dealer_shown={} and board_shown={}, but these \
                 rules have dealer_shown={dealer} and board_shown={board}",
                self.origin.name,
                self.shown.dealer,
                self.shown.board
            );
        }
        Ok(())
    }
}
