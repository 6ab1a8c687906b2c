//! Many games at once, as the bytes of arrays.

use konane::{AnyBoard, Move, Player, Position, Size};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::board::{Board, move_at};
use crate::errors::{self, IllegalMoveError};

#[pyclass(module = "konane._core")]
pub struct Batch {
    start: AnyBoard,
    /// None of them is over.
    games: Vec<AnyBoard>,
}

#[pymethods]
impl Batch {
    #[staticmethod]
    fn begin(start: &Board, count: usize) -> PyResult<Self> {
        match start.0.winner() {
            Some(_) => Err(errors::input("a batch can't start from a game that is over")),
            None => Ok(Self { start: start.0.clone(), games: vec![start.0.clone(); count] }),
        }
    }

    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        cells(py, &self.games, self.start.size())
    }

    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        rows(py, &self.games, 1, |game, row| row[0] = sign(game.turn()))
    }

    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let size = self.start.size();
        rows(py, &self.games, size.move_indices(), |game, row| {
            game.moves().filter_map(|legal| legal.index(size)).for_each(|index| row[index] = 1);
        })
    }

    /// Takes a move's index for each game, in eight bytes, and says which games it has ended.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        let moves = actions.zip(&self.games).enumerate().map(|(place, (action, game))| {
            legal_move(game, action)
                .map_err(|why| IllegalMoveError::new_err(format!("game {place}: {why}")))
        });
        let moves: Vec<Move> = moves.collect::<PyResult<_>>()?;
        PyByteArray::new_with(py, self.games.len(), |ended| {
            for ((game, legal), ended) in self.games.iter_mut().zip(moves).zip(ended) {
                game.play_unchecked(legal);
                if game.winner().is_some() {
                    (*game, *ended) = (self.start.clone(), 1);
                }
            }
            Ok(())
        })
    }

    fn positions(&self) -> Vec<Board> {
        self.games.iter().cloned().map(Board).collect()
    }
}

fn legal_move(game: &AnyBoard, action: i64) -> Result<Move, String> {
    let offered = move_at(action, game.size())?;
    game.check(offered).map(|()| offered).map_err(|why| format!("{offered} is illegal: {why}"))
}

/// The cells of boards of one size, in rows from the top.
pub fn cells<'py>(
    py: Python<'py>,
    boards: &[AnyBoard],
    size: Size,
) -> PyResult<Bound<'py, PyByteArray>> {
    // A byte for each bit of a bitboard, made eight at a time.
    let mut signs = vec![[0; 8]; (size.stride() * usize::from(size.height())).div_ceil(8)];
    rows(py, boards, size.area(), |board, cells| {
        let [black, white] = [Player::Black, Player::White].map(|player| board.bitboard(player));
        for (signs, (black, white)) in signs.chunks_mut(8).zip(black.iter().zip(white)) {
            let bytes = black.to_le_bytes().into_iter().zip(white.to_le_bytes());
            for (signs, (black, white)) in signs.iter_mut().zip(bytes) {
                *signs =
                    (spread(black, Player::Black) | spread(white, Player::White)).to_le_bytes();
            }
        }
        let from_below = cells.chunks_exact_mut(size.width().into()).rev();
        for (row, signs) in from_below.zip(signs.as_flattened().chunks(size.stride())) {
            row.copy_from_slice(&signs[..row.len()]);
        }
    })
}

/// Each bit as a byte: the player's sign, or 0.
fn spread(bits: u8, player: Player) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let own_bits = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    (((own_bits + 0x7F * ONES) >> 7) & ONES) * u64::from(sign(player))
}

/// An array with a row of so many bytes for each board, which start as zeros.
fn rows<'py>(
    py: Python<'py>,
    boards: &[AnyBoard],
    len: usize,
    mut fill: impl FnMut(&AnyBoard, &mut [u8]),
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, boards.len() * len, |bytes| {
        boards.iter().zip(bytes.chunks_exact_mut(len)).for_each(|(board, row)| fill(board, row));
        Ok(())
    })
}

fn sign(player: Player) -> u8 {
    if player == Player::Black { 1 } else { (-1i8).cast_unsigned() }
}
