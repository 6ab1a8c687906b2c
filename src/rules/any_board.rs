//! The board whose size is chosen at run time.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::any_moves::AnyMoves;
use super::bitboard::{Bits, Edit, Sealed, Shape, State, Stones, View, Wide, with_state};
use super::{Board, Cell, Content, Move, Opening, Player, Position, SetupError, Size, Symmetry};

/// A board of any [`Size`], which may have blocked cells. Its methods are those of [`Position`].
///
/// Up to 64 cells, searching it runs the same code as searching a [`Board`].
///
/// ```
/// use konane::{AnyBoard, Board, Position};
///
/// let traditional = AnyBoard::start("13x20".parse()?);
/// assert_eq!(traditional.count_moves(), 3);
///
/// let puzzle: AnyBoard = "xo.#/.xo. w".parse()?;
/// assert_eq!(puzzle.count_moves(), 1);
///
/// let small = AnyBoard::from(Board::<6>::start());
/// assert_eq!(Board::<6>::try_from(&small)?.key(), small.key());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AnyBoard(Storage);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Word(State<u64>),
    Double(State<Wide<2>>),
    Large(Box<State<Wide<6>>>),
    Larger(Box<State<Wide<16>>>),
    Huge(Box<State<Wide<64>>>),
}

macro_rules! change_state {
    ($board:expr, |$state:ident| $body:expr) => {
        match &mut $board.0 {
            Storage::Word($state) => $body,
            Storage::Double($state) => $body,
            Storage::Large($state) => $body,
            Storage::Larger($state) => $body,
            Storage::Huge($state) => $body,
        }
    };
}

impl AnyBoard {
    /// The position after a legal move.
    pub(crate) fn after_unchecked(&self, legal: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(legal);
        next
    }

    /// Whether another position has the same size, and the same blocked cells.
    #[cfg(feature = "solver")]
    pub(crate) fn has_board_of(&self, other: &Self) -> bool {
        self.size() == other.size() && self.open_words() == other.open_words()
    }

    #[cfg(feature = "solver")]
    fn open_words(&self) -> Vec<u64> {
        with_state!(self, |state| state.shape.open.words().into())
    }

    /// Whether two moves are the same, or a symmetry of this position takes one to the other.
    pub(crate) fn are_symmetric(&self, first: Move, second: Move) -> bool {
        let keeps_all = |way: Symmetry| {
            let is_kept = |cell| {
                way.map_cell(cell, self.size()).map(|to| self.content(to))
                    == Some(self.content(cell))
            };
            self.size().cells().all(is_kept)
        };
        Symmetry::all(self.size())
            .any(|way| way.map_move(first, self.size()) == Some(second) && keeps_all(way))
    }

    /// The mover's jumps in the order of `Shape::jumps`, even where the rules ask for a removal.
    pub(crate) fn jumps(&self) -> Vec<Move> {
        with_state!(self, |state| {
            state.shape.jumps(state.stones).map(|packed| state.describe(packed)).collect()
        })
    }

    /// Apart, so that only the code for one word is inlined into the caller's.
    fn play_wide(&mut self, legal: Move) {
        change_state!(self, |state| state.play(legal));
    }

    /// The full board, with a black stone at the top left and Black to move.
    pub fn start(size: Size) -> Self {
        let mut board = Self::empty(size);
        for cell in size.cells() {
            change_state!(board, |state| state.put(cell, size.starting_stone(cell)));
        }
        board
    }

    /// A board with no stones and Black to move, to be filled with [`Position::set`].
    pub fn empty(size: Size) -> Self {
        fn state<B: Bits>(size: Size) -> State<B> {
            State {
                shape: Shape::new(size),
                stones: Stones::NONE,
                turn: Player::Black,
                opening: Opening::Traditional,
            }
        }
        Self(match size.area().div_ceil(64) {
            1 => Storage::Word(state(size)),
            2 => Storage::Double(state(size)),
            3..=6 => Storage::Large(Box::new(state(size))),
            7..=16 => Storage::Larger(Box::new(state(size))),
            _ => Storage::Huge(Box::new(state(size))),
        })
    }

    pub(crate) fn from_state<B: Bits>(state: State<B>) -> Self {
        let mut board = Self::empty(state.shape.size);
        for cell in state.shape.size.cells() {
            change_state!(board, |copy| copy.put(cell, state.content(cell)));
        }
        board.set_turn(state.turn);
        board.set_opening(state.opening);
        board
    }

    /// A copy of a position on either kind of board.
    pub(crate) fn of(position: &impl Sealed) -> Self {
        Self(match position.view() {
            View::Word(state) => Storage::Word(state),
            View::Double(state) => Storage::Double(*state),
            View::Large(state) => Storage::Large(Box::new(*state)),
            View::Larger(state) => Storage::Larger(Box::new(*state)),
            View::Huge(state) => Storage::Huge(Box::new(*state)),
        })
    }
}

impl Sealed for AnyBoard {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        match &self.0 {
            Storage::Word(state) => View::Word(*state),
            Storage::Double(state) => View::Double(state),
            Storage::Large(state) => View::Large(state),
            Storage::Larger(state) => View::Larger(state),
            Storage::Huge(state) => View::Huge(state),
        }
    }
}

impl Edit for AnyBoard {
    fn set_opening(&mut self, rule: Opening) {
        change_state!(self, |state| state.opening = rule);
    }

    fn set_stones(&mut self, stones: Stones<&[u64]>, turn: Player) {
        change_state!(self, |state| state.set_stones(stones, turn));
    }
}

impl Position for AnyBoard {
    #[inline]
    fn moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone + use<> {
        AnyMoves::new(self.view())
    }

    #[inline]
    fn bitboard(&self, player: Player) -> &[u64] {
        let Stones { own, foe } = match &self.0 {
            Storage::Word(state) => state.stones.words(),
            Storage::Double(state) => state.stones.words(),
            Storage::Large(state) => state.stones.words(),
            Storage::Larger(state) => state.stones.words(),
            Storage::Huge(state) => state.stones.words(),
        };
        &(if player == self.turn() { own } else { foe })[..self.size().area().div_ceil(64)]
    }

    fn movable(&self) -> impl Iterator<Item = Cell> + use<> {
        let cells: Vec<Cell> = with_state!(self, |state| {
            state.movable().indices().map(|index| state.shape.cell(index)).collect()
        });
        cells.into_iter()
    }

    #[inline]
    fn play_unchecked(&mut self, legal: Move) {
        match &mut self.0 {
            Storage::Word(state) => state.play(legal),
            _ => self.play_wide(legal),
        }
    }

    fn set(&mut self, cell: Cell, content: Content) -> Result<(), SetupError> {
        if !self.size().contains(cell) {
            return Err(SetupError::OffBoard(cell));
        }
        change_state!(self, |state| state.put(cell, content));
        Ok(())
    }

    fn set_turn(&mut self, turn: Player) {
        change_state!(self, |state| state.set_turn(turn));
    }
}

impl<const W: usize, const H: usize> From<Board<W, H>> for AnyBoard {
    fn from(board: Board<W, H>) -> Self {
        Self::of(&board)
    }
}

/// Fails if the size differs or a cell is blocked.
impl<const W: usize, const H: usize> TryFrom<&AnyBoard> for Board<W, H> {
    type Error = SetupError;

    fn try_from(source: &AnyBoard) -> Result<Self, SetupError> {
        let mut board = Self::empty_of(source.size())?;
        for cell in Self::SIZE.cells() {
            board.set(cell, source.content(cell))?;
        }
        board.set_turn(source.turn());
        board.set_opening(source.opening());
        Ok(board)
    }
}
