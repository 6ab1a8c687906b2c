//! A list that starts on a cache line, so that no row of weights lies across two.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

pub struct Aligned<T> {
    memory: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Aligned<T> {
    /// So many items: these, and then zeros.
    pub fn new(len: usize, items: impl IntoIterator<Item = T>) -> Self {
        let mut memory = vec![T::default(); len + CACHE_LINE];
        let start = memory.as_ptr().align_offset(CACHE_LINE);
        memory.truncate(start + len);
        memory[start..].iter_mut().zip(items).for_each(|(place, item)| *place = item);
        Self { memory, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.memory[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.memory[self.start..]
    }
}
