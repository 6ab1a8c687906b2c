//! The values found so far, with their counts and smallest positions, and the rows that show them.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use serde_json::json;

pub const HEADER: &str = "value\tcount\tposition";

/// It comes out the same in whatever order positions are added and tallies joined.
pub struct Tally {
    values: HashMap<String, Entry>,
    /// How many positions to keep of each value.
    positions: usize,
    /// Roughly the memory that the values and the positions take.
    bytes: usize,
}

#[derive(Default)]
struct Entry {
    count: u64,
    /// By their number of stones, then by their text.
    smallest: BTreeSet<(usize, String)>,
}

impl Tally {
    pub fn new(positions: usize) -> Self {
        Self { values: HashMap::new(), positions, bytes: 0 }
    }

    pub fn add(&mut self, value: String, count: u64, rows: String) {
        const OVERHEAD: usize = 96;
        let (value_bytes, row_bytes) = (value.len() + 4 * OVERHEAD, rows.len() + OVERHEAD);
        let entry = self.values.entry(value).or_insert_with(|| {
            self.bytes += value_bytes;
            Entry::default()
        });
        entry.count = entry.count.saturating_add(count);
        entry.smallest.insert((rows.matches(['x', 'o']).count(), rows));
        if entry.smallest.len() > self.positions {
            entry.smallest.pop_last();
        } else {
            self.bytes += row_bytes;
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many rows it writes.
    pub fn rows(&self) -> usize {
        self.values.values().map(|entry| entry.smallest.len()).sum()
    }

    /// How many positions it has counted.
    pub fn total(&self) -> u64 {
        self.values.values().fold(0, |total, entry| total.saturating_add(entry.count))
    }

    pub fn join(mut self, other: Self) -> Self {
        for (value, mut entry) in other.values {
            for (_, rows) in entry.smallest {
                self.add(value.clone(), std::mem::take(&mut entry.count), rows);
            }
        }
        self
    }

    pub fn summary(&self) -> String {
        format!("positions: {}, values: {}", self.total(), self.values.len())
    }

    /// A row for each position kept, with its value's whole count. The commonest value is first.
    pub fn write(&self, out: &mut impl Write, json: bool) -> io::Result<()> {
        let mut values: Vec<_> = self.values.iter().collect();
        values.sort_by_key(|&(value, entry)| (std::cmp::Reverse(entry.count), value));
        if !json {
            writeln!(out, "{HEADER}")?;
        }
        for (value, Entry { count, smallest }) in values {
            for (_, position) in smallest {
                if json {
                    writeln!(
                        out,
                        "{}",
                        json!({ "value": value, "count": count, "position": position })
                    )?;
                } else {
                    writeln!(out, "{value}\t{count}\t{position}")?;
                }
            }
        }
        Ok(())
    }

    /// Takes in one row of what a single tally wrote, in either format.
    pub fn read_row(&mut self, row: &str) -> Result<()> {
        let (value, count, position): (String, u64, String) =
            match row.split('\t').collect::<Vec<_>>()[..] {
                [value, count, position] => {
                    (value.into(), count.parse().context("bad count")?, position.into())
                }
                [object] if object.starts_with("{\"") => {
                    let mut object: serde_json::Value = serde_json::from_str(object)?;
                    let fields = ["value", "count", "position"].map(|name| object[name].take());
                    serde_json::from_value(json!(fields))
                        .context("expected a value, a count and a position")?
                }
                _ => bail!("expected a value, a count and a position"),
            };
        let is_made_of = |text: &str, marks: &str| text.chars().all(|mark| marks.contains(mark));
        if !is_made_of(&value, "0123456789-/^v*{|}, ") || !is_made_of(&position, "xo.#/") {
            bail!("expected a value, a count and a position");
        }
        let is_repeat = self.values.contains_key(&value);
        self.add(value, if is_repeat { 0 } else { count }, position);
        Ok(())
    }
}
