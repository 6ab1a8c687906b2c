//! The bitboards of a value search. The search names a position by its place on a stack, so it is
//! compiled once for all widths, and a large board doesn't fill the call stack.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::heuristics::Child;
use super::outcomes::Outcomes;
use crate::engine::prover::difficulty;
use crate::rules::AnyBoard;
use crate::rules::bitboard::{Bits, Sealed, Shape, State, Stones, with_state};
use crate::values::Error;
use crate::values::algebra::Algebra;
use crate::values::memory::Memory;
use crate::values::store::Id;

/// The values of this many positions are kept, and then all are forgotten.
const MOST_VALUES: usize = 1 << 14;

pub trait Positions {
    /// Gives back its memory.
    fn free(self: Box<Self>, memory: &mut Memory);

    fn height(&self) -> usize;

    fn truncate(&mut self, height: usize);

    /// Pushes a position on the same board, and returns its place.
    fn push(&mut self, position: &AnyBoard, memory: &mut Memory) -> Result<usize, Error>;

    /// The same for one that is there, with the other player to move.
    fn push_passed(&mut self, position: usize, memory: &mut Memory) -> Result<usize, Error>;

    /// Pushes the positions after the mover's jumps, in the order of `Shape::jumps`, and returns
    /// their places, the most promising first.
    fn push_children(&mut self, position: usize, memory: &mut Memory) -> Result<Vec<usize>, Error>;

    /// Its value with the mover as Left, if that is kept.
    fn value(&self, position: usize) -> Option<Id>;

    fn keep_value(&mut self, position: usize, value: Id, memory: &mut Memory);

    /// Which of these positions, added to a game with the mover as Left, the mover loses: a known one, or
    /// else the first.
    fn first_lost(
        &mut self,
        algebra: &mut Algebra<'_>,
        positions: &[usize],
        game: Id,
    ) -> Result<Option<usize>, Error>;
}

/// An empty stack, for positions whose stones keep to their colour of cell if this one's do. Its table takes
/// at most so many bytes.
pub fn stack_for(position: &AnyBoard, most_bytes: usize) -> Box<dyn Positions> {
    with_state!(position, |state| Box::new(Stack::new(state, most_bytes)))
}

struct Stack<B> {
    shape: Shape<B>,
    stones: Vec<Stones<B>>,
    values: HashMap<Stones<B>, Id>,
    outcomes: Outcomes<B>,
}

impl<B: Bits> Stack<B> {
    fn new(root: &State<B>, most_bytes: usize) -> Self {
        let (stones, values) = Default::default();
        Self { shape: root.shape, stones, values, outcomes: Outcomes::new(root, most_bytes) }
    }

    fn push_stones(&mut self, stones: Stones<B>, memory: &mut Memory) -> Result<usize, Error> {
        memory.push(&mut self.stones, stones).map(|()| self.stones.len() - 1)
    }
}

impl<B: Bits + 'static> Positions for Stack<B> {
    fn free(self: Box<Self>, memory: &mut Memory) {
        memory.free_list(self.stones);
        memory.free_map(self.values);
        self.outcomes.free(memory);
    }

    fn height(&self) -> usize {
        self.stones.len()
    }

    fn truncate(&mut self, height: usize) {
        self.stones.truncate(height);
    }

    fn push(&mut self, position: &AnyBoard, memory: &mut Memory) -> Result<usize, Error> {
        self.push_stones(with_state!(position, |state| state.stones.cast()), memory)
    }

    fn push_passed(&mut self, position: usize, memory: &mut Memory) -> Result<usize, Error> {
        self.push_stones(self.stones[position].passed(), memory)
    }

    fn push_children(&mut self, position: usize, memory: &mut Memory) -> Result<Vec<usize>, Error> {
        let (stones, first) = (self.stones[position], self.stones.len());
        for packed in self.shape.jumps(stones) {
            self.push_stones(self.shape.after(stones, packed), memory)?;
        }
        let (shape, mut places) = (&self.shape, Vec::from_iter(first..self.stones.len()));
        if places.len() > 1 {
            let mut children =
                Vec::from_iter(self.stones[first..].iter().map(|&child| Child::new(shape, child)));
            self.outcomes.heuristics.rank(shape, &mut children, difficulty(shape, stones));
            places.sort_unstable_by_key(|&place| (children[place - first].cost, place));
        }
        Ok(places)
    }

    fn value(&self, position: usize) -> Option<Id> {
        self.values.get(&self.stones[position]).copied()
    }

    fn keep_value(&mut self, position: usize, value: Id, memory: &mut Memory) {
        if self.values.len() >= MOST_VALUES
            || memory.insert(&mut self.values, self.stones[position], value).is_err()
        {
            self.values.clear();
        }
    }

    fn first_lost(
        &mut self,
        algebra: &mut Algebra<'_>,
        positions: &[usize],
        game: Id,
    ) -> Result<Option<usize>, Error> {
        self.outcomes.first_lost(algebra, positions.iter().map(|&place| self.stones[place]), game)
    }
}
