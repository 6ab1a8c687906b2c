//! A position over bitboards of any width: the opening, and the link between cells and bits.

use core::hash::{Hash, Hasher};

use super::bits::{Bits, inline_up_to};
use super::packed_move::{MoveSet, PackedMove};
use super::shape::{Shape, Stones, describe};
use crate::rules::{Cell, Content, Move, Opening, Phase, Player};

#[derive(Clone, Copy, Debug)]
pub struct State<B> {
    pub shape: Shape<B>,
    pub stones: Stones<B>,
    pub turn: Player,
    /// The rule for the first removal. It counts only while that is due: see [`Self::rule`].
    pub opening: Opening,
}

/// Positions with the same moves are equal, however they arose.
impl<B: Bits> PartialEq for State<B> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.stones == other.stones && self.turn == other.turn && self.shape == other.shape)
            && (self.opening == other.opening || self.phase() != Phase::FirstRemoval)
    }
}

impl<B: Bits> Eq for State<B> {}

impl<B: Bits + Hash> Hash for State<B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.shape, &self.stones, self.turn).hash(hasher);
    }
}

impl<B: Bits> State<B> {
    /// The rule for the first removal, or the traditional one if no such removal is due.
    pub fn rule(&self) -> Opening {
        if self.phase() == Phase::FirstRemoval { self.opening } else { Opening::Traditional }
    }

    #[inline]
    pub fn stones_of(&self, player: Player) -> B {
        if player == self.turn { self.stones.own } else { self.stones.foe }
    }

    #[inline]
    pub fn content(&self, cell: Cell) -> Content {
        let index = self.shape.index(cell);
        if !self.shape.size.contains(cell) || !self.shape.open.has(index) {
            Content::Blocked
        } else if self.stones.own.has(index) {
            Content::Stone(self.turn)
        } else if self.stones.foe.has(index) {
            Content::Stone(!self.turn)
        } else {
            Content::Empty
        }
    }

    /// Fills a cell, which must lie within the rectangle.
    #[inline]
    pub fn put(&mut self, cell: Cell, content: Content) {
        let index = self.shape.index(cell);
        self.shape.open.set(index, content != Content::Blocked);
        self.stones.own.set(index, content == Content::Stone(self.turn));
        self.stones.foe.set(index, content == Content::Stone(!self.turn));
    }

    /// Takes the stones from words of the same width.
    #[inline]
    pub fn set_stones(&mut self, Stones { own, foe }: Stones<&[u64]>, turn: Player) {
        self.stones.own.words_mut().copy_from_slice(own);
        self.stones.foe.words_mut().copy_from_slice(foe);
        (self.turn, self.opening) = (turn, Opening::Traditional);
    }

    #[inline]
    pub fn set_turn(&mut self, turn: Player) {
        if turn != self.turn {
            (self.stones, self.turn) = (self.stones.passed(), turn);
        }
    }

    pub fn has_blocked_cells(&self) -> bool {
        self.shape.open.len() as usize != self.shape.size.area()
    }

    /// The cells of the mover's colour, if each player's stones keep to one colour of cell, as
    /// they do in any game from a starting board.
    pub fn own_colour(&self) -> Option<B> {
        let Stones { own, foe } = self.stones;
        let colours = [self.shape.even, self.shape.open & !self.shape.even];
        colours.into_iter().find(|&colour| (own & !colour | foe & colour).is_empty())
    }

    /// Whether the position is like those of a real game: its stones keep to their colour of cell,
    /// and no cell is blocked.
    pub fn is_regular(&self) -> bool {
        self.own_colour().is_some() && !self.has_blocked_cells()
    }

    #[inline(always)]
    pub fn phase(&self) -> Phase {
        inline_up_to!(1, B, {
            let mut holes = self.shape.empty(self.stones);
            if B::WORDS > 1
                && holes.words().iter().fold(0, |more, &word| more | word & word.wrapping_sub(1))
                    != 0
            {
                return Phase::Jumps;
            }
            let hole = holes.pop();
            if holes.is_empty() { self.phase_when_full_but_for(hole) } else { Phase::Jumps }
        })
    }

    #[cold]
    fn phase_when_full_but_for(&self, hole: Option<u32>) -> Phase {
        let Some(own_colour) = self.own_colour() else {
            return Phase::Jumps;
        };
        match (self.turn, hole) {
            (Player::Black, None) => Phase::FirstRemoval,
            // Only a removal can have led here, under some house rule.
            (Player::White, Some(hole)) if !own_colour.has(hole) && !self.stones.own.is_empty() => {
                Phase::SecondRemoval
            }
            _ => Phase::Jumps,
        }
    }

    #[cold]
    fn opening_cells(&self) -> B {
        if self.opening == Opening::Any {
            return self.shape.open;
        }
        let mut cells = B::EMPTY;
        for cell in self.shape.size.opening_cells() {
            cells.set(self.shape.index(cell), self.opening.allows(self.shape.size, cell));
        }
        cells
    }

    /// The stones that the mover may remove, if this is the opening.
    #[inline(always)]
    fn removable(&self) -> Option<B> {
        let cells = match self.phase() {
            Phase::FirstRemoval => self.opening_cells(),
            Phase::SecondRemoval => self.shape.beside(self.shape.empty(self.stones)),
            Phase::Jumps => return None,
        };
        Some(cells & self.stones.own)
    }

    #[inline(always)]
    pub fn move_set(&self) -> MoveSet<B> {
        inline_up_to!(1, B, {
            match self.removable() {
                Some(cells) => MoveSet::removals(cells),
                None => self.shape.jumps(self.stones),
            }
        })
    }

    #[inline]
    pub fn movable(&self) -> B {
        inline_up_to!(1, B, self.removable().unwrap_or_else(|| self.shape.movable(self.stones)))
    }

    /// The same position in more words.
    #[cfg(feature = "alloc")]
    pub fn widened<C: Bits>(&self) -> State<C> {
        let Self { shape, stones, turn, opening } = *self;
        let open = Stones { own: shape.open, foe: shape.open }.cast().own;
        State {
            shape: Shape { open, ..Shape::new(shape.size) },
            stones: stones.cast(),
            turn,
            opening,
        }
    }

    /// The position after a legal move.
    #[inline]
    pub fn after(&self, packed: PackedMove) -> Self {
        let mut stones = self.stones.passed();
        if packed.is_removal() {
            stones.foe.toggle(packed.index());
        } else {
            stones = self.shape.after(self.stones, packed);
        }
        Self { shape: self.shape, stones, turn: !self.turn, opening: Opening::Traditional }
    }

    /// The move that a legal move makes.
    #[inline]
    pub fn describe(&self, packed: PackedMove) -> Move {
        inline_up_to!(1, B, describe(self.shape.size, self.shape.stride, &self.stones.own, packed))
    }

    /// Plays a move that should be legal. Any other leaves some valid position.
    #[inline]
    pub fn play(&mut self, played: Move) {
        let Stones { own: other, foe: mover } = &mut self.stones;
        core::mem::swap(other, mover);
        mover.set(self.shape.index(played.origin()), false);
        if let Move::Jump { from, to } = played {
            let pitch = if from.row() == to.row() { 1 } else { self.shape.stride };
            let (from, to) = (self.shape.index(from), self.shape.index(to));
            let mut captured = from.min(to) + pitch;
            while captured < from.max(to) {
                other.set(captured, false);
                captured += 2 * pitch;
            }
            mover.set(to, self.shape.open.has(to) & !other.has(to));
        }
        (self.turn, self.opening) = (!self.turn, Opening::Traditional);
    }
}
