//! Compares, negates and adds the games of a store, within limits.

use alloc::vec::Vec;

use super::side::Side;
use super::store::{Id, Operation, Store};
use super::{Error, Number};
use crate::limits::{Limits, Meter};

/// How deep any calculation may recurse, so that even unoptimised code fits a stack of 2 MiB.
const MAX_DEPTH: u32 = 800;

/// A pass over this many cells takes about as long as the dearest of nodes.
const CELLS_A_NODE: usize = 128;

/// A store at work. Every recursion goes through [`descend`](Self::descend).
pub(super) struct Algebra<'a> {
    pub store: &'a mut Store,
    pub meter: Meter<'a>,
    /// For the search of a board, which tells `progress` the nodes of all of them.
    pub threads: usize,
    pub progress: &'a dyn Fn(u64),
    pub helpers_nodes: u64,
    depth: u32,
}

impl<'a> Algebra<'a> {
    pub fn new(store: &'a mut Store, limits: Limits<'a>) -> Self {
        let meter = Meter::new(limits);
        Self { store, meter, threads: 1, progress: &|_| (), helpers_nodes: 0, depth: 0 }
    }

    #[inline]
    pub fn count(&mut self, nodes: usize) -> Result<(), Error> {
        self.meter.count(nodes as u64);
        if self.meter.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// Notes work that takes as long as so many nodes, so that a stop is seen in time.
    #[inline]
    pub fn spend(&mut self, nodes: usize) -> Result<(), Error> {
        self.meter.spend(nodes as u64);
        self.count(0)
    }

    /// The same for a pass over some cells.
    pub fn spend_on_cells(&mut self, cells: usize) -> Result<(), Error> {
        self.spend(cells.div_ceil(CELLS_A_NODE))
    }

    /// Counts a node and enters it. On success, [`ascend`](Self::ascend) must follow.
    #[inline]
    pub fn descend(&mut self) -> Result<(), Error> {
        self.count(1)?;
        if self.depth == MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        self.depth += 1;
        Ok(())
    }

    #[inline]
    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    pub fn plies_left(&self) -> u32 {
        MAX_DEPTH - self.depth
    }

    /// Does some work one level down.
    #[inline]
    pub fn nested<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.descend()?;
        let result = work(self);
        self.ascend();
        result
    }

    /// Does an operation, unless its result is known.
    pub fn remembered(
        &mut self,
        operation: Operation,
        work: impl FnOnce(&mut Self) -> Result<Id, Error>,
    ) -> Result<Id, Error> {
        if let Some(known) = self.store.results.get(&operation) {
            return Ok(known);
        }
        // Its stack frames are the largest, so it counts as two levels.
        let result = self.nested(|algebra| algebra.nested(work))?;
        self.store.results.insert(operation, result, &mut self.store.memory)?;
        Ok(result)
    }

    /// What `change` makes of each of Left's and of Right's options.
    pub fn map_options(
        &mut self,
        game: Id,
        mut change: impl FnMut(&mut Self, Side, Id) -> Result<Id, Error>,
    ) -> Result<[Vec<Id>; 2], Error> {
        let mut changed = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            let places = self.store.places(game, side)?;
            self.count(places.len())?;
            for place in places {
                changed[side as usize].push(change(self, side, self.store.option(place))?);
            }
        }
        Ok(changed)
    }

    /// Whether `g ≤ h`.
    #[inline]
    pub fn at_most(&mut self, g: Id, h: Id) -> Result<bool, Error> {
        self.store.known_at_most(g, h).map_or_else(|| self.at_most_by_play(g, h), Ok)
    }

    fn at_most_by_play(&mut self, g: Id, h: Id) -> Result<bool, Error> {
        let refuted = self.nested(|algebra| {
            Ok(algebra.option_as_good(Side::Left, g, h)?.is_some()
                || algebra.option_as_good(Side::Right, h, g)?.is_some())
        })?;
        self.store.comparisons.insert((g, h), !refuted, &mut self.store.memory)?;
        Ok(!refuted)
    }

    /// Whether a side likes `g` at least as much as `h`.
    #[inline]
    pub fn as_good(&mut self, side: Side, g: Id, h: Id) -> Result<bool, Error> {
        let (lesser, greater) = if side == Side::Left { (h, g) } else { (g, h) };
        self.at_most(lesser, greater)
    }

    /// A side's first option in `game` that it likes at least as much as `other`.
    pub fn option_as_good(&mut self, side: Side, game: Id, other: Id) -> Result<Option<Id>, Error> {
        let places = self.store.places(game, side)?;
        self.count(places.len())?;
        for place in places {
            let option = self.store.option(place);
            if self.as_good(side, option, other)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn negative(&mut self, game: Id) -> Result<Id, Error> {
        match self.store.node(game).negative {
            Some(known) => Ok(known),
            None => self.nested(|algebra| algebra.negate(game)),
        }
    }

    #[inline(never)]
    fn negate(&mut self, game: Id) -> Result<Id, Error> {
        let negative = match self.store.node(game).name {
            Some(name) => self.store.named(-name)?,
            None => {
                let [right, left] =
                    self.map_options(game, |algebra, _, option| algebra.negative(option))?;
                self.already_canonical([left, right])?
            }
        };
        self.store.set_negatives(game, negative);
        Ok(negative)
    }

    pub fn sum(&mut self, g: Id, h: Id) -> Result<Id, Error> {
        if let (Some(g), Some(h)) = (self.store.node(g).name, self.store.node(h).name) {
            return self.store.named(g.plus(h)?);
        }
        if self.store.node(g).negative == Some(h) {
            return self.store.named(Number::ZERO);
        }
        self.remembered(Operation::Sum(g.min(h), g.max(h)), |algebra| {
            let mut options = [Vec::new(), Vec::new()];
            for (moved, kept) in [(g, h), (h, g)] {
                let sums = |algebra: &mut Self| {
                    algebra.map_options(moved, |algebra, _, option| algebra.sum(option, kept))
                };
                // Nobody moves in a number, and adding one keeps a form canonical.
                if algebra.store.as_number(kept).is_some() {
                    let shifted = sums(algebra)?;
                    return algebra.already_canonical(shifted);
                } else if algebra.store.as_number(moved).is_none() {
                    let [left, right] = sums(algebra)?;
                    options[0].extend(left);
                    options[1].extend(right);
                }
            }
            algebra.game(&options)
        })
    }

    pub fn difference(&mut self, g: Id, h: Id) -> Result<Id, Error> {
        let negative = self.negative(h)?;
        self.sum(g, negative)
    }

    /// `g` changed by `gain` in a side's favour.
    pub fn favour(&mut self, side: Side, g: Id, gain: Id) -> Result<Id, Error> {
        if side == Side::Left { self.sum(g, gain) } else { self.difference(g, gain) }
    }
}
