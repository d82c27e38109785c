//! A table for people to read. It is built a column at a time:
//! `TextGrid::of(guests).left("Guest", name).right("Purse", purse)`.

use super::words::count;

/// The most rows that a list has. The rest are only in its CSV table.
const MAX_ROWS: usize = 200;

#[derive(Clone)]
pub(crate) struct Column {
    /// It may have line breaks.
    pub title: String,
    /// Words are aligned left, and figures right.
    pub is_left_aligned: bool,
    pub cells: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct TextGrid {
    pub columns: Vec<Column>,
    /// For a list, which may be cut short: the CSV table that has it whole, and its whole length.
    pub list: Option<(&'static str, usize)>,
}

impl TextGrid {
    /// Starts a grid with a row for each of `items`.
    pub(crate) fn of<T: Copy>(items: impl IntoIterator<Item = T>) -> GridBuilder<T> {
        GridBuilder { items: items.into_iter().collect(), grid: Self::default() }
    }

    /// Starts a grid that may be cut short, since the CSV table called `table` has all `items`.
    pub(crate) fn list<T: Copy>(
        items: impl IntoIterator<Item = T>,
        table: &'static str,
    ) -> GridBuilder<T> {
        let mut builder = Self::of(items);
        builder.grid.list = Some((table, builder.items.len()));
        builder.items.truncate(MAX_ROWS);
        builder
    }

    pub(crate) fn height(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Vec<&str>> {
        (0..self.height()).map(|row| self.columns.iter().map(|it| &*it.cells[row]).collect())
    }

    /// Says where the other rows are, if the first `shown` are not all of a list.
    pub(crate) fn rows_left_out(&self, shown: usize) -> Option<String> {
        let (table, length) = self.list.filter(|&(_, length)| length > shown)?;
        Some(format!("Left out: {}, in --table {table}.", count((length - shown) as u64, "row")))
    }

    /// Turns each row into a column of figures, under the row's first cell.
    pub(crate) fn transposed(&self) -> Self {
        let mut grid = Self::of(&self.columns[1..]).left("", |it| it.title.replace('\n', " "));
        for (row, title) in self.columns[0].cells.iter().enumerate() {
            grid = grid.right(title, |column| &*column.cells[row]);
        }
        grid.into()
    }
}

/// A column whose cells are all empty is left out. So a caller can always ask for a column of
/// estimates, even when nothing was simulated.
pub(crate) struct GridBuilder<T> {
    items: Vec<T>,
    grid: TextGrid,
}

impl<T: Copy> GridBuilder<T> {
    pub(crate) fn left<C: Cell>(self, title: &str, cell: impl Fn(T) -> C) -> Self {
        self.column(title, true, cell)
    }

    pub(crate) fn right<C: Cell>(self, title: &str, cell: impl Fn(T) -> C) -> Self {
        self.column(title, false, cell)
    }

    fn column<C: Cell>(
        mut self,
        title: &str,
        is_left_aligned: bool,
        cell: impl Fn(T) -> C,
    ) -> Self {
        let cells: Vec<_> = self.items.iter().map(|&item| cell(item).text()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.grid.columns.push(Column { title: title.into(), is_left_aligned, cells });
        }
        self
    }
}

impl<T> From<GridBuilder<T>> for TextGrid {
    fn from(builder: GridBuilder<T>) -> Self {
        builder.grid
    }
}

/// What a cell can be made from. `None` leaves it empty.
pub(crate) trait Cell {
    fn text(self) -> String;
}

impl<T: ToString> Cell for Option<T> {
    fn text(self) -> String {
        self.map_or(String::new(), |value| value.to_string())
    }
}

impl Cell for String {
    fn text(self) -> String {
        self
    }
}

impl Cell for &str {
    fn text(self) -> String {
        self.into()
    }
}
