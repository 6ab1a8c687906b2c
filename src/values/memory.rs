//! Grows vectors and maps within a limit, checking before any memory is taken.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use super::Error;

pub(super) struct Memory {
    limit: usize,
    used: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: 0 }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn used(&self) -> usize {
        self.used
    }

    pub fn free(&self) -> usize {
        self.limit.saturating_sub(self.used)
    }

    /// Counts some bytes that are about to be kept.
    pub fn take(&mut self, bytes: usize) -> Result<(), Error> {
        self.check(bytes).map(|()| self.used += bytes)
    }

    /// The same for a boxed slice, with the allocator's share.
    pub fn take_boxed<T>(&mut self, items: &[T]) -> Result<(), Error> {
        self.take(size_of_val(items) + 24)
    }

    pub fn release(&mut self, bytes: usize) {
        self.used -= bytes;
    }

    pub fn free_list<T>(&mut self, list: Vec<T>) {
        self.used -= list.capacity() * size_of::<T>();
    }

    pub fn free_map<K: Hash + Eq, V>(&mut self, map: HashMap<K, V>) {
        self.used -= map.allocation_size();
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Error> {
        if list.len() == list.capacity() {
            self.grow_list(list)?;
        }
        list.push(item);
        Ok(())
    }

    #[inline]
    pub fn insert<K: Hash + Eq, V>(
        &mut self,
        map: &mut HashMap<K, V>,
        key: K,
        value: V,
    ) -> Result<(), Error> {
        self.make_room(map)?;
        map.insert(key, value);
        Ok(())
    }

    /// Makes sure that one more entry fits.
    #[inline]
    pub fn make_room<K: Hash + Eq, V>(&mut self, map: &mut HashMap<K, V>) -> Result<(), Error> {
        if map.len() == map.capacity() { self.grow_map(map) } else { Ok(()) }
    }

    #[cold]
    fn grow_list<T>(&mut self, list: &mut Vec<T>) -> Result<(), Error> {
        let before = list.capacity();
        let more = before.max(16);
        self.check((before + more).saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(more).map_err(|_| Error::OutOfMemory)?;
        self.used += (list.capacity() - before) * size_of::<T>();
        Ok(())
    }

    #[cold]
    fn grow_map<K: Hash + Eq, V>(&mut self, map: &mut HashMap<K, V>) -> Result<(), Error> {
        self.double(map.allocation_size(), || {
            map.try_reserve(1).ok().map(|()| map.allocation_size())
        })
    }

    /// Lets a table of some bytes `grow`, which gives its new size. It holds both until it has moved.
    #[cold]
    pub fn double(
        &mut self,
        bytes: usize,
        grow: impl FnOnce() -> Option<usize>,
    ) -> Result<(), Error> {
        self.check(bytes.saturating_mul(2))?;
        self.used += grow().ok_or(Error::OutOfMemory)? - bytes;
        Ok(())
    }

    fn check(&self, bytes: usize) -> Result<(), Error> {
        if self.used.saturating_add(bytes) <= self.limit { Ok(()) } else { Err(Error::OutOfMemory) }
    }
}
