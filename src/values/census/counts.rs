//! The values that a census has found, with their counts and smallest positions.

use alloc::collections::BinaryHeap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt::{self, Display};

use hashbrown::HashMap;
use serde_json::json;

use super::receipt::{Checksum, Receipt};
use crate::values::{self, Number, Value};

pub(super) const HEADER: &str = "value\tcount\tposition";

/// Roughly what a string costs in memory beside its bytes.
const OVERHEAD: usize = 96;

/// What a census found. It is the same however the work was dealt to threads and shards.
#[derive(Clone, Debug)]
pub struct Counts {
    /// The place of each value's entry.
    values: HashMap<String, usize>,
    entries: Vec<Entry>,
    /// How many positions to keep of each value, or `None` for all.
    positions: Option<u64>,
    /// Roughly the memory that the values and the positions take.
    pub(super) bytes: usize,
    pub(super) is_complete: bool,
    /// That of a complete shard.
    pub(super) receipt: Option<Receipt>,
}

#[derive(Clone, Debug, Default)]
struct Entry {
    count: u64,
    /// By their number of stones, then by their text.
    smallest: BinaryHeap<(usize, String)>,
}

/// A value, and one of its smallest positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The value's text.
    pub value: &'a str,
    /// How many positions have the value, listed or not.
    pub count: u64,
    /// The position's rows, with no player to move.
    pub position: &'a str,
}

/// A way to write [`Counts`]. `docs/values.md` specifies both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Tab-separated values under a header.
    Tsv,
    /// A JSON object on each line.
    JsonLines,
}

impl Counts {
    /// A row for each position kept. The commonest value is first, and of its positions that with
    /// the fewest stones, and then the text that sorts first.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut order = BinaryHeap::new();
        for (value, &place) in &self.values {
            let Entry { count, smallest } = &self.entries[place];
            for (stones, position) in smallest {
                order.push((*count, Reverse((value, stones, position))));
            }
        }
        core::iter::from_fn(move || {
            order.pop().map(|(count, Reverse((value, _, position)))| Row { value, count, position })
        })
    }

    /// How many positions were counted.
    pub fn total(&self) -> u64 {
        self.entries.iter().fold(0, |total, entry| total.saturating_add(entry.count))
    }

    /// How many different values they have.
    pub fn count_values(&self) -> usize {
        self.values.len()
    }

    /// Whether the census ran to its end. If a limit stopped it, the counts are those so far.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The rows as lines. A complete shard ends with the receipt that a [`Merge`](super::Merge)
    /// asks for.
    pub fn text(&self, format: Format) -> impl Display {
        Text(self, format)
    }

    /// The rows as lines with a last column for the temperature, the hottest first. They can't be merged.
    ///
    /// # Errors
    /// If a value is too large for [`str::parse`].
    pub fn text_by_temperature(&self, format: Format) -> Result<impl Display, values::Error> {
        let mut rows = Vec::<(Number, Row<'_>)>::new();
        for row in self.rows() {
            let temperature = match rows.last() {
                Some(&(known, last)) if last.value == row.value => known,
                _ => row.value.parse::<Value>()?.thermograph()?.temperature(),
            };
            rows.push((temperature, row));
        }
        rows.sort_by_key(|&(temperature, _)| Reverse(temperature));
        Ok(Hottest(rows, format))
    }

    pub(super) fn new(positions: Option<u64>) -> Self {
        let (values, entries) = Default::default();
        Self { values, entries, positions, bytes: 0, is_complete: true, receipt: None }
    }

    pub(super) fn has(&self, value: &str) -> bool {
        self.values.contains_key(value)
    }

    pub(super) fn count_rows(&self) -> u64 {
        self.entries.iter().map(|entry| entry.smallest.len() as u64).sum()
    }

    /// The place of a value's entry, which is made if there is none.
    pub(super) fn place(&mut self, value: String) -> usize {
        *self.values.entry(value).or_insert_with_key(|value| {
            self.bytes += value.len() + 4 * OVERHEAD;
            self.entries.push(Entry::default());
            self.entries.len() - 1
        })
    }

    /// Counts some positions, and keeps the one with these stones and rows if it is among the smallest.
    pub(super) fn add_at(
        &mut self,
        place: usize,
        count: u64,
        stones: usize,
        rows: impl FnOnce() -> String,
    ) {
        let entry = &mut self.entries[place];
        entry.count = entry.count.saturating_add(count);
        if self.positions.is_none_or(|most| (entry.smallest.len() as u64) < most) {
            let rows = rows();
            self.bytes += rows.len() + OVERHEAD;
            entry.smallest.push((stones, rows));
        } else if entry.smallest.peek().is_some_and(|largest| stones <= largest.0) {
            entry.smallest.push((stones, rows()));
            entry.smallest.pop();
        }
    }

    pub(super) fn add(&mut self, value: String, count: u64, rows: String) {
        let (place, stones) =
            (self.place(value), rows.bytes().filter(u8::is_ascii_alphabetic).count());
        self.add_at(place, count, stones, || rows);
    }

    pub(super) fn join(&mut self, mut other: Self) {
        self.is_complete &= other.is_complete;
        for (value, place) in other.values {
            let mut entry = core::mem::take(&mut other.entries[place]);
            for (_, rows) in Vec::from(entry.smallest) {
                self.add(value.clone(), core::mem::take(&mut entry.count), rows);
            }
        }
    }
}

fn write_row(
    f: &mut fmt::Formatter<'_>,
    format: Format,
    row: Row<'_>,
    temperature: Option<Number>,
) -> fmt::Result {
    let Row { value, count, position } = row;
    if format == Format::Tsv {
        write!(f, "{value}\t{count}\t{position}")?;
        temperature.iter().try_for_each(|temperature| write!(f, "\t{temperature}"))?;
        return writeln!(f);
    }
    let mut object = json!({ "count": count, "position": position, "value": value });
    if let Some(temperature) = temperature {
        object["temperature"] = temperature.to_string().into();
    }
    writeln!(f, "{object}")
}

struct Hottest<'a>(Vec<(Number, Row<'a>)>, Format);

impl Display for Hottest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.1 == Format::Tsv {
            writeln!(f, "{HEADER}\ttemperature")?;
        }
        self.0
            .iter()
            .try_for_each(|&(temperature, row)| write_row(f, self.1, row, Some(temperature)))
    }
}

struct Text<'a>(&'a Counts, Format);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(counts, format) = *self;
        if format == Format::Tsv {
            writeln!(f, "{HEADER}")?;
        }
        let mut checksum = Checksum::new();
        for row in counts.rows() {
            checksum.add_row(row.value, row.count, row.position);
            write_row(f, format, row, None)?;
        }
        let Some(receipt) = &counts.receipt else { return Ok(()) };
        let receipt = Receipt { checksum: Some(checksum.with_receipt(receipt)), ..receipt.clone() };
        let comment = if format == Format::Tsv { "# " } else { "" };
        writeln!(f, "{comment}{receipt}")
    }
}
