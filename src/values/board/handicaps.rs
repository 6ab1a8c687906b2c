//! The games that a search adds to positions, numbered and laid out so that threads can read them.

use alloc::vec::Vec;
use core::ops::{Neg, Range};

use hashbrown::HashMap;

use crate::values::algebra::Algebra;
use crate::values::memory::Memory;
use crate::values::number::Cut;
use crate::values::side::Side;
use crate::values::store::Id;
use crate::values::{Error, Number};

/// A game's number. It has the mover as Left, and its negative is the other number of its pair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handicap(pub u32);

impl Neg for Handicap {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// What a search asks about a handicap.
pub struct Traits {
    /// The places of its `replies`.
    replies: Range<u32>,
    /// The least integer that is at least as great.
    pub spare: i32,
    pub is_integer: bool,
    /// Whether the mover wins it with no stones beside it.
    pub is_won: bool,
}

#[derive(Default)]
pub struct Handicaps {
    traits: Vec<Traits>,
    replies: Vec<Handicap>,
    numbers: HashMap<Id, Handicap>,
    /// For each of the first pairs `±G` and each `H` that is no later, a bit for `G ≤ H` and one for `-G ≤ H`.
    order: Vec<u64>,
}

/// The handicaps below this number are compared with each other.
pub const ORDERED: u32 = 1 << 13;

/// The place of the bit that says whether `g ≤ h`, which is so just when `-h ≤ -g`.
#[inline(always)]
fn bit(g: Handicap, h: Handicap) -> usize {
    let (g, h) = if g.0 | 1 >= h.0 { (g, h) } else { (-h, -g) };
    let pair = g.0 / 2;
    (2 * pair * (pair + 1) + 2 * h.0 + g.0 % 2) as usize
}

impl Handicaps {
    pub fn free(self, memory: &mut Memory) {
        memory.free_list(self.traits);
        memory.free_list(self.replies);
        memory.free_map(self.numbers);
        memory.free_list(self.order);
    }

    #[inline(always)]
    pub fn traits(&self, handicap: Handicap) -> &Traits {
        &self.traits[handicap.0 as usize]
    }

    /// What the other player has after each of the mover's moves in a game.
    #[inline(always)]
    pub fn replies(&self, handicap: Handicap) -> &[Handicap] {
        let places = &self.traits(handicap).replies;
        &self.replies[places.start as usize..places.end as usize]
    }

    /// Whether `g ≤ h`. Both must be `ORDERED`.
    #[inline(always)]
    pub fn at_most(&self, g: Handicap, h: Handicap) -> bool {
        let bit = bit(g, h);
        self.order[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Compares the newest pair with all the others: `G ≤ H` if Left, moving first, loses `G - H`.
    fn compare(&mut self, algebra: &mut Algebra<'_>, newest: Handicap) -> Result<(), Error> {
        algebra.spend(newest.0 as usize / 8)?;
        while 64 * self.order.len() <= bit(-newest, -newest) {
            algebra.store.memory.push(&mut self.order, 0)?;
        }
        for h in (0..newest.0 + 2).map(Handicap) {
            for g in [newest, -newest] {
                let wins = self.replies(g).iter().any(|&reply| self.at_most(h, -reply))
                    || self.replies(-h).iter().any(|&reply| self.at_most(reply, g));
                self.order[bit(g, h) / 64] |= u64::from(!wins) << (bit(g, h) % 64);
            }
        }
        Ok(())
    }

    /// Numbers a game, its negative, and all that play can lead to.
    pub fn number(&mut self, algebra: &mut Algebra<'_>, game: Id) -> Result<Handicap, Error> {
        match self.numbers.get(&game) {
            Some(&known) => Ok(known),
            None => algebra.nested(|algebra| self.add(algebra, game)),
        }
    }

    #[inline(never)]
    fn add(&mut self, algebra: &mut Algebra<'_>, game: Id) -> Result<Handicap, Error> {
        let pair = [game, algebra.negative(game)?];
        let mut replies = [Vec::new(), Vec::new()];
        for (game, replies) in pair.into_iter().zip(&mut replies) {
            for place in algebra.store.places(game, Side::Left)? {
                replies.push(-self.number(algebra, algebra.store.option(place))?);
            }
        }
        let handicap = Handicap(self.traits.len() as u32);
        for (game, replies) in pair.into_iter().zip(replies) {
            let (first, upper) = (self.replies.len() as u32, algebra.store.node(game).upper);
            for reply in replies {
                algebra.store.memory.push(&mut self.replies, reply)?;
            }
            let traits = Traits {
                replies: first..self.replies.len() as u32,
                spare: upper.ceiling(),
                is_integer: algebra.store.is_integer(game),
                is_won: upper > Cut::at(Number::ZERO),
            };
            algebra.store.memory.push(&mut self.traits, traits)?;
        }
        if handicap.0 < ORDERED {
            self.compare(algebra, handicap)?;
        }
        algebra.store.memory.insert(&mut self.numbers, pair[1], -handicap)?;
        algebra.store.memory.insert(&mut self.numbers, game, handicap)?;
        Ok(handicap)
    }
}
