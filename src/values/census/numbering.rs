//! The positions that fit a pattern, by number. Shards rest on this order, so it never changes.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Error, Pattern, plies};
use crate::limits::Meter;
use crate::rules::bitboard::{Bits, Sealed, View};
use crate::rules::{AnyBoard, Size};
use crate::values::memory::Memory;

/// The most positions that are numbered is 2 to this power.
const MOST_BITS: usize = 60;

pub struct Numbering<'a> {
    choices: Vec<&'a [u8]>,
    symmetries: Vec<Vec<usize>>,
    order: Order,
    len: u64,
}

enum Order {
    /// The first cell is the lowest digit.
    Digits,
    /// Fewest stones first, and then in the order of their texts. For each place, and each number of stones
    /// in the wildcards from there on, it has the number of ways to fill them.
    Stones(Vec<Vec<u64>>),
    /// Some of those of `Digits`, where every cell has two choices, by their numbers there.
    Listed(Vec<u64>),
}

impl<'a> Numbering<'a> {
    /// The memory and the meter are for a list of the positions that play can reach.
    pub fn new(
        pattern: &'a Pattern,
        max_stones: Option<u32>,
        bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        let choices = pattern.choices();
        let order = match max_stones {
            _ if pattern.is_reachable => Order::Listed(reachable(
                pattern.size,
                max_stones.unwrap_or(u32::MAX),
                bytes,
                meter,
            )?),
            Some(most) => Order::Stones(ways(&choices, most as usize)),
            None => Order::Digits,
        };
        let len = match &order {
            Order::Digits => {
                choices.iter().fold(1, |len: u64, cell| len.saturating_mul(cell.len() as u64))
            }
            Order::Stones(ways) => {
                ways[0].iter().fold(0, |len: u64, &more| len.saturating_add(more))
            }
            Order::Listed(numbers) => numbers.len() as u64,
        };
        if len > 1 << MOST_BITS {
            return Err(Error::TooMany);
        }
        Ok(Self { choices, symmetries: pattern.symmetries(), order, len })
    }

    /// The number of positions, symmetric copies included.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Gives each cell its mark in the position with this number. They may have those of the one before.
    pub fn fill(&self, index: u64, is_next: bool, marks: &mut [u8]) {
        match &self.order {
            Order::Digits if is_next => self.advance(marks),
            Order::Digits => self.by_digits(index, marks),
            Order::Stones(ways) => self.by_stones(ways, index, marks),
            Order::Listed(numbers) => self.by_digits(numbers[index as usize], marks),
        }
    }

    /// Whether no symmetric copy's text sorts earlier.
    pub fn is_representative(&self, marks: &[u8]) -> bool {
        !self.symmetries.iter().any(|places| places.iter().map(|&place| &marks[place]).lt(marks))
    }

    fn advance(&self, marks: &mut [u8]) {
        for (mark, cell) in marks.iter_mut().zip(&self.choices) {
            match cell.iter().find(|&choice| choice > mark) {
                Some(&next) => return *mark = next,
                None => *mark = cell[0],
            }
        }
    }

    fn by_digits(&self, mut index: u64, marks: &mut [u8]) {
        for (mark, cell) in marks.iter_mut().zip(&self.choices) {
            *mark = cell[(index % cell.len() as u64) as usize];
            index /= cell.len() as u64;
        }
    }

    fn by_stones(&self, ways: &[Vec<u64>], mut index: u64, marks: &mut [u8]) {
        let mut stones = 0;
        while index >= ways[0][stones] {
            index -= ways[0][stones];
            stones += 1;
        }
        for ((mark, cell), after) in marks.iter_mut().zip(&self.choices).zip(&ways[1..]) {
            *mark = cell[0];
            if index >= after[stones] {
                index -= after[stones];
                stones -= 1;
                *mark = cell[1 + (index / after[stones]) as usize];
                index %= after[stones];
            }
        }
    }
}

/// The sets of cells, in reading order, that have the stones at some time after the removals.
fn reachable(
    size: Size,
    max_stones: u32,
    bytes: usize,
    meter: &mut Meter<'_>,
) -> Result<Vec<u64>, Error> {
    let (start, mut all) = (AnyBoard::start(size), HashMap::new());
    let View::Word(root) = start.view() else { return Err(Error::TooManyReachable) };
    let memory = &mut Memory::new(bytes);
    plies::walk(&root, usize::MAX, memory, meter, |ply, state, memory| {
        let is_wanted = ply >= 2 && state.stones.all().len() <= max_stones;
        if is_wanted {
            memory.insert(&mut all, state.stones.all(), ()).or(Err(Error::TooManyReachable))
        } else {
            Ok(())
        }
    })?;
    memory.take(all.len() * size_of::<u64>()).or(Err(Error::TooManyReachable))?;
    let digit =
        |stones: u64| move |(place, cell)| u64::from(stones.has(root.shape.index(cell))) << place;
    let mut numbers = Vec::from_iter(
        all.keys().map(|&stones| (0_u32..).zip(size.cells()).map(digit(stones)).sum()),
    );
    numbers.sort_unstable();
    Ok(numbers)
}

/// A cell's first choice adds no stone to the pattern's own, and each of the others adds one.
fn ways(choices: &[&[u8]], max_stones: usize) -> Vec<Vec<u64>> {
    let fixed = choices.iter().filter(|cell| matches!(cell, [b'x' | b'o'])).count();
    // Where there is room for more stones than this, there are too many positions anyway.
    let counts = (max_stones.saturating_add(1).saturating_sub(fixed)).min(MOST_BITS + 2);
    let mut ways = vec![vec![0_u64; counts]; choices.len() + 1];
    if let Some(none) = ways[choices.len()].first_mut() {
        *none = 1;
    }
    for (place, cell) in choices.iter().enumerate().rev() {
        for stones in 0..counts {
            let fewer = stones.checked_sub(1).map_or(0, |fewer| ways[place + 1][fewer]);
            let with_stone = fewer.saturating_mul(cell.len() as u64 - 1);
            ways[place][stones] = ways[place + 1][stones].saturating_add(with_stone);
        }
    }
    ways
}
