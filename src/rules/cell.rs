//! A place on the board, and what it holds.

use super::Player;

/// A place on the board, written as a column letter and a row number. `a1` is at the bottom left,
/// and after column `z` come `aa`, `ab` and so on.
///
/// Cells sort by row, then by column.
///
/// ```
/// use konane::Cell;
///
/// assert_eq!("d5".parse(), Ok(Cell::new(3, 4)));
/// assert_eq!(Cell::new(26, 9).to_string(), "aa10");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at a column and a row, both counted from 0 at the bottom left.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Self {
        Self { row, column }
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 at the bottom.
    #[inline]
    pub const fn row(self) -> u8 {
        self.row
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    /// Nothing: a stone may land here. Written `.`.
    Empty,
    /// A player's stone. Written `x` for Black and `o` for White.
    Stone(Player),
    /// The cell is not part of the board. Written `#`.
    Blocked,
}
