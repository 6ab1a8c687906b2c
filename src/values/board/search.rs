//! Finds the value of one region by guessing it and proving the guess.
//!
//! Working up from every final position would visit them all. But a guess `G = {L|R}`, whose
//! options are no better for their players than moves that the position has, is the position's
//! value unless Black has a move to at least `G`, or White to at most `G`. Each of those is a
//! question of who wins a sum, which one good move settles. A move that refutes the guess joins
//! its options, and the few moves that ever do are the only ones whose values are needed.

use alloc::vec::Vec;

use super::positions::{Positions, stack_for};
use crate::rules::AnyBoard;
use crate::values::algebra::Algebra;
use crate::values::side::Side;
use crate::values::store::Id;
use crate::values::{Error, Number};

/// The value of the jumps in a position, with Black as Left and to move.
pub fn value(algebra: &mut Algebra<'_>, position: &AnyBoard) -> Result<Id, Error> {
    search(algebra, position, |search| search.value(0))
}

/// Some of the mover's jumps, by their places in `Shape::jumps`, with the values that they lead to.
/// Each of the others is worse than one of these. Values, like `own`, have the mover as Left.
pub fn contenders(
    algebra: &mut Algebra<'_>,
    position: &AnyBoard,
    own: Id,
) -> Result<Vec<(usize, Id)>, Error> {
    search(algebra, position, |search| search.contenders(own))
}

/// Works on a stack that has the position at place 0.
pub fn search<T>(
    algebra: &mut Algebra<'_>,
    position: &AnyBoard,
    work: impl FnOnce(&mut Search<'_, '_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut stack = stack_for(position, usize::MAX);
    let root = stack.push(position, &mut algebra.store.memory);
    let result = root.and_then(|_| work(&mut Search { algebra, positions: &mut *stack }));
    stack.free(&mut algebra.store.memory);
    result
}

pub struct Search<'s, 'a> {
    pub algebra: &'s mut Algebra<'a>,
    pub positions: &'s mut dyn Positions,
}

impl Search<'_, '_> {
    /// The value of any position on the board, with the mover as Left.
    pub fn value_of(&mut self, position: &AnyBoard) -> Result<Id, Error> {
        let place = self.positions.push(position, &mut self.algebra.store.memory)?;
        let value = self.value(place);
        self.positions.truncate(place);
        value
    }

    /// Whether the mover, as Left, loses the sum of any position on the board and a game.
    pub fn loses(&mut self, position: &AnyBoard, game: Id) -> Result<bool, Error> {
        let place = self.positions.push(position, &mut self.algebra.store.memory)?;
        let wins = self.wins(place, game);
        self.positions.truncate(place);
        Ok(!wins?)
    }

    /// A jump in any position on the board, by its place in `Shape::jumps`, after which the other player, as
    /// Left, loses the sum with a game.
    pub fn winning_jump(&mut self, position: &AnyBoard, game: Id) -> Result<Option<usize>, Error> {
        let place = self.positions.push(position, &mut self.algebra.store.memory)?;
        let found = self.children(place).and_then(|children| {
            Ok(self.refutation(Side::Left, &children, game)?.map(|best| children[best] - place - 1))
        });
        self.positions.truncate(place);
        found
    }

    /// The value of a position on the stack, with the mover as Left.
    fn value(&mut self, position: usize) -> Result<Id, Error> {
        if let Some(known) = self.positions.value(position) {
            return Ok(known);
        }
        let height = self.positions.height();
        self.algebra.descend()?;
        let value = self.push_passed(position).and_then(|passed| {
            let game = self.guess_and_prove(position, passed)?;
            for (position, value) in [(position, game), (passed, self.algebra.negative(game)?)] {
                self.positions.keep_value(position, value, &mut self.algebra.store.memory);
            }
            Ok(game)
        });
        self.algebra.ascend();
        self.positions.truncate(height);
        value
    }

    fn guess_and_prove(&mut self, position: usize, passed: usize) -> Result<Id, Error> {
        let mut untried = [self.children(position)?, self.children(passed)?];
        let (mut options, mut guess) =
            ([Vec::new(), Vec::new()], self.algebra.store.named(Number::ZERO)?);
        loop {
            let mut refuted = false;
            for side in Side::BOTH {
                let children = &mut untried[side as usize];
                let Some(place) = self.refutation(side, children, guess)? else { continue };
                // The move is at least as good as the guess, which can stand in for it. That
                // counts to the nearest integer cheaply, but on fractions it might never end.
                let option = if self.algebra.store.is_integer(guess) {
                    guess
                } else {
                    let for_the_other_side = self.value(children.remove(place))?;
                    self.seen_by(!side, for_the_other_side)?
                };
                options[side as usize].push(option);
                refuted = true;
            }
            if !refuted {
                return Ok(guess);
            }
            guess = self.algebra.game(&options)?;
        }
    }

    /// A jump's value is dear, but it is quick to show that it is no better than a known one.
    fn contenders(&mut self, own: Id) -> Result<Vec<(usize, Id)>, Error> {
        let (first, mut waiting) = (self.positions.height(), self.children(0)?);
        // The jumps that make the canonical form are likely to beat the most others.
        let mut order = Vec::new();
        for place in self.algebra.store.places(own, Side::Left)? {
            let found = self.refutation(Side::Left, &waiting, self.algebra.store.option(place))?;
            order.extend(found.map(|place| waiting.remove(place)));
        }
        let mut kept: Vec<(usize, Id)> = Vec::new();
        'jumps: for child in order.into_iter().chain(waiting) {
            let passed = self.push_passed(child)?;
            for place in 0..kept.len() {
                let (rival, negative) = (kept[place].1, self.algebra.negative(kept[place].1)?);
                if !self.wins(passed, negative)? {
                    if !self.wins(child, rival)? {
                        kept.push((child - first, rival));
                    }
                    continue 'jumps;
                }
            }
            kept.push((child - first, self.value(passed)?));
        }
        Ok(kept)
    }

    /// The positions after the mover's jumps, the most promising first.
    fn children(&mut self, position: usize) -> Result<Vec<usize>, Error> {
        let children = self.positions.push_children(position, &mut self.algebra.store.memory)?;
        self.algebra.spend(children.len()).map(|()| children)
    }

    /// A side's move that it likes at least as much as the guess: a known one, or else the first.
    fn refutation(
        &mut self,
        side: Side,
        children: &[usize],
        guess: Id,
    ) -> Result<Option<usize>, Error> {
        if children.is_empty() {
            return Ok(None);
        }
        let handicap = self.seen_by(side, guess)?;
        self.positions.first_lost(self.algebra, children, handicap)
    }

    /// A game with this side as Left.
    fn seen_by(&mut self, side: Side, game: Id) -> Result<Id, Error> {
        if side == Side::Left { Ok(game) } else { self.algebra.negative(game) }
    }

    /// Whether the mover, as Left, wins the sum of a position and a game.
    fn wins(&mut self, position: usize, game: Id) -> Result<bool, Error> {
        Ok(self.positions.first_lost(self.algebra, &[position], game)?.is_none())
    }

    fn push_passed(&mut self, position: usize) -> Result<usize, Error> {
        self.positions.push_passed(position, &mut self.algebra.store.memory)
    }
}
