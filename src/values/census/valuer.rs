//! Values the positions of a census one after another, in one search, since each one's options are much
//! like the last one's.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Pattern;
use crate::rules::{AnyBoard, Cell, Content, Player, Position};
use crate::values::board::{self, Positions, Search, stack_for};
use crate::values::store::Id;
use crate::values::{Calculator, Error, Value};

/// With more stones than this, it is worth looking for regions: on a board that has little room for several,
/// and on any other.
const FEW_STONES: [usize; 2] = [20, 8];

/// For such positions, a table that stays in the processor's cache is quicker than a larger one.
const TABLE_BYTES: usize = 1 << 20;

/// It keeps a `T` for each value that it has met.
pub struct Valuer<'a, T> {
    pub calculator: Calculator<'a>,
    fullest: AnyBoard,
    few_stones: usize,
    stack: Box<dyn Positions>,
    /// The last position, and each of its cells with its mark.
    position: AnyBoard,
    cells: Vec<(Cell, u8)>,
    met: HashMap<Id, T>,
}

impl<'a, T: Copy> Valuer<'a, T> {
    pub fn new(calculator: Calculator<'a>, pattern: &Pattern) -> Self {
        let (fullest, position) = (pattern.fullest(), AnyBoard::empty(pattern.size));
        let (size, longest) = (pattern.size, pattern.size.width().max(pattern.size.height()));
        let has_walls = size.cells().any(|cell| fullest.content(cell) == Content::Blocked);
        let few_stones = FEW_STONES[usize::from(has_walls || size.area() > 20 && longest > 6)];
        let cells = pattern.size.cells().map(|cell| (cell, b'.')).collect();
        Self {
            calculator,
            stack: stack_for(&fullest, TABLE_BYTES),
            fullest,
            few_stones,
            position,
            cells,
            met: HashMap::new(),
        }
    }

    /// What `meet` makes of the value of the position with these marks. It is asked at least once for each.
    pub fn value(
        &mut self,
        marks: &[u8],
        stones: usize,
        mut meet: impl FnMut(Value) -> T,
    ) -> Result<T, Error> {
        for ((cell, old), &mark) in
            self.cells.iter_mut().zip(marks).filter(|((_, old), mark)| old != *mark)
        {
            let content = match mark {
                b'x' => Content::Stone(Player::Black),
                b'o' => Content::Stone(Player::White),
                b'.' => Content::Empty,
                _ => Content::Blocked,
            };
            self.position.set(*cell, content).expect("the cell is on the board");
            *old = mark;
        }
        match self.attempt(stones, &mut meet) {
            Err(Error::OutOfMemory) => {
                self.calculator.forget();
                (self.stack, self.met) = (stack_for(&self.fullest, TABLE_BYTES), HashMap::new());
                self.attempt(stones, &mut meet)
            }
            result => result,
        }
    }

    fn attempt(&mut self, stones: usize, meet: &mut impl FnMut(Value) -> T) -> Result<T, Error> {
        let Calculator { algebra, regions } = &mut self.calculator;
        let game = match stones <= self.few_stones {
            true => Search { algebra, positions: &mut *self.stack }.value_of(&self.position)?,
            false => board::value(algebra, regions, &self.position)?,
        };
        if let Some(&known) = self.met.get(&game) {
            return Ok(known);
        }
        let new = meet(algebra.export(game));
        algebra.store.memory.insert(&mut self.met, game, new).map(|()| new)
    }
}
