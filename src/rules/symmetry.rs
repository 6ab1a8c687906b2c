//! The turns and reflections of a rectangle.

use super::{Cell, Move, Size};

/// A turn or reflection that maps a board onto itself. A square has all eight, and an oblong board
/// the first four.
///
/// ```
/// use konane::{Board, Position, Symmetry};
///
/// let board: Board<3, 2> = "xo./... b".parse()?;
/// let mirrored = board.transformed(Symmetry::MirrorColumns).unwrap();
/// assert_eq!(mirrored.to_string(), ".ox/... b");
/// assert_eq!(board.transformed(Symmetry::TurnLeft), None);
/// # Ok::<(), konane::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    Identity,
    /// Swaps left and right.
    MirrorColumns,
    /// Swaps top and bottom.
    MirrorRows,
    /// A half turn.
    HalfTurn,
    /// Reflects in the diagonal through `a1`.
    Diagonal,
    /// A quarter turn, anticlockwise.
    TurnLeft,
    /// A quarter turn, clockwise.
    TurnRight,
    /// Reflects in the other diagonal.
    AntiDiagonal,
}

impl Symmetry {
    /// The symmetries of a board of this size, [`Identity`](Self::Identity) first.
    pub fn all(size: Size) -> impl ExactSizeIterator<Item = Self> + Clone {
        use Symmetry::*;
        let all = [
            Identity,
            MirrorColumns,
            MirrorRows,
            HalfTurn, //
            Diagonal,
            TurnLeft,
            TurnRight,
            AntiDiagonal,
        ];
        all.into_iter().take(if size.width() == size.height() { 8 } else { 4 })
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::TurnLeft => Self::TurnRight,
            Self::TurnRight => Self::TurnLeft,
            other => other,
        }
    }

    /// Where a cell goes. `None` if it is off the board, or the board lacks this symmetry.
    pub fn map_cell(self, cell: Cell, size: Size) -> Option<Cell> {
        // The variants count in binary: mirror the columns, mirror the rows, swap the two first.
        let does = |bit: u8| self as u8 & bit != 0;
        if !size.contains(cell) || does(4) && size.width() != size.height() {
            return None;
        }
        let cell = if does(4) { Cell::new(cell.row(), cell.column()) } else { cell };
        Some(Cell::new(
            if does(1) { size.width() - 1 - cell.column() } else { cell.column() },
            if does(2) { size.height() - 1 - cell.row() } else { cell.row() },
        ))
    }

    /// Where a move goes. `None` if it is off the board, or the board lacks this symmetry.
    pub fn map_move(self, played: Move, size: Size) -> Option<Move> {
        let from = self.map_cell(played.origin(), size)?;
        Some(match played.landing() {
            None => Move::Removal(from),
            Some(to) => Move::Jump { from, to: self.map_cell(to, size)? },
        })
    }
}
